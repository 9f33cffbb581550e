"""Charts as plain SVG, which needs no script and takes its colours from the theme."""

from collections.abc import Callable, Mapping, Sequence
from html import escape
from math import ceil, floor, log10

from django.utils.formats import number_format
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from engine.laws.board import NO_CHECKERS, POINTS
from engine.laws.position import Position
from engine.laws.side import WHITE
from engine.notation.numbering import OWN
from games.board import geometry
from games.board.drawing import board_svg
from games.board.geometry import POINT_LENGTH
from games.board.scenes import scene
from games.stats.figures import FEW_EVENTS
from games.stats.markup import cell_text
from games.stats.selection import Selection
from games.stats.tables import Cell, Row, Table

_WIDTH, _LEFT, _BARS, _LINE, _BAR = 380, 10, 306, 19, 15
_LONGEST_LABEL = 52
# A downloaded chart carries these, in black on white.
_STYLE = """
svg { font: 13px "Source Sans 3", Helvetica, Arial, sans-serif; fill: #222; }
.paper { fill: #fff; } .title { font-weight: 700; } .unit { fill: #555; }
.A rect { fill: #1f5a47; } .B rect { fill: #7d9bd0; } .thin rect { fill-opacity: .35; }
path { fill: none; stroke: #222; } .grid path { stroke: #ddd; }
.grid text { fill: #555; font-size: 11px; text-anchor: middle; } .value { text-anchor: end; }
"""


def bar_chart(
    table: Table, rows: Sequence[Row], series: Mapping[int, str], *, standalone: bool = False
) -> SafeString:
    """A bar for each row of each series, with its interval. `series` names them, by index."""
    cells = [row.cells[n][table.chart] for row in rows for n in series]
    reached = [
        *(cell.value for cell in cells),
        *(cell.figure.high for cell in cells if cell.figure),
    ]
    values = [0, *(value for value in reached if isinstance(value, int | float))]
    ticks = _ticks(min(values), max(values))

    def across(value: float) -> float:
        return round(_LEFT + _BARS * (value - ticks[0]) / (ticks[-1] - ticks[0]), 1)

    parts, y = list[str](), 0

    def text(words: str, style: str = "", x: int = 2) -> str:
        longest = _LONGEST_LABEL + 10 if style else _LONGEST_LABEL
        cut = Truncator("".join(filter(str.isprintable, words))).chars(longest)
        return f'<text class="{style}" x="{x}" y="{y + 14}">{escape(cut)}</text>'

    if standalone:
        parts.append(text(table.title, "title"))
        y += _LINE
    parts.append(text(table.columns[table.chart], "unit"))
    y += _LINE
    for n, name in series.items():
        if name:
            is_thin = all((f := row.cells[n][table.chart].figure) and f.thin for row in rows)
            style = "AB"[n] + (" thin" if is_thin else "")
            parts.append(
                f'<g class="{style}"><rect x="2" y="{y + 4}" width="11" '
                f'height="11"/>{text(name, "unit", 18)}</g>'
            )
            y += _LINE
    rules = ""
    for row in rows:
        y += 5
        parts.append(text(row.label))
        y += _LINE
        rules += "".join(f"M{across(tick)} {y - 1}v{_BAR * len(series)}" for tick in ticks)
        for n in series:
            parts.append(_bar(row.cells[n][table.chart], "AB"[n], y, across))
            y += _BAR
    y += _BAR
    axis = (f'<text x="{across(t)}" y="{y - 2}">{number_format(f"{t:g}")}</text>' for t in ticks)
    parts.insert(0, f'<g class="grid"><path d="{rules}"/>{"".join(axis)}</g>')
    told = "; ".join(
        f"{row.label}: {' / '.join(cell_text(row.cells[n][table.chart]) for n in series)}"
        for row in rows
    )
    label = escape("".join(filter(str.isprintable, f"{table.title} {told}")))
    paper = ""
    if standalone:
        paper = f'<style>{_STYLE}</style><rect class="paper" width="100%" height="100%"/>'
    return mark_safe(
        f'<svg xmlns="http://www.w3.org/2000/svg" class="bars" viewBox="0 0 {_WIDTH} {y + 4}" '
        f'role="img" aria-label="{label}">{paper}{"".join(parts)}</svg>'
    )


def _ticks(least: float, most: float) -> list[float]:
    """Round figures that cover a range in at most five steps."""
    span = most - least or 1
    unit = 10 ** floor(log10(span / 5))
    step = next(unit * n for n in (1, 2, 5, 10) if span <= 5 * unit * n)
    step = max(step, 1) if isinstance(most, int) else step
    return [n * step for n in range(floor(least / step), max(ceil(most / step), 1) + 1)]


def _bar(cell: Cell, letter: str, y: int, across: Callable[[float], float]) -> str:
    value, found = cell.value if isinstance(cell.value, int | float) else 0, cell.figure
    left, right = sorted((across(0), across(value)))
    shapes = f'<rect x="{left}" y="{y}" width="{right - left:.1f}" height="12" rx="2"/>'
    if found and found.low is not None and found.high is not None:
        right = across(found.high)
        shapes += f'<path d="M{across(found.low)} {y + 3}v6m0 -3H{right}m0 -3v6"/>'
    style = f"{letter} thin" if found and found.thin else letter
    words = cell_text(cell)
    if found and found.measure.is_share and 0 < (found.denominator or 0) < FEW_EVENTS:
        words = _("%(part)d of %(whole)d") % {"part": found.events, "whole": found.denominator}
    return (
        f'<g class="{style}">{shapes}<text class="value" x="{_WIDTH - 2}" '
        f'y="{y + 11}">{escape(words)}</text></g>'
    )


def heat_map(kind: str, selection: Selection, label: str) -> SafeString:
    """The table from the thrower's chair, with each point's percentage of the hits."""
    table = geometry.Table()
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
