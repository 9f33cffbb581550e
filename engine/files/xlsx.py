"""Excel's workbooks.

Calamine reads the sheets, their values and their merged cells. It offers nothing on errors,
formulas, notes, raised figures or hidden columns, so those are taken from the XML.
"""

import datetime
import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring, iterparse

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from engine import limits
from engine.files.cells import (
    RAISED,
    UNCOMPUTED,
    YEARS,
    Grid,
    Place,
    Sheet,
    column_index,
    column_letters,
    too_big,
)
from engine.findings import UnreadableFile

_ADDRESS = re.compile(r"([A-Za-z]{1,3})([0-9]{1,9})")
_ESCAPED = re.compile(r"_x([0-9A-Ca-c][0-9A-Fa-f]{3})_")
_TRUE = ("1", "true")
_DAYS_OF_1900 = 366
_LAST_COLUMN = 16_384


class _Part(NamedTuple):
    kind: str
    path: str


def sheets(archive: zipfile.ZipFile, data: bytes) -> Iterator[Sheet]:
    book = _Book(archive)
    surveys = dict(book.surveys())
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name, survey in surveys.items():
            if survey is None:
                yield Sheet(name, True, [])
            else:
                yield survey.with_values(workbook.get_sheet_by_name(name)).sheet(name)
    except CalamineError:
        raise UnreadableFile("damaged-workbook") from None


class _Book:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self._root = fromstring(archive.read("xl/workbook.xml"))
        self._parts = self.related("xl/workbook.xml")
        is_from_1904 = self._says("workbookPr", "date1904")
        self.epoch = datetime.date(1904, 1, 1) if is_from_1904 else datetime.date(1899, 12, 30)
        # A program that cannot compute formulas asks for this, and stores 0 meanwhile.
        self.awaits_computing = self._says("calcPr", "fullCalcOnLoad")
        # By its index, each shared string that has a raised figure.
        self.raised = {
            str(index): text
            for index, string in enumerate(self._strings())
            if (text := _with_raised_figures(string))
        }

    def _says(self, element: str, attribute: str) -> bool:
        return any(
            each.get(attribute) in _TRUE for each in self._root.iterfind(f".//{{*}}{element}")
        )

    def related(self, path: str) -> dict[str, _Part]:
        """Return each part that the one at `path` refers to, by the id of the link."""
        folder, name = posixpath.split(path)
        try:
            links = fromstring(self.archive.read(f"{folder}/_rels/{name}.rels"))
        except KeyError:
            return {}
        return {
            link.attrib["Id"]: _Part(
                link.attrib["Type"].rpartition("/")[2],
                posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
            )
            for link in links
        }

    def _strings(self) -> Iterator[Element]:
        for path in (path for kind, path in self._parts.values() if kind == "sharedStrings"):
            for _, element in iterparse(self.archive.open(path)):
                if element.tag.endswith("}si"):
                    yield element
                    element.clear()

    def surveys(self) -> Iterator[tuple[str, "_Survey | None"]]:
        """Yield each sheet's name and survey, which a hidden sheet does not get."""
        cells = area = 0
        for sheet in self._root.iterfind(".//{*}sheet"):
            link = next((value for key, value in sheet.items() if key.endswith("}id")), "")
            name, part = sheet.attrib["name"], self._parts[link]
            if part.kind != "worksheet":
                continue
            if sheet.get("state", "visible") != "visible":
                yield name, None
                continue
            survey = _Survey(self, part.path)
            cells, area = cells + survey.cells, area + survey.rows * survey.columns
            if cells > limits.SHEET_CELLS:
                raise too_big()
            # Calamine loads a full grid, so one far-off cell would take all the memory.
            if area > limits.EMPTY_CELLS + 10 * cells:
                corner = f"{column_letters(survey.columns - 1)}{survey.rows}"
                facts = {"recorded": name, "cell": corner, "limit": limits.EMPTY_CELLS}
                raise UnreadableFile("far-cell", **facts)
            yield name, survey


