"""Read text into records. The reader says what the source says, and skips nothing."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from engine.findings import NOTICE, Finding, LawError
from engine.laws.position import Position
from engine.laws.side import BLACK, Side
from engine.laws.tuples import maker
from engine.notation import words
from engine.notation.dates import read_date
from engine.notation.decoding import NUL_SIGN, split_lines
from engine.notation.folding import fold
from engine.notation.numbering import NUMBERINGS, OWN
from engine.notation.order import OrderOfPlay
from engine.notation.record import NO_CLAUSES, Record, Tag, Turn, Unreadable
from engine.notation.splitting import Passage, passages
from engine.notation.statements import BRACED, COMMENT, PROSE, TAG, TURN, UNCLOSED, Line, statements
from engine.notation.tags import KNOWN_TAGS, canonical_value, read_tags, tag_name
from engine.notation.turns import (
    Parts,
    SideNames,
    read_clauses,
    read_head,
    read_plain_turn,
    read_play,
    side_named,
)

_make_turn = maker(Turn)
_USES_W = re.compile(
    rf"^\s*w\b(?!\.? *[^\W\d])|^\s*w {words.DICE}|^\s*w b[eé][sz]|(?:[eé]cole|trous?) w\b",
    re.IGNORECASE,
)


def read_lines(lines: Iterable[Line]) -> Iterator[Record]:
    """The games in numbered lines, one at a time. Raises UnreadableFile if there is none."""
    return map(read_passage, passages(statements(lines)))


def read_text(text: str) -> Iterator[Record]:
    return read_lines(enumerate(split_lines(text), 1))


def read_passage(passage: Passage) -> Record:
    return _GameReader(passage).read()


def comments_in(text: str) -> tuple[str, ...]:
    return tuple(re.sub(r"\\([\\{}])", r"\1", comment) for comment in BRACED.findall(text))


class _GameReader:
    """Reads one game, keeping track of what later lines may leave out: numbers and sides."""

    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self.tags: dict[str, Tag] = {}
        self.comments: list[str] = []
        self.entries: list[Turn | Unreadable] = []
        self.remarks: list[Finding] = []
        self.numbering = OWN
        self.names: SideNames | None = None
        self.number: int | None = None
        self.order = OrderOfPlay()

    def read(self) -> Record:
        for kind, line, text, number, body in self.passage:
            if NUL_SIGN in text:
                self.remarks.append(LawError("nul").at("syntax", line, number))
            if kind == TURN:
                self.read_turn(line, text, number, body)
            elif kind == TAG:
                self.read_tag_line(line, text)
            elif kind == COMMENT:
                self.add_comments(text)
            elif kind == UNCLOSED:
                self.keep_unread(text, LawError("unclosed-comment").at("syntax", line, number))
                self.number = number or self.number
            elif kind == PROSE and self.number is None:
                self.comments.append(text.strip())
                name, colon, _ = text.partition(":")
                if colon and tag_name(name.strip()) in KNOWN_TAGS:
                    self.remarks.append(
                        LawError("bare-tag", recorded=text.strip()).at(NOTICE, line)
                    )
            elif kind == PROSE:
                error = LawError("not-a-turn", recorded=text.strip())
                self.keep_unread(text, error.at("syntax", line, number))
        return Record(
            tuple(self.tags.values()),
            tuple(self.comments),
            tuple(self.entries),
            tuple(self.remarks),
            tuple(self.passage),
        )

    def keep_unread(self, text: str, finding: Finding) -> None:
        self.entries.append(Unreadable(text.strip(), finding))

    def add_comments(self, text: str) -> None:
        if self.number is None:
            self.comments += comments_in(text)
        elif isinstance(last := self.entries[-1], Turn):
            self.entries[-1] = last._replace(comments=last.comments + comments_in(text))
        else:
            self.entries[-1] = last._replace(text=f"{last.text}\n{text.strip()}")

    def read_tag_line(self, line: int, text: str) -> None:
        pairs = read_tags(text)
        if not pairs and text.rstrip().endswith("}"):
            end = text.rfind("]", 0, text.find("{")) + 1
            if not BRACED.sub("", text[end:]).strip() and (pairs := read_tags(text[:end])):
                self.comments += comments_in(text[end:])
        if not pairs or len(dict(pairs)) < len(pairs) or self.tags.keys() & dict(pairs):
            self.keep_unread(text, LawError("tag-form", recorded=text.strip()).at("syntax", line))
            return
        for name, typed in pairs:
            value = canonical_value(name, typed)
            self.tags[name] = Tag(name, value, line)
            if name == "Numbering":
                self.numbering = NUMBERINGS.get(value, OWN)
            elif name == "Date" and (doubt := read_date(value).doubt):
                self.remarks.append(doubt.at(NOTICE, line))
            elif name == "Position":
                with suppress(LawError):  # The referee reports it.
                    self.order = OrderOfPlay(Position.parse(value))

    def read_turn(self, line: int, text: str, number: int | None, body: str) -> None:
        previous = self.number
        if number is None:
            number = (previous or 0) + 1
        elif previous is not None and number != previous + 1:
            jump = LawError("turn-number", recorded=number, previous=previous)
            self.remarks.append(jump.at(NOTICE, line, number))
        self.number = number
        try:
            parts = read_plain_turn(body, self.numbering) or self.read_parts(body)
        except LawError as error:
            self.keep_unread(text, error.at("syntax", line, number))
            return
        side, dice, play, clauses = parts
        comments = comments_in(text) if "{" in text else ()
        self.entries.append(_make_turn((number, side, dice, play, clauses, comments, line)))

    def read_parts(self, body: str) -> Parts:
        """Read a turn whose meaning may depend on the tags or on the turns before it."""
        side = self.order.next_thrower(self.entries)
        head, _, tail = body.partition(";")
        try:
            word, dice, play, more = read_head(head)
            side = side_named(word, self.side_names()) if word else side
        except LawError:
            # A player's name may hold anything, figures and semicolons included.
            if not (named := self.after_name(body)):
                raise
            side, (head, _, tail) = named[0], named[1].partition(";")
            word, dice, play, more = read_head(head)
            if word:
                raise
        clauses = read_clauses(f"{more};{tail}", self.side_names()) if tail or more else NO_CLAUSES
        return side, dice, read_play(play, self.numbering, side), clauses

    def side_names(self) -> SideNames:
        """The words that name a side in this game alone: the players' names, and `B` beside `W`."""
        if self.names is None:
            called = {side: self.names_of(side) for side in Side}
            names = {
                name: side
                for side in Side
                for name in called[side] - called[side.other] - words.SIDES.keys()
            }
            if any(_USES_W.search(body) for kind, _, _, _, body in self.passage if kind == TURN):
                names["b"] = BLACK
            self.names = tuple(sorted(names.items(), key=lambda pair: -len(pair[0])))
        return self.names

    def names_of(self, side: Side) -> set[str]:
        name = fold(tag.value) if (tag := self.tags.get(side.title())) else ""
        return {name, name.strip(" :,.-"), name.partition(",")[0]} - {""}

    def after_name(self, body: str) -> tuple[Side, str] | None:
        folded = fold(body)
        for name, side in self.side_names():
            if folded.startswith((f"{name} ", f"{name}:")):
                return side, folded[len(name) :]
        return None
