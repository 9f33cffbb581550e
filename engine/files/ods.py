"""LibreOffice's workbooks. Calamine would unroll their repeats without bound, and drop notes."""

import re
import zipfile
from collections.abc import Iterator
from datetime import date
from xml.etree.ElementTree import Element, iterparse

from engine import limits
from engine.files.cells import RAISED, UNCOMPUTED, YEARS, Grid, Place, Sheet, too_big

_TABLE, _OFFICE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("table", "office", "text", "style")
)
_DURATION = re.compile(r"PT([0-9]+)H([0-9]+)M([0-9]+)(?:\.0+)?S")
_SPACES = (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break")
_EPOCH = date(1899, 12, 30)
_LAST_COLUMN = 16_384


def sheets(archive: zipfile.ZipFile) -> Iterator[Sheet]:
    book = _Book()
    for _, element in iterparse(archive.open("content.xml")):
        if element.tag == f"{_STYLE}style":
            book.add_style(element)
        elif element.tag == f"{_TABLE}table-column":
            book.add_columns(element)
        elif element.tag == f"{_TABLE}table-row":
            book.add_rows(element)
            element.clear()
        elif element.tag == f"{_TABLE}table":
            yield book.end_sheet(element)
            element.clear()


class _Book:
    """The styles of a workbook, and the sheet that is being read."""

    def __init__(self) -> None:
        self._hiding_styles: set[str | None] = set()
        self._raising_styles: set[str | None] = set()
        # How many cells the file spells out, and how many they make with their repeats.
        self._written = self._unrolled = 0
        self._begin_sheet()

    def _begin_sheet(self) -> None:
        self._row = self._column = 0
        self._hidden_rows: set[int] = set()
        self._hidden_columns: set[int] = set()
        self._grid = Grid(hidden_columns=self._hidden_columns, hidden_rows=self._hidden_rows)

    def end_sheet(self, table: Element) -> Sheet:
        name, grid = table.get(f"{_TABLE}name", ""), self._grid
        self._begin_sheet()
        is_hidden = table.get(f"{_TABLE}style-name") in self._hiding_styles
        return Sheet(name, True, []) if is_hidden else grid.sheet(name)

    def add_style(self, style: Element) -> None:
        for properties in style:
            if properties.get(f"{_TABLE}display") == "false":
                self._hiding_styles.add(style.get(f"{_STYLE}name"))
            if re.match("super|[1-9]", properties.get(f"{_STYLE}text-position", "")):
                self._raising_styles.add(style.get(f"{_STYLE}name"))

    def add_columns(self, element: Element) -> None:
        first = self._column
        self._column = min(first + _count(element, "number-columns-repeated"), _LAST_COLUMN)
        if _is_hidden(element):
            self._hidden_columns.update(range(first, self._column))

    def add_rows(self, element: Element) -> None:
        rows, column = range(self._row, self._row + _count(element, "number-rows-repeated")), 0
        unrolled = self._unrolled
        for cell in element:
            columns = range(column, column + _count(cell, "number-columns-repeated"))
            self._add_cell(cell, rows, columns)
            column = columns.stop
        if _is_hidden(element) and self._unrolled > unrolled:
            self._hidden_rows.update(rows)
        self._row = rows.stop

    def _add_cell(self, cell: Element, rows: range, columns: range) -> None:
        grid, first = self._grid, (rows.start, columns.start)
        if year := _year(cell):
            grid.years.append(first)
        self._put(grid.values, year or self._value(cell), rows, columns)
        self._put(grid.notes, self._words(cell.find(f"{_OFFICE}annotation")), rows, columns)
        if (height := _count(cell, "number-rows-spanned")) > 1:
            grid.merged[first] = rows.start + height - 1

    def _put(self, texts: dict[Place, str], text: str, rows: range, columns: range) -> None:
        if not text:
            return
        self._written, self._unrolled = self._written + 1, self._unrolled + len(rows) * len(columns)
        if self._unrolled > min(limits.SHEET_CELLS, limits.EMPTY_CELLS // 4 + 10 * self._written):
            raise too_big()
        texts.update(((row, column), text) for row in rows for column in columns)

    def _value(self, cell: Element) -> str:
        """A date or a time is taken by its value, since its look may leave the order open."""
        if day := cell.get(f"{_OFFICE}date-value"):
            return day[:10]
        if time := _DURATION.fullmatch(cell.get(f"{_OFFICE}time-value", "")):
            return ":".join(time.groups())
        has_result = cell.get(f"{_OFFICE}value-type") or len(cell)
        if cell.get(f"{_TABLE}formula") and not has_result:
            return UNCOMPUTED
        return self._words(cell) or cell.get(f"{_OFFICE}value", "")

    def _words(self, element: Element | None) -> str:
        paragraphs = [] if element is None else element.findall(f"{_TEXT}p")
        for part in (each for paragraph in paragraphs for each in paragraph.iter()):
            if part.tag in _SPACES:
                part.text = " "
            elif part.text and part.get(f"{_TEXT}style-name") in self._raising_styles:
                part.text = part.text.translate(RAISED)
        return "\n".join("".join(paragraph.itertext()) for paragraph in paragraphs)


def _count(element: Element, name: str) -> int:
    return max(int(element.get(_TABLE + name, 1)), 1)


def _is_hidden(element: Element) -> bool:
    return element.get(f"{_TABLE}visibility", "visible") != "visible"


def _year(cell: Element) -> str:
    """Return the year that was typed into a cell in a date's format, if one was."""
    day = cell.get(f"{_OFFICE}date-value", "")[:10]
    number = (date.fromisoformat(day) - _EPOCH).days if day.startswith("190") else 0
    return str(number) if number in YEARS else ""
