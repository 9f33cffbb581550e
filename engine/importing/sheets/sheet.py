"""Read one sheet: decide whether it holds turns or results, and hand its rows on."""

from collections.abc import Iterable, Iterator
from itertools import islice

from engine.files.cells import Row
from engine.importing.choices import NONE, Choices, Survey
from engine.importing.sheets.columns import Column, Roles
from engine.importing.sheets.dates import SheetDates
from engine.importing.sheets.headings import columns_in, propose_columns
from engine.importing.sheets.pages import Pages
from engine.importing.sheets.result_headings import propose_result_columns, result_columns
from engine.importing.sheets.results import read_results
from engine.importing.sheets.splitting import Games
from engine.importing.sheets.tag_rows import tags_in
from engine.notation.record import Record

# The headings of a sheet are looked for in so many of its first rows.
HEADING_ROWS = 50


def read_sheet(rows: Iterable[Row], choices: Choices, survey: Survey) -> Iterator[Record]:
    """Yield the games of a sheet, whose `rows` can be gone through more than once."""
    head, roles = list(islice(rows, HEADING_ROWS)), choices.roles
    if not survey.is_sheet:
        describe_table(head, choices, survey)
    of_turns = next((found for row in head if (found := columns_in(row.cells, roles))), [])
    if not of_turns and any(result_columns(row.cells, roles) for row in head):
        return read_results(rows, choices, survey)
    dates = SheetDates(_typed_dates(rows, head, of_turns), choices.dates, survey)
    return Games(choices, survey, dates).read(Pages(rows, choices, survey))


def _typed_dates(rows: Iterable[Row], head: list[Row], columns: list[Column]) -> Iterator[str]:
    """Yield the dates in a sheet's column of dates and in its rows of tags.

    A sheet that begins with none, or only with dates as an export writes them, is not searched.
    """
    places = [column.place for column in columns if column.tag == "Date"]

    def dates_in(some: Iterable[Row]) -> Iterator[str]:
        for row in some:
            yield from (row.cells[place] for place in places if place in row.cells)
            yield from (tag.value for tag in tags_in(row) if tag.name == "Date")

    if any(date[:1].isdigit() and not date[:4].isdigit() for date in dates_in(head)):
        yield from dates_in(rows)


def describe_table(head: list[Row], choices: Choices, survey: Survey) -> None:
    """Note a table's columns before it is known to hold games, so that they can be given roles."""
    chosen = [row for row in head if str(row.line) == choices.headings]
    widest = max(chosen or head[:20], key=lambda row: len(row.cells), default=Row(0, {}))
    if len(widest.cells) < 2 or (survey.columns and len(widest.cells) <= len(survey.columns)):
        return
    survey.rows = head
    if choices.headings == NONE:
        survey.columns, survey.heading_line = [Column(place) for place in widest.cells], 0
    else:
        survey.columns, survey.heading_line = _likeliest(widest, choices.roles), widest.line


def _likeliest(heading: Row, roles: Roles) -> list[Column]:
    """Return the columns as those of turns or of results, whichever knows more of them."""
    readings = (propose_columns(heading.cells, roles), propose_result_columns(heading.cells, roles))
    return max(readings, key=lambda columns: sum(bool(column.role) for column in columns))
