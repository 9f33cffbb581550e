"""Rows and cells, whatever file they came from."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from engine import limits
from engine.findings import UnreadableFile
from engine.notation.decoding import split_lines
from engine.sheets.formulas import unguard

# What a cell holds when its formula was saved without a result.
UNCOMPUTED = "#FORMULA!"
ERROR = re.compile(r"#(?:[A-ZÉÈ/0]{3,12}[!?]|N/A|#{2,})|Err ?:[0-9]{3}")

# Text by row and column, both counted from 0.
Grid = dict[tuple[int, int], str]


class Row(NamedTuple):
    """The cells that are not empty, and the notes attached to any, by column from 0."""

    line: int
    cells: dict[int, str]
    notes: Mapping[int, str] = {}

    def address(self, column: int) -> str:
        return f"{column_letters(column)}{self.line}"

    @property
    def text(self) -> str:
        return " ".join(cell for cell in self.cells.values() if cell != UNCOMPUTED)


class Sheet(NamedTuple):
    name: str
    hidden: bool
    rows: list[Row]


def too_big() -> UnreadableFile:
    size = limits.WORKBOOK_UNPACKED_BYTES >> 20
    return UnreadableFile("workbook-too-big", limit=limits.SHEET_CELLS, size=size)


def column_letters(index: int) -> str:
    rest, letter = divmod(index, 26)
    return (column_letters(rest - 1) if rest else "") + chr(ord("A") + letter)


def column_index(letters: str) -> int:
    return sum((ord(c) - 64) * 26**n for n, c in enumerate(reversed(letters.upper()))) - 1


def filled(cells: Iterable[tuple[int, str]]) -> dict[int, str]:
    """Cells as they were typed, without the apostrophe that guards a formula."""
    typed = ((n, "\n".join(split_lines(unguard(cell)))) for n, cell in cells if cell)
    return {n: text for n, cell in typed if (text := cell.strip())}


def rows_of(values: Grid, notes: Grid) -> Iterator[Row]:
    """One empty row stands for any number of them."""
    lines: dict[int, tuple[dict[int, str], dict[int, str]]] = {}
    for which, grid in enumerate((values, notes)):
        for (row, column), text in sorted(grid.items()):
            lines.setdefault(row + 1, ({}, {}))[which][column] = text
    last = 0
    for line, (cells, attached) in sorted(lines.items()):
        if line > last + 1:
            yield Row(last + 1, {})
        yield Row(line, filled(cells.items()), filled(attached.items()))
        last = line


def whole_number(cell: str) -> str:
    """A whole number without the decimals or exponent that a spreadsheet gave it."""
    if re.fullmatch(r"[0-9]{1,9}(?:[.,][0-9]{0,20})?(?:[eE][-+]?0?[0-9])?", cell):
        value = float(cell.replace(",", "."))
        return str(int(value)) if value.is_integer() else cell
    return cell
