"""The rows of a CSV or TSV file."""

import csv
from collections.abc import Callable, Iterable, Iterator

from engine.files.cells import Row, filled
from engine.findings import UnreadableFile

DELIMITERS = ",;\t|"


def split_roughly(line: str, delimiter: str) -> dict[int, str]:
    """Return a line's first cells without regard to quotes, which is enough to find headings."""
    return filled(enumerate(cell.strip("\ufeff\"' ") for cell in line.split(delimiter, 200)))


def delimited_rows(
    lines: Iterable[str], delimiter: str, is_one_cell: Callable[[str], object]
) -> Iterator[Row]:
    """Yield the rows. A line that `is_one_cell` was typed as text, and keeps its quotes."""
    exhausted = False

    def quoted_lines() -> Iterator[str]:
        nonlocal exhausted
        for text in lines:
            text = text.lstrip("\ufeff")
            begins_row = reader.line_num + 1 == line
            if begins_row and is_one_cell(whole := text.rstrip(delimiter)):
                text = '"' + whole.replace('"', '""') + '"'
            elif begins_row and text.count('"') == 1:  # Alone in its cell, it is a ditto mark.
                text = delimiter.join('""""' if c == '"' else c for c in text.split(delimiter))
            yield text + "\n"
        exhausted = True

    reader = csv.reader(quoted_lines(), delimiter=delimiter, skipinitialspace=True)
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
