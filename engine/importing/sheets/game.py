"""Build the record of one game from its entries on a score sheet."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from engine.files.cells import Row
from engine.files.text import NUL_SIGN
from engine.findings import Finding, LawError
from engine.importing.builder import GameBuilder
from engine.importing.header import FoundTag, Header
from engine.importing.remarks import comments_in
from engine.importing.sheets.columns import PLAYED_ROLES
from engine.importing.sheets.contents import Content, contents_of
from engine.importing.sheets.dates import SheetDates
from engine.importing.sheets.entries import Entry, Heading, row_piece
from engine.importing.sheets.other_columns import OtherColumns, wrongly_guessed
from engine.importing.sheets.outcomes import settle_outcome
from engine.importing.sheets.turn_cells import TurnCells
from engine.importing.starts import MOST_REPLAYED, replays
from engine.importing.text.game import Game, StatementReader
from engine.importing.text.statements import TURNS_LOOKED_AT
from engine.importing.turns import Parts
from engine.notation.comments import write_comment
from engine.notation.record import Piece, Record, Tag, Turn, Use
from engine.notation.tags import on_one_line, write_tag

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
        entries = _as_this_game_has_them(entries, known)
        self.others = OtherColumns([entry for entry in entries if not entry.heading], known)
        self._contents = list(contents_of(entries, self.others))
        turns = [content.turn for content in self._contents if content.turn]
        self._builder = GameBuilder([turn.entry.number for turn in turns[:TURNS_LOOKED_AT]])
        self._header = Header(self._found_tags([*self._column_tags(), *above], inherited, dates))
        self._game = Game(self._header, (text for turn in turns for text in _naming_sides(turn)))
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
        line = self._contents[0].entry.row.line
        # The Final tag acts only beside a Kind.
        values = {"Kind": "game"} | outcome.tags if "Final" in outcome.tags else outcome.tags
        return [Tag(n, value, tags[n].line if n in tags else line) for n, value in values.items()]

    def _found_tags(
        self, own: list[Tag], inherited: Mapping[str, Tag], dates: SheetDates | None
    ) -> Iterator[FoundTag]:
        given = {tag.name for tag in own}
        head = [*own, *(tag for tag in inherited.values() if tag.name not in given)]
        found = [FoundTag(tag, _HEAD) for tag in head]
        for place, (entry, _, _, _, lines) in enumerate(self._contents):
            typed = (Tag(*tag, entry.row.line) for line in lines for tag in line.tags)
            found += (FoundTag(tag, place) for tag in (*entry.foot, *typed))
        for tag, place, _ in found:
            tag = tag._replace(value=on_one_line(tag.value))
            if dates:
                tag, notices = dates.settled(tag)
                self._builder.remarks += notices
            yield FoundTag(tag, place)

    def _read(self) -> Record:
        self._add_tag_remarks(_HEAD, self._contents[0].entry)
        for place, content in enumerate(self._contents):
            entry = content.entry
            for row in (*(entry.heading.above if entry.heading else ()), entry.row):
                if NUL_SIGN in row.text:
                    self._builder.remarks.append(LawError("nul").at("syntax", row.line))
            for cell, error in content.faults:
                self._refuse(
                    entry, f"{cell.address}: {cell.text}", error.at("syntax", entry.row.line)
                )
            if content.turn:
                self._add_turn(content.turn, content.comments)
            else:
                self._add_other(content, place)
        record = self._builder.record(self._header)
        return record._replace(source=tuple(self._source), from_sheet=True)

    def _add_other(self, content: Content, place: int) -> None:
        entry, comments = content.entry, content.comments
        for piece in StatementReader(self._game, self._builder).read_all(content.lines, place):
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


def _naming_sides(turn: TurnCells) -> list[str]:
    """Return the cells of a turn in which a side may be named."""
    return [turn.side, turn.entry["throw"], *turn.entry["play"].split(";")[1:]]
