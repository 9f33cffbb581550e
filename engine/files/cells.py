"""Rows and cells, whatever file they came from."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from engine import limits
from engine.files.formulas import unguard
from engine.files.text import split_lines
from engine.findings import LawError, UnreadableFile

# What a cell holds when its formula was saved without a result.
UNCOMPUTED = "#FORMULA!"
ERROR = re.compile(r"#(?:[A-ZÉÈ/0]{3,12}[!?]|N/A|#{2,})|Err ?:[0-9]{3}")
# A cell in a date's format that holds one of these numbers shows a day of 1902 to 1905.
YEARS = range(1000, 2101)
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_MERGED_COLUMNS = 100

# A row and a column, both counted from 0.
Place = tuple[int, int]


class Row(NamedTuple):
    """The cells that are not empty, and the notes attached to any, by column from 0.

    `merged` has the values of the cells above that are merged down into this row.
    """

    line: int
    cells: dict[int, str]
    notes: Mapping[int, str] = {}
    merged: Mapping[int, str] = {}
    hidden: bool = False

    def address(self, column: int) -> str:
        return f"{column_letters(column)}{self.line}"

    @property
    def text(self) -> str:
        return " ".join(cell for cell in self.cells.values() if cell != UNCOMPUTED)


class Sheet(NamedTuple):
    """`notices` tell of what was left out of the `rows`, or had to be supposed."""

    name: str
    hidden: bool
    rows: list[Row]
    notices: Sequence[LawError] = ()


@dataclass
class Grid:
    """What a workbook's reader finds in one sheet.

    `merged` gives the last row of each cell that is merged downwards. `years` are the cells
    in a date's format whose number was taken as a year.
    """

    values: dict[Place, str] = field(default_factory=dict)
    notes: dict[Place, str] = field(default_factory=dict)
    merged: dict[Place, int] = field(default_factory=dict)
    years: list[Place] = field(default_factory=list)
    hidden_columns: Container[int] = ()
    hidden_rows: Container[int] = ()

    def sheet(self, name: str) -> Sheet:
        """Return the sheet without its hidden columns, which nobody meant to publish."""
        used = {column for _, column in (*self.values, *self.notes)}
        hidden = {column for column in used if column in self.hidden_columns}
        notices = [
            LawError("column-hidden", column=column_letters(column), recorded=name)
            for column in sorted(hidden)
        ]
        for row, column in [place for place in self.years if place[1] not in hidden][:1]:
            cell = f"{column_letters(column)}{row + 1}"
            notices.append(LawError("date-as-year", cell=cell, year=self.values[row, column]))
        return Sheet(name, False, list(self._rows(hidden)), notices)

    def _rows(self, hidden: set[int]) -> Iterator[Row]:
        """One empty row stands for any number of them."""
        values, notes = (_by_row(each, hidden) for each in (self.values, self.notes))
        last, spans = -1, dict[int, tuple[int, str]]()
        for index in sorted(values.keys() | notes.keys()):
            if index > last + 1:
                yield Row(last + 2, {})
            cells = filled(values.get(index, ()))
            merged = {column: text for column, (end, text) in spans.items() if index <= end}
            attached = filled(notes.get(index, ()))
            yield Row(index + 1, cells, attached, merged, index in self.hidden_rows)
            for column, text in cells.items():
                if column < _MERGED_COLUMNS and (index, column) in self.merged:
                    spans[column] = self.merged[index, column], text
            last = index


def _by_row(texts: dict[Place, str], hidden: set[int]) -> dict[int, list[tuple[int, str]]]:
    rows: dict[int, list[tuple[int, str]]] = {}
    for (row, column), text in sorted(texts.items()):
        if column not in hidden:
            rows.setdefault(row, []).append((column, text))
    return rows


def too_big() -> UnreadableFile:
    size = limits.WORKBOOK_UNPACKED_BYTES >> 20
    return UnreadableFile("workbook-too-big", limit=limits.SHEET_CELLS, size=size)


def column_letters(index: int) -> str:
    rest, letter = divmod(index, 26)
    return (column_letters(rest - 1) if rest else "") + chr(ord("A") + letter)


def column_index(letters: str) -> int:
    return sum((ord(c) - 64) * 26**n for n, c in enumerate(reversed(letters.upper()))) - 1


def filled(cells: Iterable[tuple[int, str]]) -> dict[int, str]:
    """Return the cells that hold something, without the apostrophe that guards a formula."""
    typed = ((column, "\n".join(split_lines(unguard(cell)))) for column, cell in cells if cell)
    return {column: text for column, cell in typed if (text := cell.strip())}


def whole_number(cell: str) -> str:
    """Return a whole number without the decimals or exponent that a spreadsheet gave it."""
    if re.fullmatch(r"[0-9]{1,9}(?:[.,][0-9]{0,20})?(?:[eE][-+]?0?[0-9])?", cell):
        value = float(cell.replace(",", "."))
        return str(int(value)) if value.is_integer() else cell
    return cell
