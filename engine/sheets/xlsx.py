"""Excel's workbooks. Calamine reads the values, and the XML gives what it passes over."""

import datetime
import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring, iterparse

from engine import limits
from engine.findings import UnreadableFile
from engine.sheets.rows import (
    UNCOMPUTED,
    Grid,
    Sheet,
    column_index,
    column_letters,
    rows_of,
    too_big,
)

_ADDRESS = re.compile(r"([A-Za-z]{1,3})([0-9]{1,9})")
_DAYS_OF_1900 = 366
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def sheets(archive: zipfile.ZipFile, data: bytes) -> Iterator[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook  # Only workbooks pay for it.

    book, parts = fromstring(archive.read("xl/workbook.xml")), _related(archive, "xl/workbook.xml")
    from_1904 = any(e.get("date1904") in ("1", "true") for e in book.iterfind(".//{*}workbookPr"))
    epoch = datetime.date(1904, 1, 1) if from_1904 else datetime.date(1899, 12, 30)
    surveys, cells, area = {}, 0, 0
    strings = (path for kind, path in parts.values() if kind == "sharedStrings")
    raised = {
        str(index): text
        for path in strings
        for index, string in enumerate(_strings(archive, path))
        if (text := _with_raised_figures(string))
    }
    for sheet in book.iterfind(".//{*}sheet"):
        link = next((value for key, value in sheet.items() if key.endswith("}id")), "")
        name, (kind, part) = sheet.attrib["name"], parts[link]
        if kind == "worksheet":
            survey = surveys[name] = _Survey(archive, part, sheet.get("state", "visible"), raised)
            cells, area = cells + survey.cells, area + survey.rows * survey.columns
            if cells > limits.SHEET_CELLS:
                raise too_big()
            # Calamine loads a full grid, so one far-off cell would take all the memory.
            if area > limits.EMPTY_CELLS + 10 * cells:
                corner = f"{column_letters(survey.columns - 1)}{survey.rows}"
                raise UnreadableFile(
                    "far-cell", recorded=name, cell=corner, limit=limits.EMPTY_CELLS
                )
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name, survey in surveys.items():
            grid = [] if survey.hidden else workbook.get_sheet_by_name(name).to_python(False)
            values = {
                (r, c): _text(value, survey.numbers.get((r, c)), epoch)
                for r, row in enumerate(grid)
                for c, value in enumerate(row)
                if value != ""
            }
            yield Sheet(
                name,
                survey.hidden,
                list(rows_of(values | survey.texts | survey.errors, survey.notes)),
            )
    except CalamineError:
        raise UnreadableFile("damaged-workbook") from None


def _related(archive: zipfile.ZipFile, part: str) -> dict[str, tuple[str, str]]:
    """The kind and the path of each part that this one refers to, by the id of the link."""
    folder, name = posixpath.split(part)
    try:
        links = fromstring(archive.read(f"{folder}/_rels/{name}.rels"))
    except KeyError:
        return {}
    return {
        link.attrib["Id"]: (
            link.attrib["Type"].rpartition("/")[2],
            posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
        )
        for link in links
    }


def _strings(archive: zipfile.ZipFile, part: str) -> Iterator[Element]:
    for _, element in iterparse(archive.open(part)):
        if element.tag.endswith("}si"):
            yield element
            element.clear()


def _with_raised_figures(string: Element) -> str:
    """Text that has a superscript, such as a footnote's number, which would pass for a figure."""
    runs = [
        (run.findtext("{*}t", ""), run.find(".//{*}vertAlign[@val='superscript']") is not None)
        for run in string.iterfind(".//{*}r")
    ]
    if not any(is_raised for _, is_raised in runs):
        return ""
    return "".join(text.translate(_RAISED) if is_raised else text for text, is_raised in runs)


def _place(address: str) -> tuple[int, int]:
    if not (match := _ADDRESS.fullmatch(address)):
        raise ValueError(address)
    return int(match[2]) - 1, column_index(match[1])


class _Survey:
    """A sheet's extent, errors and notes, and the small numbers that a date format would hide."""

    def __init__(
        self, archive: zipfile.ZipFile, part: str, state: str, raised: dict[str, str]
    ) -> None:
        self.hidden, self._raised = state != "visible", raised
        self.errors: Grid = {}
        self.texts: Grid = {}
        self.notes: Grid = {}
        self.numbers: dict[tuple[int, int], float] = {}
        self.cells = self.rows = self.columns = 0
        if self.hidden:
            return
        row = -1
        for _, element in iterparse(archive.open(part)):
            if element.tag.rpartition("}")[2] == "row":
                row, column = int(element.get("r", row + 2)) - 1, -1
                for cell in element:
                    row, column = (
                        _place(cell.attrib["r"]) if "r" in cell.attrib else (row, column + 1)
                    )
                    self._look_at(cell, row, column)
                element.clear()
        for kind, path in _related(archive, part).values():
            for note in (
                fromstring(archive.read(path)).iterfind(".//{*}comment")
                if kind == "comments"
                else ()
            ):
                text = "".join(run.text or "" for run in note.iterfind(".//{*}t"))
                self.notes[_place(note.attrib["ref"])] = text

    def _look_at(self, cell: Element, row: int, column: int) -> None:
        if not len(cell):
            return
        self.cells += 1
        self.rows, self.columns = max(self.rows, row + 1), max(self.columns, column + 1)
        value, kind = cell.findtext("{*}v"), cell.get("t", "n")
        if kind == "e":
            self.errors[row, column] = value or "#N/A"
        elif kind in ("s", "inlineStr"):
            if text := self._raised.get(value or "") or _with_raised_figures(cell):
                self.texts[row, column] = text
        elif not value and kind != "str" and cell.find("{*}f") is not None:
            self.errors[row, column] = UNCOMPUTED
        elif value and kind == "n" and cell.get("s") and float(value) <= _DAYS_OF_1900:
            self.numbers[row, column] = float(value)


def _text(value: object, number: float | None, epoch: datetime.date) -> str:
    """Dates come as ISO text. One in the epoch's first year is a figure in a date's format."""
    if isinstance(value, datetime.date | datetime.time) and number is not None:
        if number < 0:
            return (epoch + datetime.timedelta(number)).isoformat()
        if number.is_integer():
            value = number
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    return str(value)
