"""Propose whether a text file is a table, and which delimiter parts its cells."""

from collections import Counter
from typing import NamedTuple

from engine.files.delimited import DELIMITERS, split_roughly
from engine.importing.sheets.columns import Roles
from engine.importing.sheets.headings import columns_in, role_named
from engine.importing.sheets.result_headings import result_columns
from engine.importing.text.game import read_as_one
from engine.importing.text.statements import Kind, statements


class Table(NamedTuple):
    """`unknown_headings` is the line of a table's headings, if they do not say what it holds."""

    delimiter: str
    unknown_headings: int = 0


def propose_table(head: list[str], roles: Roles) -> Table | None:
    """Return how a file that begins with these lines is a table, or None if it is a text."""
    kinds = [(each.line, each.kind) for each in statements(enumerate(head))]
    comments = {line for line, kind in kinds if kind is Kind.COMMENT}
    head = ["" if line in comments else text for line, text in enumerate(head)]

    def above_first(*wanted: Kind) -> list[str]:
        return head[: next((line for line, kind in kinds if kind in wanted), len(head))]

    # Roles given by letter also fit a sheet with no headings, whose rows look like turns.
    if delimiter := _delimiter_of_turns(head, head if roles else above_first(Kind.TURN), roles):
        return Table(delimiter)
    above = above_first(Kind.TAG, Kind.TURN)
    if roles and (delimiter := _delimiter_of_results(head, roles)):
        return Table(delimiter)
    if _has_turn_of_text(head):
        return None
    if delimiter := _delimiter_of_results(above, {}):
        return Table(delimiter)
    for line, text in enumerate(above, 1):
        if delimiter := _delimiter_of_unknown(text, head[line:]):
            return Table(delimiter, line)
    return None


def commonest_delimiter(head: list[str]) -> str:
    """Return a delimiter that cuts most of these lines into the same number of cells, if any."""
    lines = [line for line in head if line.strip()]
    shapes = Counter((line.count(d), d) for line in lines for d in DELIMITERS if d in line)
    common = [shape for shape, count in shapes.items() if 4 * count > 3 * len(lines)]
    return max(common)[1] if common else ""


def _delimiter_of_turns(head: list[str], candidates: list[str], roles: Roles) -> str:
    """A title may have the words of a heading, but then the turns below it have no cells."""
    for index, line in enumerate(candidates):
        for delimiter in DELIMITERS:
            if delimiter in line and columns_in(split_roughly(line, delimiter), roles):
                below = [each for each in head[index + 1 :] if each.strip()]
                is_title = below and delimiter not in below[0] and _has_turn_of_text(below[:3])
                return "" if is_title else delimiter
    return ""


def _delimiter_of_results(lines: list[str], roles: Roles) -> str:
    for line in lines:
        for delimiter in DELIMITERS:
            if delimiter in line and result_columns(split_roughly(line, delimiter), roles):
                return delimiter
    return ""


def _delimiter_of_unknown(line: str, below: list[str]) -> str:
    """Return the delimiter of a line that seems to head a table, though not of dice and plays."""
    rows = [row for row in below if row.strip()][:3]
    for delimiter in DELIMITERS:
        width = line.count(delimiter)
        is_even = width > 1 and len(rows) > 1 and all(row.count(delimiter) == width for row in rows)
        known = sum(bool(role_named(cell)) for cell in split_roughly(line, delimiter).values())
        if is_even or known >= 2:
            return delimiter
    return ""


def _has_turn_of_text(lines: list[str]) -> bool:
    return bool(read_as_one(enumerate(lines)).turns)
