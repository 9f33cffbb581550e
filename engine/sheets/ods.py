"""LibreOffice's workbooks. Calamine would unroll their repeats without bound, and drop notes."""

import re
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse

from engine import limits
from engine.sheets.rows import Grid, Sheet, rows_of, too_big

_TABLE, _OFFICE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("table", "office", "text", "style")
)
_DURATION = re.compile(r"PT([0-9]+)H([0-9]+)M([0-9]+)(?:\.0+)?S")


def sheets(archive: zipfile.ZipFile) -> Iterator[Sheet]:
    hiding: set[str | None] = set()
    values: Grid = {}
    notes: Grid = {}
    row = written = stored = 0
    for _, element in iterparse(archive.open("content.xml")):
        if element.tag == f"{_STYLE}style":
            if any(each.get(f"{_TABLE}display") == "false" for each in element):
                hiding.add(element.get(f"{_STYLE}name"))
        elif element.tag == f"{_TABLE}table-row":
            height, column = _count(element, "number-rows-repeated"), 0
            for cell in element:
                width = _count(cell, "number-columns-repeated")
                note = cell.find(f"{_OFFICE}annotation")
                for grid, text in (values, _value(cell)), (notes, _words(note)):
                    if not text:
                        continue
                    written, stored = written + 1, stored + height * width
                    if stored > min(limits.SHEET_CELLS, limits.EMPTY_CELLS // 4 + 10 * written):
                        raise too_big()
                    for r in range(row, row + height):
                        grid.update(((r, c), text) for c in range(column, column + width))
                column += width
            row += height
            element.clear()
        elif element.tag == f"{_TABLE}table":
            hidden = element.get(f"{_TABLE}style-name") in hiding
            yield Sheet(element.get(f"{_TABLE}name", ""), hidden, list(rows_of(values, notes)))
            values, notes, row = {}, {}, 0
            element.clear()


def _count(element: Element, name: str) -> int:
    return max(int(element.get(_TABLE + name, 1)), 1)


def _value(cell: Element) -> str:
    """A date or a time by its value, since the way it is shown may leave the order open."""
    if day := cell.get(f"{_OFFICE}date-value"):
        return day[:10]
    if time := _DURATION.fullmatch(cell.get(f"{_OFFICE}time-value", "")):
        return ":".join(time.groups())
    return _words(cell) or cell.get(f"{_OFFICE}value", "")


def _words(element: Element | None) -> str:
    paragraphs = [] if element is None else element.findall(f"{_TEXT}p")
    for space in (each for paragraph in paragraphs for each in paragraph.iter()):
        if space.tag in (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"):
            space.text = " "
    return "\n".join("".join(paragraph.itertext()) for paragraph in paragraphs)
