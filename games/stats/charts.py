"""Charts as plain SVG, which needs no script and takes its colours from the theme."""

from collections.abc import Callable, Sequence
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
from games.stats.comparison import Series
from games.stats.figures import FEW_EVENTS
from games.stats.markup import cell_text
from games.stats.selection import Selection
from games.stats.tables import Cell, Row, Table

_WIDTH, _LEFT, _BARS, _LINE, _BAR = 380, 10, 306, 19, 15
_LONGEST_LABEL = 58
# A downloaded chart carries these, in black on white.
_STYLE = """
svg { font: 13px "Source Sans 3", Helvetica, Arial, sans-serif; fill: #222; }
.paper { fill: #fff; } .title { font-weight: 700; } .unit { fill: #555; }
.first rect { fill: #1f5a47; } .second rect { fill: #c98a3c; } .thin rect { fill-opacity: .35; }
path { fill: none; stroke: #222; } .grid path { stroke: #ddd; }
.grid text { fill: #555; font-size: 11px; text-anchor: middle; } .value { text-anchor: end; }
"""


def bar_chart(
    table: Table, rows: Sequence[Row], series: Sequence[Series], *, standalone: bool = False
) -> SafeString:
    """Draw a bar for each row of each series, with its interval.

    On a page each bar is a link to its turns. A `standalone` chart has a title and its own style.
    """
    cells = [row.cells[each.place][table.chart] for row in rows for each in series]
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
        cut = Truncator(_printable(words)).chars(_LONGEST_LABEL + (10 if style else 0))
        return f'<text class="{style}" x="{x}" y="{y + 14}">{escape(cut)}</text>'

    if standalone:
        parts.append(text(table.title, "title"))
        y += _LINE
    parts.append(text(table.unit or table.columns[table.chart], "unit"))
    y += _LINE
    for each in series:
        if each.name and (standalone or len(series) > 1):
            parts.append(
                f'<g class="{each.colour}"><rect x="2" y="{y + 4}" width="11" '
                f'height="11"/>{text(each.name, "unit", 18)}</g>'
            )
            y += _LINE
    rules = ""
    for row in rows:
        y += 5
        caption = row.caption or row.label
        parts.append(text(caption))
        y += _LINE
        rules += "".join(f"M{across(tick)} {y - 1}v{_BAR * len(series)}" for tick in ticks)
        for each in series:
            cell = row.cells[each.place][table.chart]
            bar = _bar(cell, each.colour, y, across)
            if cell.url and cell.value is not None and not standalone:
                label = ", ".join(filter(None, [caption, each.name, cell_text(cell)]))
                bar = _linked(bar, cell.url, label, y, with_caption=each is series[0])
            parts.append(bar)
            y += _BAR
    y += _BAR
    axis = (f'<text x="{across(t)}" y="{y - 2}">{number_format(f"{t:g}")}</text>' for t in ticks)
    parts.insert(0, f'<g class="grid"><path d="{rules}"/>{"".join(axis)}</g>')
    paper = ""
    if standalone:
        paper = f'<style>{_STYLE}</style><rect class="paper" width="100%" height="100%"/>'
    return mark_safe(
        f'<svg xmlns="http://www.w3.org/2000/svg" class="bars" viewBox="0 0 {_WIDTH} {y + 4}" '
        f'role="group" aria-label="{escape(table.title)}">{paper}{"".join(parts)}</svg>'
    )


def _printable(words: str) -> str:
    """Leave out control characters, which XML forbids."""
    return "".join(letter for letter in words if letter.isprintable() or letter in "\u00a0\u202f")


def _linked(bar: str, url: str, label: str, y: int, *, with_caption: bool) -> str:
    """Make the bar's whole line a link, so that a finger can hit even a short bar."""
    above = _LINE if with_caption else 0
    target = f'<path class="target" d="M0 {y - above - 1}h{_WIDTH}v{_BAR + above}H0z"/>'
    return f'<a href="{escape(url)}" aria-label="{escape(label)}">{target}{bar}</a>'


def _ticks(least: float, most: float) -> list[float]:
    """Round figures that cover a range in at most five steps."""
    span = most - least or 1
    unit = 10 ** floor(log10(span / 5))
    step = next(unit * n for n in (1, 2, 5, 10) if span <= 5 * unit * n)
    step = max(step, 1) if isinstance(most, int) else step
    return [n * step for n in range(floor(least / step), max(ceil(most / step), 1) + 1)]


def _bar(cell: Cell, colour: str, y: int, across: Callable[[float], float]) -> str:
    value, found = cell.value if isinstance(cell.value, int | float) else 0, cell.figure
    left, right = sorted((across(0), across(value)))
    shapes = f'<rect x="{left}" y="{y}" width="{right - left:.1f}" height="12" rx="2"/>'
    if found and found.low is not None and found.high is not None:
        right = across(found.high)
        shapes += f'<path d="M{across(found.low)} {y + 3}v6m0 -3H{right}m0 -3v6"/>'
    style = f"{colour} thin" if found and found.thin else colour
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
                f'<text x="{x}" y="{y + 7}">{count / sum(hits.values()):.0%}</text></g>'
            )
    empty = scene(table, Position(NO_CHECKERS, NO_CHECKERS), marks="".join(columns))
    return board_svg(table, empty, OWN, label)
