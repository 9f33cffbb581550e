"""Build the record of one game from its entries on a score sheet."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice, pairwise

from engine.files.cells import ERROR, UNCOMPUTED, Row
from engine.files.text import NUL_SIGN
from engine.findings import Finding, LawError
from engine.importing.builder import GameBuilder
from engine.importing.header import FoundTag, Header
from engine.importing.remarks import comments_in
from engine.importing.sheets.columns import PLAYED_ROLES, UNREAD_COLUMN
from engine.importing.sheets.date_cells import spoilt
from engine.importing.sheets.dates import SheetDates
from engine.importing.sheets.entries import Cell, Entry, Heading, row_piece
from engine.importing.sheets.headings import is_dice
from engine.importing.sheets.layout import MOVE
from engine.importing.sheets.other_columns import CROSS, OtherColumns, wrongly_guessed
from engine.importing.sheets.outcomes import settle_outcome
from engine.importing.sheets.turn_cells import TurnCells
from engine.importing.starts import MOST_REPLAYED, replays
from engine.importing.text.game import Game, StatementReader
from engine.importing.text.statements import TURNS_LOOKED_AT, Kind, Statement, statements
from engine.importing.turns import Parts
from engine.notation.comments import write_comment
from engine.notation.folding import fold
from engine.notation.record import Piece, Record, Tag, Turn, Use
from engine.notation.tags import on_one_line, write_tag

_RUNNING_TOTAL = re.compile(r"[0-9][0-9 /.,b-]*+")
# The place of the tags that stand in columns or above the headings.
_HEAD = -1
_OUTCOME_ROLES = ("winner", "loser", "white-trous", "black-trous", "final")


class SheetGame:
    """`inherited` are the tags that the game has unless it gives its own.

    Without `dates`, the game is only tried, and its dates stay as they were typed.
    """

    def __init__(
        self, entries: list[Entry], inherited: Mapping[str, Tag], dates: SheetDates | None = None
    ) -> None:
        above = [tag for entry in entries if entry.heading for tag in entry.heading.tags.values()]
        known = {**inherited, **{tag.name: tag for tag in above}}
        self._entries = entries = _as_this_game_has_them(entries, known)
        self.others = OtherColumns([entry for entry in entries if not entry.heading], known)
        self._last_turn = max((n for n, entry in enumerate(entries) if entry.is_turn), default=-1)
        self._turns = {
            place: cells
            for place, entry in enumerate(entries)
            if (cells := self._cells(entry, place))
        }
        self._lines = {
            place: _exported_lines(entry)
            for place, entry in enumerate(entries)
            if entry[UNREAD_COLUMN]
        }
        self._builder = GameBuilder(
            [cells.entry.number for cells in islice(self._turns.values(), TURNS_LOOKED_AT)]
        )
        self._header = Header(self._found_tags([*self._column_tags(), *above], inherited, dates))
        typed = [text for each in self._turns.values() for text in _naming_sides(each)]
        self._game = Game(self._header, typed)
        self._text_reader = StatementReader(self._game, self._builder)
        self._replayed = 0
        self._source: list[Piece] = []
        self.record = self._read()

    def _column_tags(self) -> list[Tag]:
        """The columns that the user calls the winner, the loser or the trous give the outcome."""
        tags = self.others.tags
        if not any(column.role in _OUTCOME_ROLES for column in self.others.roles):
            return list(tags.values())
        outcome = settle_outcome({tag.name: tag.value for tag in tags.values()})
        self._builder.add_comments(outcome.comments)
        line = self._entries[0].row.line
        # The Final tag acts only beside a Kind.
        values = {"Kind": "game"} | outcome.tags if "Final" in outcome.tags else outcome.tags
        return [Tag(n, value, tags[n].line if n in tags else line) for n, value in values.items()]

    def _found_tags(
        self, own: list[Tag], inherited: Mapping[str, Tag], dates: SheetDates | None
    ) -> Iterator[FoundTag]:
        given = {tag.name for tag in own}
        head = [*own, *(tag for tag in inherited.values() if tag.name not in given)]
        found = [FoundTag(tag, _HEAD) for tag in head]
        for place, entry in enumerate(self._entries):
            lines = self._lines.get(place, ())
            typed = (Tag(*tag, entry.row.line) for line in lines for tag in line.tags)
            found += (FoundTag(tag, place) for tag in (*entry.foot, *typed))
        for tag, place, _ in found:
            tag = tag._replace(value=on_one_line(tag.value))
            if dates:
                tag, notices = dates.settled(tag)
                self._builder.remarks += notices
            yield FoundTag(tag, place)

    def _cells(self, entry: Entry, place: int) -> TurnCells | None:
        """Return the turn that an entry holds, or should hold since turns follow it."""
        if entry.is_total or entry[UNREAD_COLUMN]:
            return None
        in_play = place < self._last_turn
        if entry.is_unused:
            is_meant = in_play and self._names_side(entry)
        else:
            has_marks = entry["marks"] or entry["gives"]
            is_meant = entry.is_turn or bool(has_marks and (in_play or entry.number))
        if not is_meant:
            return None
        by_role = {self.others.roles.get(column): column for column in entry.others}
        found = {role: entry.others[column] for role, column in by_role.items() if entry.is_turn}
        side = by_role[CROSS].tag if CROSS in found else found.get("side") or entry["side"]
        if not side and fold(entry["turn"]) in self.others.sides:
            side = entry["turn"]  # `Tour` is also whose turn it is.
        return TurnCells(entry, side or entry.side, entry["score"] or found.get("score", ""))

    def _names_side(self, entry: Entry) -> bool:
        is_numbered_well = entry.number is not None or not entry["turn"]
        return fold(entry["side"]) in self.others.sides and is_numbered_well

    def _read(self) -> Record:
        self._add_tag_remarks(_HEAD, self._entries[0])
        for place, entry in enumerate(self._entries):
            line = entry.row.line
            for row in (*(entry.heading.above if entry.heading else ()), entry.row):
                if NUL_SIGN in row.text:
                    self._builder.remarks.append(LawError("nul").at("syntax", row.line))
            for cell, fault in self._faults(entry):
                self._refuse(entry, f"{cell.address}: {cell.text}", fault.at("syntax", line))
            self._add(entry, place)
        record = self._builder.record(self._header)
        return record._replace(source=tuple(self._source), from_sheet=True)

    def _add(self, entry: Entry, place: int) -> None:
        cells = self._turns.get(place)
        comments = self._comments(entry, cells)
        if cells:
            self._add_turn(cells, comments)
            return
        for piece in self._text_reader.read_all(self._lines.get(place, []), place):
            self._note(piece.use, entry)
        if entry.foot:
            self._add_tag_remarks(place, entry)
        self._builder.add_comments(comments)
        if entry.heading:
            self._note_heading(entry.heading, entry.row)
        else:
            self._note(Use.TAG if entry.foot else Use.COMMENT if comments else Use.LAYOUT, entry)

    def _note_heading(self, heading: Heading, row: Row) -> None:
        tagged = {tag.line for tag in heading.tags.values()}
        for each in heading.above:
            if each.cells:
                self._source.append(
                    row_piece(Use.TAG if each.line in tagged else Use.COMMENT, each)
                )
        self._source.append(row_piece(Use.LAYOUT, row))

    def _add_tag_remarks(self, place: int, entry: Entry) -> None:
        """Keep what became of a tag that is given twice."""
        self._builder.add_comments(self._header.comments.get(place, ()))
        if fault := self._header.faults.get(place):
            text = write_tag(fault.facts["tag"], fault.facts["recorded"])
            self._refuse(entry, text, fault.at("syntax", entry.row.line))

    def _add_turn(self, cells: TurnCells, comments: list[str]) -> None:
        builder, entry = self._builder, cells.entry
        line, number = entry.row.line, builder.next_number(entry.number, entry.row.line)

        def is_lawful(parts: Parts) -> bool:
            if self._replayed > MOST_REPLAYED:
                return True
            self._replayed += len(builder.entries)
            turn = Turn(number, parts.side, parts.dice, parts.play, parts.clauses)
            return replays(Record(tuple(self._header.tags.values()), (), (*builder.entries, turn)))

        thrower = self._game.order.next_thrower(builder.entries)
        try:
            parts = cells.read(self._game.turns, thrower, is_lawful)
        except LawError as error:
            kept = " ".join([cells.as_line(number, thrower), *map(write_comment, comments)])
            self._refuse(entry, kept, error.at("syntax", line, number))
            return
        beside = comments_in(" ".join([cells.side, entry["play"], entry["throw"], *cells.clauses]))
        builder.add_turn(number, parts, [*beside, *comments], line)
        self._note(Use.TURN, entry)

    def _refuse(self, entry: Entry, text: str, finding: Finding) -> None:
        self._builder.add_unread(text, finding)
        self._note(Use.FINDING, entry)

    def _note(self, use: Use, entry: Entry) -> None:
        self._source.append(row_piece(use, entry.row))

    def _faults(self, entry: Entry) -> Iterator[tuple[Cell, LawError]]:
        """Yield the cells beside a turn that cannot be read, each with its fault."""
        if (heading := entry.heading) and heading.in_doubt:
            cell = Cell(heading.first_cell, entry.row.text)
            yield cell, LawError("headings-again", cell=cell.address, recorded=cell.text)
        if entry.is_total:
            return
        if cell_of_dice := _stray_dice(entry):
            address, dice = cell_of_dice
            yield cell_of_dice, LawError("no-headings", cell=address, recorded=dice)
        for cell in heading.errors if heading else _error_cells(entry):
            if fault := spoilt(*cell):
                yield cell, fault

    def _comments(self, entry: Entry, turn: TurnCells | None) -> list[str]:
        """Return all that an entry says which is neither a part of its turn nor a tag."""
        is_sum = not turn and not entry.is_unused and (entry["marks"] or entry["gives"])
        if entry.is_total or (is_sum and not entry[UNREAD_COLUMN]):
            return [entry.row.text]
        comments = []
        if entry["turn"] and entry.number is None and not (turn and turn.side == entry["turn"]):
            comments.append(entry["turn"])
        is_told = turn and turn.side == entry["side"]
        is_repeated = fold(entry["side"]) in self.others.sides if turn else self._names_side(entry)
        if entry["side"] and not is_told and not is_repeated:
            comments.append(entry["side"])
        comments = [comment for comment in comments if not ERROR.fullmatch(comment)]
        return [*comments, *self._other_comments(entry), *entry.comments]

    def _other_comments(self, entry: Entry) -> Iterator[str]:
        for column, cell in entry.others.items():
            role = self.others.roles.get(column)
            is_total = column.role != "comment" and _RUNNING_TOTAL.fullmatch(cell)
            if ERROR.fullmatch(cell) or (entry.is_unused and is_total):
                continue  # A form carries its running totals down the unused rows.
            is_used = role == "tag" or entry.is_turn or entry.is_unused
            if role in (None, "comment") or not is_used:
                yield cell if column.role == "comment" else f"{column.heading}: {cell}"


def _as_this_game_has_them(entries: list[Entry], tags: Mapping[str, Tag]) -> list[Entry]:
    """Return the entries with what only a whole game can tell.

    A cell that is merged down from the game above is this game's too. A column whose role was
    guessed wrongly loses it.
    """
    entries = entries.copy()
    first = next((n for n, entry in enumerate(entries) if entry.is_turn), None)
    if first is not None and (entry := entries[first]).merged:
        merged = {c: cell for c, cell in entry.merged.items() if not c.role or c.is_tag}
        entries[first] = replace(entry, cells=dict(sorted((merged | entry.cells).items())))
    turns = [entry for entry in entries if any(entry[role] for role in PLAYED_ROLES)]
    wrong = wrongly_guessed([entry for entry in turns if entry.is_turn], tags)
    return [entry.without_roles(wrong) for entry in entries] if wrong else entries


def _exported_lines(entry: Entry) -> list[Statement]:
    """Return the statements that an export could only keep as text, such as variations."""
    lines = ((entry.row.line, text) for text in entry.each(UNREAD_COLUMN)[0].split("\n"))
    return [each for each in statements(lines, is_excerpt=True) if each.kind is not Kind.BLANK]


def _naming_sides(turn: TurnCells) -> list[str]:
    """Return the cells of a turn in which a side may be named."""
    return [turn.side, turn.entry["throw"], *turn.entry["play"].split(";")[1:]]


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
