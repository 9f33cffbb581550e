"""A table of statistics, ready for a page, a CSV file or the API."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from games.stats.figures import Figure, figure
from games.stats.questions import Question
from games.stats.selection import Selection


class Cell(NamedTuple):
    """A value, and the address of the games or turns behind it."""

    value: float | str | None
    url: str = ""
    figure: Figure | None = None


class Row(NamedTuple):
    """`cells` has a list of cells for each of the selections that are compared.

    `caption` names the row in a chart, where its label alone would not be understood.
    """

    label: str
    cells: list[list[Cell]]
    url: str = ""
    caption: str = ""


class Table(NamedTuple):
    """`chart` is the column that is drawn, and `unit` says what its bars measure."""

    title: str
    note: str
    columns: list[str]
    rows: list[Row]
    chart: int = 0
    unit: str = ""


def list_url(key: str, selection: Selection) -> str:
    """Return the address of a measure's list. A measure's key needs no escaping."""
    path, filters = selection.list_address
    return f"{path}?measure={key}{filters}"


def answer(question: Question, selections: Sequence[Selection]) -> Table:
    rows = []
    for label, measures in question.rows:
        figures = [[figure(measure, selection) for measure in measures] for selection in selections]
        if not question.sparse or any(found.events for line in figures for found in line):
            cells = [
                [Cell(found.value, list_url(found.measure.key, selection), found) for found in line]
                for selection, line in zip(selections, figures, strict=True)
            ]
            rows.append(Row(label, cells))
    return Table(
        question.title, question.note, question.columns, rows, question.chart, question.unit
    )


FIELDS = ("row", "column", "value", "count", "denominator", "low", "high", "thin", "measure", "url")


def flattened(table: Table) -> Iterator[dict[str, Any]]:
    """One entry of FIELDS for each cell of the first selection."""
    for row in table.rows:
        for column, (value, url, found) in zip(table.columns, row.cells[0], strict=True):
            details = (None,) * 6
            if found:
                details = (
                    found.events,
                    found.denominator,
                    found.low,
                    found.high,
                    found.thin,
                    found.measure.key,
                )  # type: ignore[assignment]
            values = (row.label, column, value, *details, url)
            rounded = (round(v, 4) if isinstance(v, float) else v for v in values)
            yield dict(zip(FIELDS, rounded, strict=True))
