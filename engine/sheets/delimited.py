"""The rows of a CSV or TSV file."""

import csv
from collections.abc import Iterable, Iterator

from engine.findings import UnreadableFile
from engine.notation.tags import read_tags
from engine.sheets.columns import Roles, columns_in, role_named
from engine.sheets.results import result_columns
from engine.sheets.rows import Row, filled

DELIMITERS = ",;\t|"


def delimiter_of(lines: list[str], roles: Roles) -> tuple[str, int] | None:
    """The delimiter with which one of these lines heads a score sheet, and that line's index."""
    for index, line in enumerate(lines):
        for delimiter in DELIMITERS:
            if delimiter in line and columns_in(_cells(line, delimiter), roles):
                return delimiter, index
    return None


def delimiter_of_results(lines: list[str]) -> str | None:
    found = (
        d for line in lines for d in DELIMITERS if d in line and result_columns(_cells(line, d))
    )
    return next(found, None)


def unknown_sheet(line: str, below: list[str]) -> str | None:
    """The delimiter of a line that seems to head a table, though not of dice and plays."""
    rows = [row for row in below if row.strip()][:3]
    for delimiter in DELIMITERS:
        cells, width = _cells(line, delimiter).values(), line.count(delimiter)
        is_table = (
            width > 1 and len(rows) > 1 and all(row.count(delimiter) == width for row in rows)
        )
        if is_table or sum(bool(role_named(cell)) for cell in cells) >= 2:
            return delimiter
    return None


def _cells(line: str, delimiter: str) -> dict[int, str]:
    return filled(enumerate(cell.strip("\ufeff\"' ") for cell in line.split(delimiter, 200)))


def delimited_rows(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    exhausted = False

    def feed() -> Iterator[str]:
        nonlocal exhausted
        for text in lines:
            text = text.lstrip("\ufeff")
            begins_row = reader.line_num + 1 == line
            if begins_row and text.startswith("[") and read_tags(tags := text.rstrip(delimiter)):
                text = '"' + tags.replace('"', '""') + '"'  # Typed as text, it is one cell.
            elif begins_row and text.count('"') == 1:  # Alone in its cell, it is a ditto mark.
                text = delimiter.join('""""' if c == '"' else c for c in text.split(delimiter))
            yield text + "\n"
        exhausted = True

    reader = csv.reader(feed(), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if exhausted:  # The row ran to the end of the file inside quotes.
                raise UnreadableFile("damaged-sheet", line=line)
            if not (line == 1 and cells and cells[0].lower().startswith("sep=")):
                yield Row(line, filled(enumerate(cells)))
            line = reader.line_num + 1
    except csv.Error:
        raise UnreadableFile("damaged-sheet", line=line) from None
