"""A table of statistics as HTML. A template would take ten times as long over its many cells."""

from html import escape

from django.utils.formats import number_format
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.stats.charts import bar
from games.stats.tables import Cell, Row, Table


def written(value: float | str | None) -> str:
    """A number as the reader's language writes it, with decimals only where they tell."""
    if value is None or isinstance(value, str):
        return "–" if value is None else value
    if isinstance(value, int):
        return number_format(value, force_grouping=True)
    decimals = 1 if abs(value) >= 10 else 2
    return number_format(round(value, decimals), decimals, force_grouping=True)


def table_html(table: Table) -> SafeString:
    compared, longest, language = len(table.rows[0].cells) > 1, table.longest, get_language()
    titles = [f'<th scope="col" class="figure">{escape(column)}</th>' for column in table.columns]
    charted = f'<th scope="col" class="drawn">{escape(table.columns[table.chart])}</th>'
    lines = [f"<thead><tr><td></td>{charted}{''.join(titles)}</tr></thead>"]
    for row in table.rows:
        lines.append("<tbody>")
        for letter, cells in zip("AB", row.cells, strict=False):
            mark = f'<span class="letter {letter}">{letter}</span>' if compared else ""
            drawn = f'<td class="drawn"><div>{mark}{bar(cells[table.chart], longest)}</div></td>'
            figures = "".join(_cell(cell, language) for cell in cells)
            label = _label(row) if letter == "A" else ""
            lines.append(f'<tr class="{letter}">{label}{drawn}{figures}</tr>')
        lines.append("</tbody>")
    return mark_safe(f'<table class="figures">{"".join(lines)}</table>')


def _linked(html: str, url: str) -> str:
    return f'<a href="{escape(url)}">{html}</a>' if url else html


def _label(row: Row) -> str:
    return f'<th scope="row" rowspan="{len(row.cells)}">{_linked(escape(row.label), row.url)}</th>'


def _cell(cell: Cell, language: str | None) -> str:
    html, below, found = escape(written(cell.value)), "", cell.figure
    if found and found.denominator:
        if found.measure.is_share:
            html += "\u00a0%" if language == "fr" else "%"
        below = f"{written(found.events)}\u2009/\u2009{written(found.denominator)}"
        if found.low is not None:
            below += f" <span>[{written(found.low)}–{written(found.high)}]</span>"
        thin = '<abbr title="{}">†</abbr>'.format(_("A thin sample")) if found.thin else ""
        below = f"{thin}<small>{below}</small>"
    url = "" if cell.value is None else cell.url
    return f'<td class="figure">{_linked(html, url)}{below}</td>'
