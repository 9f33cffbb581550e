"""A table of statistics as HTML. A template would take ten times as long over its many cells."""

from collections.abc import Sequence
from html import escape

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.labels.numbers import localised
from games.stats.comparison import Series
from games.stats.tables import Cell, Row, Table


def written(value: float | str | None) -> str:
    """A number as the reader's language writes it, with decimals only where they tell."""
    if value is None or isinstance(value, str):
        return "–" if value is None else value
    form = ",d" if isinstance(value, int) else "z,.1f" if abs(value) >= 10 else "z,.2f"
    return localised(value, form)


def cell_text(cell: Cell) -> str:
    if cell.value is None or not (cell.figure and cell.figure.measure.is_share):
        return written(cell.value)
    return written(cell.value) + ("\u00a0%" if get_language() == "fr" else "%")


def table_html(table: Table, series: Sequence[Series] = ()) -> SafeString:
    """Return the table, with a line in each row for each of the `series` that are compared.

    On a phone each cell is set under its column's title, which it carries.
    """
    columns = list(map(escape, table.columns))
    names = [""]
    if len(series) > 1:
        names = [f'<td class="series {each.colour}">{escape(each.name)}</td>' for each in series]
    titles = [f'<th scope="col" class="figure">{column}</th>' for column in columns]
    lines = [f"<thead><tr>{'<td></td>' * len(names)}{''.join(titles)}</tr></thead>"]
    for row in table.rows:
        lines.append("<tbody>")
        for place, (name, cells) in enumerate(zip(names, row.cells, strict=True)):
            label = "" if place else _label(row)
            lines.append(f"<tr>{label}{name}{''.join(map(_cell, cells, columns))}</tr>")
        lines.append("</tbody>")
    wide = " wide" if len(columns) > 3 else ""
    return mark_safe(f'<table class="figures{wide}">{"".join(lines)}</table>')


def _linked(html: str, url: str) -> str:
    return f'<a href="{escape(url)}">{html}</a>' if url else html


def _label(row: Row) -> str:
    return f'<th scope="row" rowspan="{len(row.cells)}">{_linked(escape(row.label), row.url)}</th>'


def _cell(cell: Cell, column: str) -> str:
    html, below, found = escape(cell_text(cell)), "", cell.figure
    if found and found.denominator:
        below = f"{written(found.events)}\u2009/\u2009{written(found.denominator)}"
        if found.low is not None:
            below += f" <span>[{written(found.low)}–{written(found.high)}]</span>"
        thin = '<abbr title="{}">†</abbr>'.format(_("Few games or few cases")) if found.thin else ""
        below = f"{thin}<small>{below}</small>"
    url = "" if cell.value is None else cell.url
    return f'<td class="figure" data-column="{column}">{_linked(html, url)}{below}</td>'