class _Survey:
    """A sheet's extent, and all that Calamine does not tell of it."""

    def __init__(self, book: _Book, path: str) -> None:
        self._book = book
        self.cells = self.rows = self.columns = 0
        self._hidden_rows: set[int] = set()
        self._hidden_columns = bytearray(_LAST_COLUMN)
        self._texts: dict[Place, str] = {}
        # The small numbers, which a date's format would hide.
        self._numbers: dict[Place, float] = {}
        row = -1
        for _, element in iterparse(book.archive.open(path)):
            name = element.tag.rpartition("}")[2]
            if name == "row":
                row = self._look_at_row(element, int(element.get("r", row + 2)) - 1)
                element.clear()
            elif name == "col" and element.get("hidden") in _TRUE:
                span = slice(int(element.attrib["min"]) - 1, int(element.attrib["max"]))
                self._hidden_columns[span] = b"\1" * len(self._hidden_columns[span])
        self._notes = self._read_notes(path)

    def _look_at_row(self, element: Element, row: int) -> int:
        column = -1
        for cell in element:
            row, column = _place(cell.attrib["r"]) if "r" in cell.attrib else (row, column + 1)
            if len(cell):
                self._look_at(cell, (row, column))
        if element.get("hidden") in _TRUE:
            self._hidden_rows.add(row)
        return row

    def _look_at(self, cell: Element, place: Place) -> None:
        self.cells += 1
        self.rows, self.columns = max(self.rows, place[0] + 1), max(self.columns, place[1] + 1)
        value, kind = cell.findtext("{*}v") or "", cell.get("t", "n")
        has_no_result = not value or (value == "0" and self._book.awaits_computing)
        if kind == "e":
            self._texts[place] = value or "#N/A"
        elif kind in ("s", "inlineStr"):
            if text := self._book.raised.get(value) or _with_raised_figures(cell):
                self._texts[place] = text
        elif has_no_result and kind != "str" and cell.find("{*}f") is not None:
            self._texts[place] = UNCOMPUTED
        elif value and kind == "n" and cell.get("s") and float(value) < YEARS.stop:
            self._numbers[place] = float(value)

    def _read_notes(self, path: str) -> dict[Place, str]:
        """Excel 365 keeps a comment's words in a thread, and only a placeholder in its note."""
        notes: dict[Place, str] = {}
        threads: dict[Place, list[str]] = {}
        for kind, part in self._book.related(path).values():
            if kind not in ("comments", "threadedComment"):
                continue
            root = fromstring(self._book.archive.read(part))
            for note in root.iterfind(".//{*}comment"):
                words = "".join(run.text or "" for run in note.iterfind(".//{*}t"))
                notes[_place(note.attrib["ref"])] = words
            for said in root.iterfind(".//{*}threadedComment"):
                thread = threads.setdefault(_place(said.attrib["ref"]), [])
                thread.append(said.findtext("{*}text", ""))
        notes |= {place: "\n".join(thread) for place, thread in threads.items()}
        return {place: _unescaped(words) for place, words in notes.items()}

    def with_values(self, sheet: CalamineSheet) -> Grid:
        hidden = {column for column, is_hidden in enumerate(self._hidden_columns) if is_hidden}
        grid = Grid(notes=self._notes, hidden_columns=hidden, hidden_rows=self._hidden_rows)
        for row, values in enumerate(sheet.to_python(skip_empty_area=False)):
            for column, value in enumerate(values):
                if value != "":
                    grid.values[row, column] = self._text(value, (row, column), grid)
        grid.values |= self._texts
        grid.merged = {first: last[0] for first, last in sheet.merged_cell_ranges or ()}
        return grid

    def _text(self, value: object, place: Place, grid: Grid) -> str:
        """Dates come as ISO text. A small figure or a year in a date's format is a number."""
        number = self._numbers.get(place)
        if isinstance(value, datetime.date | datetime.time) and number is not None:
            if number < 0:
                return (self._book.epoch + datetime.timedelta(number)).isoformat()
            if number in YEARS:
                grid.years.append(place)
            if number in YEARS or (number.is_integer() and number <= _DAYS_OF_1900):
                value = number
        if isinstance(value, float) and value.is_integer():
            return str(int(value))
        return value.isoformat()[:10] if isinstance(value, datetime.date) else str(value)


def _with_raised_figures(string: Element) -> str:
    """Return a text if it has a superscript, such as a footnote's number, and else nothing."""
    runs = [
        (run.findtext("{*}t", ""), run.find(".//{*}vertAlign[@val='superscript']") is not None)
        for run in string.iterfind(".//{*}r")
    ]
    if not any(is_raised for _, is_raised in runs):
        return ""
    return _unescaped("".join(text.translate(RAISED) if raised else text for text, raised in runs))


def _unescaped(text: str) -> str:
    """Excel writes a control character as `_x000D_`."""
    return _ESCAPED.sub(lambda code: chr(int(code[1], 16)), text)


def _place(address: str) -> Place:
    if not (match := _ADDRESS.fullmatch(address)):
        raise ValueError(address)
    return int(match[2]) - 1, column_index(match[1])
