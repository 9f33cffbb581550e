"""From the rows under one set of headings to their entries, in the order of play."""

import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from engine import limits
from engine.files.cells import Row
from engine.findings import UnreadableFile
from engine.importing import patterns
from engine.importing.sheets.blocks import blocks_of
from engine.importing.sheets.columns import PLAYED_ROLES, UNREAD_COLUMN, Column
from engine.importing.sheets.entries import Entry
from engine.importing.sheets.headings import is_dice, role_named
from engine.importing.sheets.labels import Labels, labels_above
from engine.notation.folding import fold
from engine.notation.record import Tag
from engine.notation.tokens import TYPED_SIDES

MOVE = re.compile(rf"{patterns.POINT}{patterns.ARROW}\w+'?")


class Layout:
    """The blocks of columns under a row of headings, and the `sides` that they belong to.

    The last `rows_taken` of the rows above the headings turned out to be labels. `players` are
    the tags that those give, and `titles` are their other words.
    """

    def __init__(self, columns: list[Column], heading: Row, above: list[Row]) -> None:
        self.line = heading.line
        self.blocks = blocks_of(columns)
        if len(self.blocks) > limits.SHEET_BLOCKS:
            raise UnreadableFile("too-many-blocks", line=self.line, limit=limits.SHEET_BLOCKS)
        played = [[c for c in block if c.role in PLAYED_ROLES] for block in self.blocks]
        self.sides = [columns[0].side for columns in played]
        needs_labels = len(self.blocks) == 2 and not any(self.sides)
        self._take_labels(labels_above(self.blocks, above) if needs_labels else Labels())
        self.columns = sorted({column for block in self.blocks for column in block})
        self._headed = {column.place for column in self.columns}
        self._played = {c.place for c in self.columns if c.role in (*PLAYED_ROLES, UNREAD_COLUMN)}
        self._starts = [*(min(c.place for c in columns) for columns in played), sys.maxsize]
        self._places = [{column.place: column for column in block} for block in self.blocks]

    def _take_labels(self, found: Labels) -> None:
        """A heading that is merged down from the rows of labels stands in those rows alone."""
        self.sides = [label.side for label in found.labels] or self.sides
        self.rows_taken = found.rows_taken
        self.players = {side: Tag(side, name, self.line) for side, name in found.labels if name}
        self.titles: list[str] = []
        headed = {column.place for block in self.blocks for column in block}
        for place, text in found.rest:
            if place not in headed:
                role = role_named(text).removesuffix(" or play")
                self.blocks[0].append(Column(place, text, role))
            elif not role_named(text):
                self.titles.append(text)

    def holds_turn(self, row: Row) -> bool:
        cells = (cell for place, cell in row.cells.items() if place in self._played)
        return any(re.search("[0-9]", cell) or is_dice(cell) for cell in cells)

    def entries_down(self, rows: list[Row]) -> Iterator[Entry]:
        """Yield the entries of each block in turn."""
        for which in range(len(self.blocks)):
            yield from self._entries_of(which, rows)

    def entries(self, rows: list[Row]) -> Iterator[Entry]:
        """Yield the entries in the order of play, which runs across the blocks or down each."""
        blocks = [list(self._entries_of(which, rows)) for which in range(len(self.blocks))]
        if len(blocks) > 1 and self._reads_across(blocks):
            for entries in zip(*blocks, strict=True):
                yield from _across(*entries)
            return
        for block in blocks:
            if block is not blocks[0] and block and block[0].number == 1:
                block[0].after_gap = True
            yield from block

    def _reads_across(self, blocks: list[list[Entry]]) -> bool:
        """Return whether a row holds a turn of each side."""
        left, right = ([entry for entry in block if entry.is_turn][:2] for block in blocks[:2])
        has_number = [any(c.role == "turn" for c in block) for block in self.blocks]
        if any(self.sides) or has_number[0] > has_number[1] or not left or not right:
            return True
        first, beside, below = left[0], right[0], left[-1]
        if first.number and beside.number and beside.number != first.number:
            return beside.number < (below.number or 0)
        if first["side"]:
            return first["side"] == below["side"]
        raise UnreadableFile("blocks-unclear", line=self.line)

    def _entries_of(self, which: int, rows: list[Row]) -> Iterator[Entry]:
        columns, after_gap = self._places[which], False
        dice_place, end = self._starts[which : which + 2]
        first = dice_place if which else 0

        def is_mine(place: int) -> bool:
            return place in columns if place in self._headed else first <= place < end

        for row in rows:
            if not row.cells and not row.notes:
                after_gap = True
                continue
            cells = {
                columns.get(place) or _unheaded(place, row, columns, dice_place): cell
                for place, cell in row.cells.items()
                if is_mine(place)
            }
            yield Entry(
                row,
                cells,
                merged={columns[place]: v for place, v in row.merged.items() if place in columns},
                comments=[note for place, note in row.notes.items() if is_mine(place)],
                side=self.sides[which],
                after_gap=after_gap,
                dice_place=dice_place,
            )
            after_gap = False


def _across(first: Entry, *others: Entry) -> Iterator[Entry]:
    """Yield the used entries of one row. The first block's number serves for the others."""
    numbers = {column: cell for column, cell in first.cells.items() if column.role == "turn"}
    entries = [first]
    for entry in others:
        cells = numbers | entry.cells if entry.is_turn and not entry.each("turn") else entry.cells
        after_gap = entry.after_gap and not first.is_turn
        entries.append(replace(entry, cells=cells, after_gap=after_gap))
    yield from (entry for entry in entries if not entry.is_unused or entry.comments)


def _unheaded(place: int, row: Row, columns: dict[int, Column], dice_place: int) -> Column:
    """Return the column of a cell that has no heading.

    Numbers and sides need none, and a heading that is merged over two columns is in the first.
    """
    cell, roles = row.cells[place], {column.role for column in islice(columns.values(), 50)}
    if place < dice_place and "turn" not in roles and re.fullmatch(r"[0-9]{1,4}\.?", cell):
        return Column(place, role="turn")
    if place < dice_place and "side" not in roles and fold(cell[:20]) in TYPED_SIDES:
        return Column(place, role="side")
    role_before = columns[place - 1].role if place - 1 in columns else ""
    dice = (cell, row.cells.get(place - 1, ""))
    if role_before == "dice" and all(re.fullmatch("[1-6]", die) for die in dice):
        return Column(place, role="dice")
    if role_before == "play" and MOVE.fullmatch(fold(cell[:20])):
        return Column(place, role="play")
    return Column(place, role="comment")
