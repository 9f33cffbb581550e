"""Read text into records. The reader says what the source says, and accounts for every line."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice

from engine.findings import NOTICE, Finding, LawError
from engine.laws.position import Position
from engine.laws.side import BLACK, WHITE, Side
from engine.laws.tuples import maker
from engine.limits import VARIATION_DEPTH, VARIATION_LINES
from engine.notation import words
from engine.notation.comments import comments_in, split_asides, write_comment
from engine.notation.decoding import NUL_SIGN, split_lines
from engine.notation.diagrams import start_of
from engine.notation.feed import Line
from engine.notation.folding import fold
from engine.notation.header import Header
from engine.notation.markers import marked_fault
from engine.notation.numbering import NUMBERINGS, OWN
from engine.notation.order import OrderOfPlay
from engine.notation.phrases import beside, read_play_or_phrase
from engine.notation.prose import Prose
from engine.notation.record import NO_CLAUSES, Record, Tag, Turn, Unreadable, Use
from engine.notation.shapes import CHESS, LONGEST_TURN, opens_with_throw
from engine.notation.splitting import Passage, passages
from engine.notation.statements import (
    COMMENT,
    PROSE,
    TAG,
    TURN,
    UNCLOSED,
    VARIATION,
    Statement,
    statements,
)
from engine.notation.tags import KNOWN_TAGS, split_tag_line, tag_name
from engine.notation.titles import short_names
from engine.notation.turns import (
    Parts,
    SideNames,
    read_clauses,
    read_head,
    read_plain_turn,
    side_named,
)

_make_turn = maker(Turn)
_A_TURN = Use.TURN
_USES_W = re.compile(
    rf"^w\b(?!\.? *[^\W\d])|^w {words.DICE}|^w b[eé][sz]|(?:[eé]cole|trous?) w\b", re.IGNORECASE
)
# A backgammon match file names the players above their columns: `Cloris : 0    Damon : 0`.
_OVER_COLUMN = r"([^:;|]{1,200}?)(?: ?: ?[0-9]++)?"
_TWO_COLUMNS = re.compile(rf"{_OVER_COLUMN}(?: {{3,}}+|[;|]){_OVER_COLUMN}")


def read_text(text: str) -> Iterator[Record]:
    """The games in a text, one at a time. Raises UnreadableFile if there is none."""
    return map(read_passage, passages(statements(enumerate(split_lines(text), 1))))


def read_as_one(lines: Iterable[Line]) -> Record:
    """Numbered lines that are known to be one game, such as a stored revision."""
    return read_passage(list(statements(lines)))


def read_passage(passage: Passage) -> Record:
    return _GameReader(passage).read()


class _GameReader:
    """Reads one game, keeping track of what later lines may leave out: numbers and sides.

    Each method that reads a statement returns what it made of it.
    """

    def __init__(self, passage: Passage, parent: "_GameReader | None" = None) -> None:
        self.passage, self.prose = passage, Prose(passage)
        self.header: Header = parent.header if parent else Header(passage)
        self.depth: int = parent.depth + 1 if parent else 0
        self.variations: dict[int, list[Record]] = defaultdict(list)
        self.entries: list[Turn | Unreadable] = []
        # By the number of entries above them. Those before the first turn are under 0.
        self.comments: dict[int, list[str]] = defaultdict(list)
        self.remarks: list[Finding] = []
        self.numbering = NUMBERINGS.get(self.header.value("Numbering"), OWN)
        self.number: int | None = None
        self.same_number = 0

    def read(self) -> Record:
        uses, entries, numbering = [], self.entries, self.numbering
        for place, statement in enumerate(self.passage):
            kind, line, text, number, body = statement
            # Nearly every line is a turn in step with the last, with nothing beside it.
            is_bare = kind == TURN and number and number - 1 == self.number and "{" not in text
            if (
                is_bare
                and text.isascii()
                and len(body) < LONGEST_TURN
                and (parts := read_plain_turn(body, numbering))
            ):
                side, dice, play, clauses = parts
                entries.append(_make_turn((number, side, dice, play, clauses, (), line, ())))
                uses.append(_A_TURN)
                self.number = number
                continue
            if NUL_SIGN in text:
                self.remarks.append(LawError("nul").at("syntax", line, number))
            if kind == TURN:
                uses.append(self.read_turn(line, text, number, body))
            else:
                uses.append(self.read_other(place, statement))
        opening = self.comments.pop(0, ())
        for index, variations in self.variations.items():
            if isinstance(replaced := self.entries[index], Turn):
                self.entries[index] = replaced._replace(variations=tuple(variations))
        for above, comments in self.comments.items():
            if isinstance(last := self.entries[above - 1], Turn):
                last = last._replace(comments=(*last.comments, *comments))
            else:
                last = last._replace(text="\n".join([last.text, *comments]))
            self.entries[above - 1] = last
        return Record(
            tuple(self.header.tags.values()),
            tuple(opening),
            tuple(self.entries),
            (*(() if self.depth else self.header.notices), *self.remarks),
            tuple(self.passage),
            tuple(uses),
        )

    def read_other(self, place: int, statement: Statement) -> Use:
        kind, line, text, number, _ = statement
        if kind == TAG and self.depth:
            return self.keep_unread(text, LawError("not-a-turn", recorded=text).at("syntax", line))
        if kind == TAG:
            if fault := self.header.faults.get(place):
                return self.keep_unread(text, fault.at("syntax", line))
            self.keep_comments([*self.header.aside[place], *comments_in(split_tag_line(text)[1])])
            return Use.TAG
        if kind == UNCLOSED:
            self.number = number or self.number
            return self.keep_unread(text, LawError("unclosed-comment").at("syntax", line, number))
        if kind == VARIATION:
            return self.read_variation(statement)
        if kind == PROSE:
            return self.read_prose(place, statement)
        self.keep_comments(comments_in(text))
        return Use.COMMENT if kind == COMMENT else Use.LAYOUT

    def read_variation(self, statement: Statement) -> Use:
        _, line, text, _, unclosed = statement
        if unclosed or not self.entries or self.depth == VARIATION_DEPTH:
            fault = LawError("unclosed-variation", depth=VARIATION_DEPTH, lines=VARIATION_LINES)
            return self.keep_unread(text, fault.at("syntax", line))
        if isinstance(replaced := self.entries[-1], Unreadable):
            self.comments[len(self.entries)].append(text.strip())
            return Use.VARIATION
        lines = enumerate(text.partition("(")[2].removesuffix(")").split("\n"), line)
        inner = _GameReader(list(statements(lines, frozenset(dict(self.side_names)))), self)
        inner.side_names, inner.order = self.side_names, OrderOfPlay(first=replaced.side)
        if (number := inner.passage[0][3]) != replaced.number:
            differs = LawError("variation-number", recorded=number, expected=replaced.number)
            inner.remarks.append(differs.at(NOTICE, line, number))
        self.variations[len(self.entries) - 1].append(inner.read())
        return Use.VARIATION

    def read_prose(self, place: int, statement: Statement) -> Use:
        _, line, text, number, body = statement
        closes = self.prose.closes(place)
        if closes and not self.depth and (result := words.RESULTS.get(fold(body))):
            self.header.add(Tag("Result", result, line), place)
            return self.read_other(place, (TAG, *statement[1:]))
        if fault := self.prose.fault(place, frozenset(dict(self.side_names))):
            return self.keep_unread(text, fault.at("syntax", line, number))
        name, colon, _ = body[:40].partition(":")
        is_bare_tag = colon and tag_name(name.strip()) in KNOWN_TAGS
        if is_bare_tag or closes:
            law = "bare-tag" if is_bare_tag else "closing-prose"
            self.remarks.append(LawError(law, recorded=text.strip()).at(NOTICE, line))
        self.keep_comments([text.strip()])
        return Use.COMMENT

    def keep_unread(self, text: str, finding: Finding) -> Use:
        self.entries.append(Unreadable(text.strip(), finding))
        return Use.FINDING

    def keep_comments(self, comments: Iterable[str]) -> None:
        above = 0 if self.number is None else len(self.entries)
        if above and isinstance(self.entries[-1], Unreadable):
            comments = map(write_comment, comments)
        self.comments[above] += comments

    def read_turn(self, line: int, text: str, number: int | None, body: str) -> Use:
        if number is None or number - 1 != self.number:
            number = self.number_out_of_step(line, number)
        self.number = number
        asides: tuple[str, ...] = ()
        try:
            if len(body) > LONGEST_TURN or not (parts := read_plain_turn(body, self.numbering)):
                parts, asides = self.read_with_asides(body)
        except LawError as error:
            return self.keep_unread(text, error.at("syntax", line, number))
        side, dice, play, clauses = parts
        comments = comments_in(text) + asides if "{" in text or not text.isascii() else asides
        self.entries.append(_make_turn((number, side, dice, play, clauses, comments, line, ())))
        return _A_TURN

    def number_out_of_step(self, line: int, number: int | None) -> int:
        if (previous := self.number) is None:
            return 1 if number is None else number
        if self.in_pairs and number in (None, previous) and self.same_number != previous:
            self.same_number = previous
            return previous
        if number is None:
            return previous + 1
        jump = LawError("turn-number", recorded=number, previous=previous)
        self.remarks.append(jump.at(NOTICE, line, number))
        return number

    @cached_property
    def in_pairs(self) -> bool:
        """Whether one number serves for a turn of each side, as in chess."""
        numbers = list(islice((s[3] for s in self.passage if s[0] == TURN), 5))
        return any(
            one is not None and other in (None, one) and after == one + 1
            for one, other, after in zip(numbers[:2], numbers[1:], numbers[2:], strict=False)
        )

    def read_with_asides(self, body: str) -> tuple[Parts, tuple[str, ...]]:
        """Words are taken as a remark only when they cannot be read as part of the turn."""
        if fault := marked_fault(body):
            raise fault
        try:
            return self.read_parts(body), ()
        except LawError:
            if CHESS.match(body):
                raise LawError("chess", recorded=body) from None
            bare, asides = split_asides(body)
            names = frozenset(dict(self.side_names))
            if bare == body or any(opens_with_throw(aside, names) for aside in asides):
                raise
            side, dice, play, clauses = self.read_parts(bare)
            return (side, dice, beside(play, asides), clauses), asides

    def read_parts(self, body: str) -> Parts:
        """Read a turn whose meaning may depend on the tags or on the turns before it."""
        if len(body) > LONGEST_TURN:
            raise LawError("turn-too-long", limit=LONGEST_TURN)
        side = self.order.next_thrower(self.entries)
        head, _, tail = body.partition(";")
        try:
            word, dice, play, judgement, more = read_head(head)
            side = side_named(word, self.side_names) if word else side
        except LawError:
            # A player's name may hold anything, figures and semicolons included.
            if not (named := self.after_name(body)):
                raise
            side, (head, _, tail) = named[0], named[1].partition(";")
            word, dice, play, judgement, more = read_head(head)
            if word:
                raise
        clauses = read_clauses(f"{more};{tail}", self.side_names) if tail or more else NO_CLAUSES
        if judgement:
            clauses = clauses._replace(judgement=judgement)
        return side, dice, read_play_or_phrase(play, head, self.numbering, side), clauses

    @cached_property
    def order(self) -> OrderOfPlay:
        tags, start, first = Record(tuple(self.header.tags.values())), Position(), None
        with suppress(LawError):  # The referee reports these.
            start = start_of(tags)[0] or start
            if thrower := tags.book_tag("Thrower"):
                first = side_named(fold(thrower), self.side_names)
        return OrderOfPlay(start, first or self.first_column())

    def first_column(self) -> Side:
        """The side that throws first, if the turns stand in two columns under the players."""
        left = None
        for kind, _, text, _, _ in self.passage:
            if kind == TURN:
                left_is_empty = re.match(r" *+[0-9]++[.)] {12}", text)
                return WHITE if left is None else left.other if left_is_empty else left
            if kind == PROSE and (match := _TWO_COLUMNS.fullmatch(text.strip().expandtabs())):
                with suppress(LawError):
                    one, other = (
                        side_named(fold(name), self.side_names) for name in match.groups()
                    )
                    left = one if one is not other else left
        return WHITE

    @cached_property
    def side_names(self) -> SideNames:
        """The words that name a side in this game alone: the players' names, and `B` beside `W`."""
        called = {side: short_names(self.header.value(side.title())) for side in Side}
        names = {
            name: side
            for side in Side
            for name in called[side] - called[side.other] - words.SIDES.keys()
        }
        # A whole name is its bearer's, even if it is part of the other's.
        whole = {fold(self.header.value(side.title())): side for side in Side}
        if len(whole) == 2:
            names |= {
                n: side for n, side in whole.items() if n in called[side] - words.SIDES.keys()
            }
        if any(_USES_W.search(body) for kind, _, _, _, body in self.passage if kind == TURN):
            names["b"] = BLACK
        return tuple(sorted(names.items(), key=lambda pair: (-len(pair[0]), pair[0])))

    def after_name(self, body: str) -> tuple[Side, str] | None:
        folded = fold(body)
        for name, side in self.side_names:
            if folded.startswith((f"{name} ", f"{name}:")):
                return side, folded[len(name) :]
        return None
