"""A board small and light enough to stand beside each row of a list."""

from functools import cache

from django.utils.safestring import SafeString, mark_safe

from engine.laws.board import POINTS, Checkers, occupied
from engine.laws.position import Position
from engine.laws.side import WHITE, Side
from games.board.geometry import HEIGHT, POINT_LENGTH, POINT_WIDTH, WIDTH, Table

_TABLE = Table()


def thumbnail(position: Position) -> SafeString:
    """Return an SVG of the checkers alone. Screen readers skip it, so give it a title beside."""
    stacks = "".join(
        f'<path class="{side}" d="{_dots(side, own)}"/>'
        for side, own in zip(Side, position, strict=True)
    )
    return mark_safe(
        f'<svg class="thumbnail" viewBox="0 0 {WIDTH} {HEIGHT}" aria-hidden="true">'
        f'<path class="points" d="{_points()}"/>{stacks}</svg>'
    )


def _dots(side: Side, own: Checkers) -> str:
    """Each checker is a line of no length, which the style sheet gives round ends."""
    places = (
        _TABLE.foot(side, point).checker(index, own[point])
        for point in occupied(own)
        for index in range(own[point])
    )
    return "".join(f"M{x} {y}h0" for x, y in places)


@cache
def _points() -> str:
    half = POINT_WIDTH // 2
    feet = (_TABLE.foot(WHITE, point) for point in POINTS)
    return "".join(
        f"M{x - half} {y}h{2 * half}l{-half} {way * POINT_LENGTH}z" for x, y, way in feet
    )
