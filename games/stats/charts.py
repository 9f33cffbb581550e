"""Charts as plain SVG, which needs no script and takes its colours from the theme."""

from django.utils.safestring import SafeString, mark_safe

from engine.laws.board import NO_CHECKERS, POINTS
from engine.laws.position import Position
from engine.laws.side import WHITE
from engine.notation.numbering import OWN
from games.board.drawing import board_svg
from games.board.geometry import POINT_LENGTH, Table
from games.board.scenes import scene
from games.stats.selection import Selection
from games.stats.tables import Cell


def bar(cell: Cell, longest: float) -> SafeString:
    """A bar for a cell's value, with a whisker for its interval."""
    if not isinstance(cell.value, int | float) or not longest:
        return mark_safe("")

    def across(value: float) -> str:
        return f"{min(100 * abs(value) / longest, 100):.1f}"

    style = "hollow" if cell.value < 0 or (cell.figure and cell.figure.thin) else "solid"
    shapes = f'<rect class="{style}" y="1" width="{across(cell.value)}" height="10"/>'
    if cell.figure and cell.figure.low is not None and cell.figure.high is not None:
        low, high = across(cell.figure.low), across(cell.figure.high)
        shapes += f'<path d="M{low} 3v6m0 -3H{high}m0 -3v6"/>'
    return mark_safe(
        '<svg class="bar" viewBox="0 0 100 12" preserveAspectRatio="none" aria-hidden="true">'
        f"{shapes}</svg>"
    )


def heat_map(kind: str, selection: Selection, label: str) -> SafeString:
    """The table from the thrower's chair, with each point's percentage of the hits."""
    table = Table()
    hits = {point: selection[f"{kind}.{point}"] for point in POINTS}
    columns = []
    for point, count in hits.items():
        if count:
            foot, heat = table.foot(WHITE, point), count / max(hits.values())
            x, y = foot.at(POINT_LENGTH + 26)
            top = min(foot.y, foot.at(POINT_LENGTH * heat)[1])
            columns.append(
                f'<g class="heat"><rect x="{x - 25}" y="{top}" width="50" '
                f'height="{POINT_LENGTH * heat:.0f}" '
                f'fill-opacity="{0.45 + 0.55 * heat:.2f}"/>'
                f'<text x="{x}" y="{y + 7}">{100 * count / sum(hits.values()):.0f}</text></g>'
            )
    empty = scene(table, Position(NO_CHECKERS, NO_CHECKERS), marks="".join(columns))
    return board_svg(table, empty, OWN, label)
