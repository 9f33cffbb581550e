"""The one board: an SVG that carries every point's coordinates, with a scene's pieces in place."""

from collections.abc import Iterator
from functools import lru_cache
from importlib import resources

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from engine.laws.board import CHECKERS, NO_CHECKERS, OFF, POINTS, Board
from engine.laws.position import Position
from engine.laws.side import WHITE, Side
from engine.notation.numbering import Numbering
from games.board import geometry
from games.board.geometry import HEIGHT, POINT_LENGTH, POINT_WIDTH, RADIUS, RAIL, WIDTH, XY, Table
from games.board.scenes import PIECES, Scene

_PIPS = {
    "centre": [(0, 0)],
    "corners": [(-12, 12), (12, -12)],
    "other-corners": [(-12, -12), (12, 12)],
    "sides": [(-12, 0), (12, 0)],
}
_DIE = '<rect x="-23" y="-23" width="46" height="46" rx="8"/>' + "".join(
    f'<circle class="pip {name}" cx="{x}" cy="{y}" r="4.5"/>'
    for name, pips in _PIPS.items()
    for x, y in pips
)
_SHAPES = {
    "die": _DIE,
    "jeton": '<circle r="13"/><circle class="rim" r="8"/>',
    "fichet": '<circle r="11"/><circle class="knob" r="4"/>',
    "pavillon": '<path class="flag" d="M0 -22l22 8l-22 8z"/><path class="staff" d="M0 8v-30"/>',
}
_CHECKER = (
    f'<circle class="shade" cy="2" r="{RADIUS}"/><circle r="{RADIUS - 1}"/>'
    '<circle class="turning" r="17"/>'
)
_STACK_WITHOUT_COUNT = 4
_ONLY_IN_PAGES = "/* In a page only. */"


def board_svg(
    table: Table,
    scene: Scene,
    numbering: Numbering,
    label: str,
    *,
    standalone: bool = False,
    unknown: Side | None = None,
) -> SafeString:
    """`label` describes the position in words. A standalone file carries its own styles."""
    style = size = ""
    if standalone:
        sheet = resources.files("games") / "static/css/board.css"
        style = f"<style>{sheet.read_text('utf-8').partition(_ONLY_IN_PAGES)[0]}</style>"
        size = f'width="{WIDTH}" height="{HEIGHT}" '
        label = "".join(filter(str.isprintable, label))  # XML allows no control character.
    position = Position.of(Board.from_key(scene["board"]), WHITE)
    added = Position(NO_CHECKERS, NO_CHECKERS)
    if "added" in scene:
        added = Position.of(Board.from_key(scene["added"]), WHITE)
    return mark_safe(
        f'<svg xmlns="http://www.w3.org/2000/svg" class="board {scene["thrower"]}-throws" '
        f'data-unknown="{unknown or ""}" '
        f'{size}viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{escape(label)}" '
        f'data-radius="{RADIUS}" data-stack-length="{geometry.STACK_LENGTH}" '
        f'data-uncounted="{_STACK_WITHOUT_COUNT}">{style}{_furniture(table, numbering)}'
        f'<g class="checkers">{"".join(_checkers(table, position, added))}</g>'
        f'<g class="pieces">{"".join(_pieces(scene))}</g>'
        f'<g class="marks">{scene["marks"]}</g></svg>'
    )


def _placed(style: str, place: XY, shapes: str, extra: str = "") -> str:
    return f'<g class="{style}" transform="translate({place[0]} {place[1]})"{extra}>{shapes}</g>'


def _checkers(table: Table, position: Position, added: Position) -> Iterator[str]:
    """Added checkers are those at the foot of their stack."""
    for side, own, own_added in zip(Side, position, added, strict=True):
        for point, count in [*enumerate(own[:OFF]), (OFF, CHECKERS - sum(own))]:
            for index in range(count):
                shown = count if index == count - 1 and count > _STACK_WITHOUT_COUNT else ""
                place = table.foot(side, point).checker(index, count)
                shapes = f'{_CHECKER}<text y="8">{shown}</text>'
                style = f"checker {side} added" if index < own_added[point] else f"checker {side}"
                yield _placed(style, place, shapes, f' data-point="{point}"')


def _pieces(scene: Scene) -> Iterator[str]:
    faces = iter(scene["dice"] or (0, 0))
    for name, place in zip(PIECES, scene["pieces"], strict=True):
        kind = name.partition("-")[0]
        face = f' data-face="{next(faces)}"' if kind == "die" else ""
        yield _placed(f"{kind} {name}", place, _SHAPES[kind], face)


def _rectangle(
    table: Table, style: str, x: int, y: int, width: int, height: int, round_by: int
) -> str:
    left, top = map(min, table.place(x, y), table.place(x + width, y + height))
    place = f'x="{left}" y="{top}" width="{width}" height="{height}"'
    return f'<rect class="{style}" {place} rx="{round_by}"/>'


@lru_cache(maxsize=16)
def _furniture(table: Table, numbering: Numbering) -> str:
    """What never moves: the frame, the two tables, the points, the holes and the labels."""
    field = geometry.FIELD_WIDTH, geometry.FIELD_HEIGHT
    big_table = geometry.TRAY + geometry.FIELD_WIDTH + geometry.BAR
    parts = [
        _rectangle(table, "frame", 0, 0, WIDTH, HEIGHT, 14),
        _rectangle(table, "inlay", 3, 3, WIDTH - 6, HEIGHT - 6, 11),
        _rectangle(table, "hinge", big_table - geometry.BAR // 2 - 1, 0, 2, HEIGHT, 0),
        _rectangle(table, "field", geometry.TRAY, RAIL, *field, 2),
        _rectangle(table, "field", big_table, RAIL, *field, 2),
    ]
    for point in POINTS:
        foot, half = table.foot(WHITE, point), POINT_WIDTH // 2 - 2
        outline = f"M{foot.x - half} {foot.y}h{2 * half}l{-half} {foot.grows * POINT_LENGTH}z"
        parts.append(
            f'<path class="point {"odd" if point % 2 else "even"}" d="{outline}" '
            f'data-point="{point}" '
            f'data-foot="{" ".join(map(str, foot))}"/>'
        )
    for side in Side:
        tray = table.foot(side, OFF)
        top = min(tray.y, tray.at(POINT_LENGTH + 4)[1])
        parts.append(
            f'<rect class="tray" x="{tray.x - 28}" y="{top}" width="56" '
            f'height="{POINT_LENGTH + 4}" '
            f'rx="28" data-side="{side}" data-foot="{" ".join(map(str, tray))}"/>'
        )
        holes = (table.hole(side, trous) for trous in range(13))
        parts += (f'<circle class="hole" cx="{x}" cy="{y}" r="5"/>' for x, y in holes)
        # Some numberings count from the thrower, so each side has its own set of labels.
        places = ((table.foot(side, p).at(-37), numbering.label(p, side)) for p in POINTS)
        labels = "".join(f'<text x="{x}" y="{y + 6}">{label}</text>' for (x, y), label in places)
        parts.append(f'<g class="labels for-{side}">{labels}</g>')
    return "".join(parts)
