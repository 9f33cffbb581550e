"""What each entry holds: a turn, comments, cells that cannot be read, or lines of text."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from engine.files.cells import ERROR, UNCOMPUTED
from engine.findings import LawError
from engine.importing.sheets.columns import UNREAD_COLUMN
from engine.importing.sheets.date_cells import spoilt
from engine.importing.sheets.entries import Cell, Entry
from engine.importing.sheets.headings import is_dice
from engine.importing.sheets.layout import MOVE
from engine.importing.sheets.other_columns import CROSS, OtherColumns
from engine.importing.sheets.turn_cells import TurnCells
from engine.importing.text.statements import Kind, Statement, statements
from engine.notation.folding import fold

_RUNNING_TOTAL = re.compile(r"[0-9][0-9 /.,b-]*+")


class Fault(NamedTuple):
    cell: Cell
    error: LawError


class Content(NamedTuple):
    """`lines` are what an export could only keep as text, such as variations."""

    entry: Entry
    turn: TurnCells | None
    comments: list[str]
    faults: list[Fault]
    lines: list[Statement]


def contents_of(entries: list[Entry], others: OtherColumns) -> Iterator[Content]:
    last_turn = max((place for place, entry in enumerate(entries) if entry.is_turn), default=-1)
    for place, entry in enumerate(entries):
        is_turn = _is_meant_as_turn(entry, others, turns_follow=place < last_turn)
        turn = _turn_cells(entry, others) if is_turn else None
        lines = _exported_lines(entry) if entry[UNREAD_COLUMN] else []
        yield Content(entry, turn, _comments(entry, turn, others), list(_faults(entry)), lines)


def _is_meant_as_turn(entry: Entry, others: OtherColumns, *, turns_follow: bool) -> bool:
    """A row with only a side, or only marks, is a turn that lacks its dice if turns follow it."""
    if entry.is_total or entry[UNREAD_COLUMN]:
        return False
    if entry.is_unused:
        return turns_follow and _names_side(entry, others)
    has_marks = entry["marks"] or entry["gives"]
    return entry.is_turn or bool(has_marks and (turns_follow or entry.number))


def _turn_cells(entry: Entry, others: OtherColumns) -> TurnCells:
    side, score = entry["side"], entry["score"]
    for column, cell in entry.others.items() if entry.is_turn else ():
        role = others.roles.get(column)
        if role == CROSS:
            side = column.tag
        elif role == "side":
            side = cell
        elif role == "score":
            score = score or cell
    if not side and fold(entry["turn"]) in others.sides:
        side = entry["turn"]  # `Tour` is also whose turn it is.
    return TurnCells(entry, side or entry.side, score)


def _names_side(entry: Entry, others: OtherColumns) -> bool:
    is_numbered_well = entry.number is not None or not entry["turn"]
    return fold(entry["side"]) in others.sides and is_numbered_well


def _comments(entry: Entry, turn: TurnCells | None, others: OtherColumns) -> list[str]:
    """Return all that an entry says which is neither a part of its turn nor a tag."""
    is_sum = not turn and not entry.is_unused and (entry["marks"] or entry["gives"])
    if entry.is_total or (is_sum and not entry[UNREAD_COLUMN]):
        return [entry.row.text]
    labels = [label for label in _stray_labels(entry, turn, others) if not ERROR.fullmatch(label)]
    return [*labels, *_other_comments(entry, others), *entry.comments]


def _stray_labels(entry: Entry, turn: TurnCells | None, others: OtherColumns) -> Iterator[str]:
    """Yield the words under the turn's number or its side that are neither."""
    used = turn.side if turn else ""
    if entry["turn"] not in ("", used) and entry.number is None:
        yield entry["turn"]
    is_side = fold(entry["side"]) in others.sides if turn else _names_side(entry, others)
    if entry["side"] not in ("", used) and not is_side:
        yield entry["side"]


def _other_comments(entry: Entry, others: OtherColumns) -> Iterator[str]:
    for column, cell in entry.others.items():
        role = others.roles.get(column)
        is_total = column.role != "comment" and _RUNNING_TOTAL.fullmatch(cell)
        if ERROR.fullmatch(cell) or (entry.is_unused and is_total):
            continue  # A form carries its running totals down the unused rows.
        is_used = role == "tag" or entry.is_turn or entry.is_unused
        if role in (None, "comment") or not is_used:
            yield cell if column.role == "comment" else f"{column.heading}: {cell}"


def _faults(entry: Entry) -> Iterator[Fault]:
    """Yield the cells beside a turn that cannot be read."""
    if (heading := entry.heading) and heading.in_doubt:
        cell = Cell(heading.first_cell, entry.row.text)
        yield Fault(cell, LawError("headings-again", cell=cell.address, recorded=cell.text))
    if entry.is_total:
        return
    if dice := _stray_dice(entry):
        yield Fault(dice, LawError("no-headings", cell=dice.address, recorded=dice.text))
    for cell in heading.errors if heading else _error_cells(entry):
        if error := spoilt(*cell):
            yield Fault(cell, error)


def _exported_lines(entry: Entry) -> list[Statement]:
    lines = ((entry.row.line, text) for text in entry.each(UNREAD_COLUMN)[0].split("\n"))
    return [each for each in statements(lines, is_excerpt=True) if each.kind is not Kind.BLANK]


def _stray_dice(entry: Entry) -> Cell | None:
    """Return a cell whose dice stand, with a play beside them, under no heading."""
    cells = [(column, cell) for column, cell in entry.others.items() if not column.heading]
    for (column, cell), (_, play) in pairwise(cells):
        if is_dice(cell) and MOVE.match(fold(play[:20])):
            return Cell(entry.row.address(column.place), f"{cell} {play}")
    return None


def _error_cells(entry: Entry) -> Iterator[Cell]:
    """Yield the cells with a spreadsheet's error, other than a turn's own.

    A form may well have its numbers and sides as formulas that were never computed.
    """
    labels = ("game", "turn") if entry.is_turn else ("turn", "side")
    for column, cell in entry.cells.items():
        is_label = column.role in labels and (cell != UNCOMPUTED or column.role == "game")
        if (is_label or column in entry.others) and ERROR.fullmatch(cell):
            yield Cell(entry.row.address(column.place), cell)
