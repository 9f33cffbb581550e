"""Get the rows out of a CSV, TSV or .xlsx file."""

import csv
import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator

from engine import limits
from engine.findings import UnreadableFile
from engine.notation.folding import fold

Row = tuple[int, list[str]]

# An exported sheet keeps the unreadable lines of flawed games in this column.
UNREAD_COLUMN = "unreadable"
_COLUMNS = {
    UNREAD_COLUMN: (UNREAD_COLUMN,),
    "game": ("game", "partie"),
    "turn": ("turn", "coup"),
    "side": ("side", "joueur"),
    "dice": ("dice", "des"),
    "play": ("play", "jeu"),
    "marks": ("marks", "marque"),
    "gives": ("gives", "donne"),
    "comment": ("comment", "comments", "commentaire", "commentaires"),
}
_COLUMN_NAMED = {name: column for column, names in _COLUMNS.items() for name in names}
_CELL_ADDRESS = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]{1,3})([0-9]{1,9})["']""")


def column_named(heading: str) -> str | None:
    return _COLUMN_NAMED.get(fold(heading).strip(" :.*"))


def column_letters(index: int) -> str:
    rest, letter = divmod(index, 26)
    return (column_letters(rest - 1) if rest else "") + chr(ord("A") + letter)


def is_heading(cells: Iterable[str]) -> bool:
    return {"dice", "play"} <= {column_named(cell) for cell in cells if len(cell) < 20}


def delimiter_of(lines: list[str]) -> str | None:
    """The delimiter with which one of these lines is a score sheet's row of headings."""
    return next((d for d in ",;\t|" for line in lines if is_heading(_cells(line, d))), None)


def has_some_headings(line: str) -> bool:
    return any(sum(map(bool, map(column_named, _cells(line, d)))) >= 2 for d in ",;\t")


def _cells(line: str, delimiter: str) -> list[str]:
    return (
        [cell.strip("\ufeff\"' ") for cell in line.split(delimiter, 200)]
        if delimiter in line
        else []
    )


def delimited_rows(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    exhausted = False

    def feed() -> Iterator[str]:
        nonlocal exhausted
        yield from (line.lstrip("\ufeff") + "\n" for line in lines)
        exhausted = True

    reader = csv.reader(feed(), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if exhausted:  # The row ran to the end of the file inside quotes.
                raise UnreadableFile("damaged-sheet", line=line)
            if not (line == 1 and cells and cells[0].lower().startswith("sep=")):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise UnreadableFile("damaged-sheet", line=line) from None


def workbook_sheets(data: bytes) -> Iterator[tuple[str, list[Row]]]:
    """Each sheet's name and rows. Dates come as ISO text."""
    from python_calamine import CalamineError, CalamineWorkbook  # Only workbooks pay for it.

    try:
        _check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in book.sheet_names:
            rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            yield name, [(n, [_text(cell) for cell in row]) for n, row in enumerate(rows, 1)]
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        RuntimeError,
        EOFError,
        OSError,
        ValueError,
    ) as error:
        if isinstance(error, UnreadableFile):
            raise
        raise UnreadableFile("damaged-workbook") from None


def check_compression(archive: zipfile.ZipFile) -> None:
    """Other methods unpack with no bound on memory, whatever size a member declares."""
    ordinary = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if any(member.compress_type not in ordinary for member in archive.infolist()):
        raise zipfile.BadZipFile


def _check_size(data: bytes) -> None:
    """A sheet is loaded as a full grid, so one far-off cell would take all the memory."""
    too_big = UnreadableFile(
        "workbook-too-big", limit=limits.SHEET_CELLS, size=limits.WORKBOOK_UNPACKED_BYTES >> 20
    )
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_compression(archive)
        if sum(member.file_size for member in archive.infolist()) > limits.WORKBOOK_UNPACKED_BYTES:
            raise too_big
        for member in archive.infolist():
            columns = rows = 0
            for address in _CELL_ADDRESS.finditer(archive.read(member)):
                column = sum((c - 64) * 26**n for n, c in enumerate(reversed(address[1])))
                columns, rows = max(columns, column), max(rows, int(address[2]))
            if columns * rows > limits.SHEET_CELLS:
                raise too_big


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime.date):
        return cell.isoformat()[:10]
    return str(cell)
