"""Read the statements of one game into a record, and account for every one of them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice

from engine.files.text import NUL_SIGN, split_lines
from engine.findings import NOTICE, LawError
from engine.importing.builder import GameBuilder, order_of_play, side_names
from engine.importing.header import FoundTag, Header
from engine.importing.patterns import RESULTS
from engine.importing.remarks import blanked, comments_in
from engine.importing.tags import read_tag_line, tag_name
from engine.importing.text.cell_lines import cell_fault
from engine.importing.text.lines import Line
from engine.importing.text.prose import Prose
from engine.importing.text.shapes import CHESS
from engine.importing.text.splitting import Passage, passages
from engine.importing.text.statements import TURNS_LOOKED_AT, Kind, Statement, statements
from engine.importing.turns import Parts, TurnReader
from engine.laws.side import WHITE, Side
from engine.laws.tuples import maker
from engine.limits import VARIATION_DEPTH, VARIATION_LINES
from engine.notation import grammar
from engine.notation.folding import fold
from engine.notation.order import OrderOfPlay
from engine.notation.record import Piece, Record, Tag, Turn, Use
from engine.notation.tags import KNOWN_TAGS

# A backgammon match file names the players above their columns: `Cloris : 0    Damon : 0`.
_OVER_COLUMN = r"([^:;|]{1,200}?)(?: ?: ?[0-9]++)?"
_TWO_COLUMNS = re.compile(rf"{_OVER_COLUMN}(?: {{3,}}+|[;|]){_OVER_COLUMN}")
_EMPTY_LEFT_COLUMN = re.compile(r" *+[0-9]++[.)] {12}")
_make_piece = maker(Piece)


def read_text(text: str) -> Iterator[Record]:
    """Yield the games of a text. Raises UnreadableFile if there is none."""
    return map(read_passage, passages(statements(enumerate(split_lines(text), 1))))


def read_as_one(lines: Iterable[Line], date_order: str = "") -> Record:
    """Return the record of numbered lines that are known to be one game."""
    return read_passage(list(statements(lines)), date_order)


def read_passage(passage: Passage, date_order: str = "") -> Record:
    header = Header(_found_tags(passage), date_order)
    typed = (statement.body for statement in passage if statement.kind is Kind.TURN)
    reader = StatementReader(Game(header, typed, passage), _builder_for(passage), Prose(passage))
    source = reader.read_all(passage)
    return reader.builder.record(header)._replace(source=source)


def _found_tags(passage: Passage) -> Iterator[FoundTag]:
    """Tags above a blank line are a title block to those below it, until the turns begin."""
    title_ends, in_play = -1, False
    for place, statement in enumerate(passage):
        if statement.kind is Kind.TURN:
            title_ends, in_play = -1, True
        elif statement.kind is Kind.BLANK and not in_play:
            title_ends = place
        elif statement.kind is Kind.TAG:
            for name, value in statement.tags:
                yield FoundTag(Tag(name, value, statement.line), place, title_ends)


def _builder_for(passage: Passage, first_number: int = 1) -> GameBuilder:
    numbers = (statement.number for statement in passage if statement.kind is Kind.TURN)
    return GameBuilder(list(islice(numbers, TURNS_LOOKED_AT)), first_number)


class Game:
    """What all the turns of a game depend on. A canonical game needs only its numbering."""

    def __init__(
        self, header: Header, typed: Iterable[str], passage: Sequence[Statement] = ()
    ) -> None:
        """`typed` gives the turns as they were typed, to show what the game calls its sides."""
        self.header, self.numbering = header, header.numbering
        self._typed, self._passage = typed, passage

    @cached_property
    def turns(self) -> TurnReader:
        return TurnReader(self.numbering, side_names(self.header, list(self._typed)))

    @cached_property
    def order(self) -> OrderOfPlay:
        return order_of_play(self.header, self.turns.sides, self._first_column())

    def _first_column(self) -> Side:
        """Return who throws first, if the turns stand in two columns under the players' names."""
        left = None
        for statement in self._passage:
            if statement.kind is Kind.TURN and left:
                return left.other if _EMPTY_LEFT_COLUMN.match(statement.text) else left
            if statement.kind is Kind.TURN:
                break
            names = _TWO_COLUMNS.fullmatch(statement.text.strip().expandtabs())
            if statement.kind is Kind.PROSE and names:
                one, other = (self.turns.sides.find(fold(name)) for name in names.groups())
                left = one if one and other is one.other else left
        return WHITE


class StatementReader:
    """Adds statements to a game or a variation. Each method returns what it made of one.

    Without `prose` to judge it, any line of prose is a finding.
    """

    def __init__(
        self, game: Game, builder: GameBuilder, prose: Prose | None = None, depth: int = 0
    ) -> None:
        self.game, self.builder, self.prose, self.depth = game, builder, prose, depth
        # A variation has an order of play of its own.
        self.order: OrderOfPlay | None = None

    def read_all(self, passage: Passage, first_place: int = 0) -> tuple[Piece, ...]:
        pieces: list[Piece] = []
        for place, statement in enumerate(passage, first_place):
            if statement.kind is Kind.RUN_OF_TURNS:
                pieces += self._read_run(statement.lines)
            else:
                pieces.append(Piece(self._read(statement, place), statement.line, statement.text))
        return tuple(pieces)

    def _read_run(self, run: Sequence[Line]) -> list[Piece]:
        builder, numbering = self.builder, self.game.numbering
        try:
            turns = grammar.read_plain_turns(run, numbering)
        except LawError:  # One of them is not canonical, so each is read by itself.
            names = self.game.turns.sides.names
            return [piece for line in run for piece in self.read_all([*statements([line], names)])]
        builder.entries += turns
        builder.number, as_turn = turns[-1].number, Use.TURN
        return [_make_piece((as_turn, line, text)) for line, text in run]

    def _read(self, statement: Statement, place: int) -> Use:
        if NUL_SIGN in statement.text:
            finding = LawError("nul").at("syntax", statement.line, statement.number)
            self.builder.remarks.append(finding)
        match statement.kind:
            case Kind.TURN:
                return self._read_turn(statement)
            case Kind.TAG:
                return self._read_tag(statement, place)
            case Kind.PROSE:
                return self._read_prose(statement, place)
            case Kind.VARIATION | Kind.UNCLOSED_VARIATION:
                return self._read_variation(statement)
            case Kind.UNCLOSED_COMMENT:
                self.builder.number = statement.number or self.builder.number
                return self._refuse(statement, LawError("unclosed-comment"), statement.number)
        self.builder.add_comments(comments_in(statement.text))
        return Use.COMMENT if statement.kind is Kind.COMMENT else Use.LAYOUT

    def _refuse(self, statement: Statement, error: LawError, number: int | None = None) -> Use:
        self.builder.add_unread(statement.text, error.at("syntax", statement.line, number))
        return Use.FINDING

    def _read_turn(self, statement: Statement) -> Use:
        builder, line = self.builder, statement.line
        number = builder.next_number(statement.number, line)
        if statement.canonical:
            with suppress(LawError):  # It may only look canonical.
                builder.entries += grammar.read_plain_turns(
                    [(line, statement.text)], self.game.numbering
                )
                return Use.TURN
        try:
            parts = self._read_parts(statement.body)
        except LawError as error:
            return self._refuse(statement, error, number)
        builder.add_turn(number, parts, comments_in(statement.text), line)
        return Use.TURN

    def _read_parts(self, text: str) -> Parts:
        if fault := cell_fault(text):
            raise fault
        thrower = (self.order or self.game.order).next_thrower(self.builder.entries)
        try:
            return self.game.turns.read_line(text, thrower)
        except LawError:
            if CHESS.match(text):
                raise LawError("chess", recorded=text) from None
            raise

    def _read_tag(self, statement: Statement, place: int) -> Use:
        if self.depth:
            return self._refuse(statement, LawError("not-a-turn", recorded=statement.text))
        if statement.kind is Kind.TAG and not statement.tags:
            return self._refuse(statement, LawError("tag-form", recorded=statement.text.strip()))
        if fault := self.game.header.faults.get(place):
            return self._refuse(statement, fault)
        self.builder.add_comments(self.game.header.comments.get(place, ()))
        self.builder.add_comments(comments_in(read_tag_line(statement.text).comments))
        return Use.TAG

    def _read_prose(self, statement: Statement, place: int) -> Use:
        text, is_closing = statement.text.strip(), self.prose and self.prose.is_closing(place)
        if is_closing and not self.depth and (result := RESULTS.get(fold(statement.body))):
            self.game.header.add(Tag("Result", result, statement.line), place)
            return self._read_tag(statement, place)
        if fault := cell_fault(statement.body):
            return self._refuse(statement, fault, statement.number)
        if not self.prose or self.prose.may_be_turn(place, self.game.turns.sides.names):
            return self._refuse(statement, LawError("not-a-turn", recorded=text), statement.number)
        if law := _notice_on_prose(statement, bool(is_closing)):
            self.builder.remarks.append(LawError(law, recorded=text).at(NOTICE, statement.line))
        self.builder.add_comments([text])
        return Use.COMMENT

    def _read_variation(self, statement: Statement) -> Use:
        entries = self.builder.entries
        if statement.kind is not Kind.VARIATION or not entries or self.depth == VARIATION_DEPTH:
            limits = {"depth": VARIATION_DEPTH, "lines": VARIATION_LINES}
            return self._refuse(statement, LawError("unclosed-variation", **limits))
        if not isinstance(replaced := entries[-1], Turn):
            self.builder.add_to_unread(statement.text)
            return Use.VARIATION
        if not (variation := self._variation(statement, replaced)):
            error = LawError("not-a-variation", recorded=statement.text.strip())
            return self._refuse(statement, error)
        self.builder.add_variation(variation)
        return Use.VARIATION

    def _variation(self, statement: Statement, replaced: Turn) -> Record | None:
        """Return what stands in the brackets, or None if it cannot replace the turn above."""
        inside = statement.text.partition("(")[2].removesuffix(")")
        # A comment before the first turn introduces the variation, even on that turn's line.
        opening = inside[: len(inside) - len(blanked(inside).lstrip())]
        lines = chain(
            enumerate(opening.split("\n"), statement.line),
            enumerate(inside[len(opening) :].split("\n"), statement.line + opening.count("\n")),
        )
        passage = list(statements(lines, self.game.turns.sides.names))
        first = next((each for each in passage if each.is_turn), None)
        builder = _builder_for(passage, replaced.number)
        if first and first.number not in (None, replaced.number):
            differs = LawError("variation-number", recorded=first.number, expected=replaced.number)
            builder.remarks.append(differs.at(NOTICE, first.line, first.number))
        reader = StatementReader(self.game, builder, Prose(passage), self.depth + 1)
        reader.order = OrderOfPlay(first=replaced.side)
        reader.read_all(passage)
        variation = builder.record()
        # With no number, a turn of the other side is more likely the game's next turn.
        sides = [turn.side for turn in variation.turns[:1]]
        if not first or (first.number is None and sides != [replaced.side]):
            return None
        return variation


def _notice_on_prose(statement: Statement, is_closing: bool) -> str:
    """Return the notice for a line that is kept as a comment, but may be meant as more."""
    label, colon, _ = statement.body[:40].partition(":")
    if colon and tag_name(label.strip()) in KNOWN_TAGS:
        return "bare-tag"
    if is_closing:
        return "closing-prose"
    return "opening-prose" if statement.doubtful else ""
