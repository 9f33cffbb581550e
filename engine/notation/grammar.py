"""The strict grammar of the canonical form. docs/notation.md prints it.

Nothing is guessed here. What people really type is read by `engine.importing`.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import NamedTuple

from engine.findings import Finding, LawError
from engine.laws.board import OFF, TALON
from engine.laws.dice import Dice
from engine.laws.moves import Move, Moves, in_order
from engine.laws.score import Score
from engine.laws.side import Side
from engine.laws.tuples import maker
from engine.notation.comments import INSIDE_BRACES, read_comment
from engine.notation.numbering import NUMBERINGS, OWN, Numbering
from engine.notation.phrases import read_phrase
from engine.notation.record import NO_CLAUSES, Action, Clauses, Play, Record, Tag, Turn, Unreadable
from engine.notation.tags import INSIDE_QUOTES, read_tag_value
from engine.notation.tokens import ACTIONS, DICE, PARTIAL, SIDES

_SIDE = "(?:{})".format("|".join(SIDES))
_COUNT = "[0-9]{1,3}+"
_STANDING = f"{_COUNT}/{_COUNT}b?"
_POINT = "(?:[0-9]{1,2}+'?|[A-Y]'?|off)"
_MOVE = f"{_POINT}-{_POINT}(?:-{_POINT})?"
_MOVES_OR_ACTION = "|".join([f"{_MOVE}(?: {_MOVE}){{0,15}}", *map(re.escape, ACTIONS)])
_WORD = r"[^\s;!?(){}\[\]]++"
_CLAUSES = (
    f"(?:; marks {_COUNT})?(?:; gives {_COUNT})?"
    f"(?:; ecole {_SIDE} {_COUNT}){{0,2}}(?:; trous {_SIDE} {_COUNT}){{0,2}}"
    f"(?:; fausse-case)?(?:; score {_STANDING} {_STANDING})?"
)
_THROW = re.compile(
    rf"(?P<side>{_SIDE}) (?P<dice>[1-6]-[1-6]): "
    rf"(?:(?P<play>{_MOVES_OR_ACTION})|(?P<words>{_WORD}(?: {_WORD})*+(?:{re.escape(PARTIAL)})?))"
    rf"(?P<clauses>(?:(?<! \?)[!?]{{1,2}})?{_CLAUSES})"
)
# The one expression for a whole turn.
TURN = re.compile(rf"(?P<number>[0-9]{{1,7}}+)\. {_THROW.pattern}")

_TOKENS = {
    "turn": rf"{TURN.pattern}(?= *+(?:[{{()\n]|\Z))",
    "tag": rf'\[(?P<name>[^\s"\[\]]++) "(?P<value>{INSIDE_QUOTES})"\]',
    "comment": rf"\{{(?P<inside>{INSIDE_BRACES})\}}",
    "open": r"\(",
    "close": r"\)",
    "other": r"[^\n]++",
}
_TOKEN = re.compile(
    r"(?P<gap>[ \n]*+)(?:{})".format("|".join(f"(?P<{n}>{p})" for n, p in _TOKENS.items())),
    re.DOTALL,
)
# Lines that may each be a turn and nothing else, as most of a game's are.
_RUN = re.compile(r"(?P<gap>)(?P<run>(?:\n[0-9]{1,7}+\. [^\n{}()]++(?=\n)){2,}+)")

_make_turn = maker(Turn)


class Throw(NamedTuple):
    """What follows a turn's number."""

    side: Side
    dice: Dice
    play: Play
    clauses: Clauses


def plain_turn_number(line: str) -> int | None:
    """Return the number of a canonical turn that has moves and no comment, or else None."""
    match = TURN.fullmatch(line)
    return int(match["number"]) if match and match["play"] else None


def read_plain_turns(lines: Iterable[tuple[int, str]], numbering: Numbering) -> list[Turn]:
    """Return the turns on lines that each begin with a number and a full stop.

    Raises LawError unless every one is a canonical turn that has moves and no comment.
    """
    turns, read = [], _plain_reader(numbering)
    for line, text in lines:
        digits, _, throw = text.partition(". ")
        side, dice, play, clauses = read(throw)
        turns.append(_make_turn((int(digits), side, dice, play, clauses, (), line, ())))
    return turns


@cache
def _plain_reader(numbering: Numbering) -> Callable[[str], Throw]:
    """The same few thousand throws come back in every game, so each is read only once."""

    @lru_cache(maxsize=32_768)
    def read(text: str) -> Throw:
        if not (match := _THROW.fullmatch(text)) or not match["play"]:
            raise LawError("not-a-turn", recorded=text)
        return _throw(match, numbering)

    return read


def _throw(match: re.Match[str], numbering: Numbering) -> Throw:
    """Raises LawError if a part means nothing, as the dice `5-6` or the point `25` do."""
    side_word, dice, moves, words, clauses = match.group("side", "dice", "play", "words", "clauses")
    if dice not in DICE:
        raise LawError("not-dice", recorded=dice)
    side = SIDES[side_word]
    play = _play(moves, numbering, side) if moves else _words(words, numbering, side)
    return Throw(side, DICE[dice], play, _clauses(clauses) if clauses else NO_CLAUSES)


@lru_cache(maxsize=16_384)
def _play(text: str, numbering: Numbering, thrower: Side) -> Moves | Action:
    if text in ACTIONS:
        return ACTIONS[text]
    return in_order(tuple(_move(each, numbering, thrower) for each in text.split(" ")))


@lru_cache(maxsize=4_096)
def _move(text: str, numbering: Numbering, thrower: Side) -> Move:
    known, points = _points(numbering, thrower), list[int]()
    for label in text.split("-"):
        if label not in known or (known[label] == OFF and not points):
            raise LawError("no-such-point", recorded=label, numbering=numbering.name)
        points.append(known[label])
    return Move(points[0], points[-1], *points[1:-1])


@cache
def _points(numbering: Numbering, thrower: Side) -> dict[str, int]:
    return {numbering.label(point, thrower): point for point in range(TALON, OFF + 1)}


def _words(text: str, numbering: Numbering, thrower: Side) -> Play:
    phrase = read_phrase(text.removesuffix(PARTIAL), numbering, thrower)
    return replace(phrase, partial=text.endswith(PARTIAL))


@lru_cache(maxsize=8_192)
def _clauses(text: str) -> Clauses:
    judgement, *written = text.split("; ")
    values: dict[str, list[str]] = {}
    for clause in written:
        word, _, value = clause.partition(" ")
        values.setdefault(word, []).append(value)

    def by_side(word: str) -> tuple[tuple[Side, int], ...]:
        counts = {SIDES[side]: int(count) for side, count in map(str.split, values.get(word, ()))}
        if len(counts) < len(values.get(word, ())):
            raise LawError("repeated-clause", recorded=word)
        return tuple(counts.items())

    return Clauses(
        marks=int(values["marks"][0]) if "marks" in values else None,
        gives=int(values["gives"][0]) if "gives" in values else None,
        ecoles=by_side("ecole"),
        trous=by_side("trous"),
        fausse_case="fausse-case" in values,
        score=Score.parse(values["score"][0]) if "score" in values else None,
        judgement=judgement,
    )


@dataclass(frozen=True)
class Origin:
    """What a canonical text cannot say of the file that it was read from.

    `lines` gives the file's line for each line of the text. The other two go by the place of a
    character in the text: `unread` has the lines that could not be read, and `remarks` has the
    reader's remarks on the variation that opens there.
    """

    lines: list[int] = field(default_factory=list)
    unread: Mapping[int, Unreadable] = field(default_factory=dict)
    remarks: Mapping[int, list[Finding]] = field(default_factory=dict)


_NO_ORIGIN = Origin()


def parse(text: str, origin: Origin = _NO_ORIGIN) -> Record:
    """Return the one game of a canonical text. Nothing is raised.

    Whatever the grammar does not allow is kept as an `Unreadable`, to the end of its line.
    """
    parser = _Parser(origin)
    try:
        for token in _tokens(text, origin, in_runs=not origin.unread):
            parser.take(token)
    except LawError:  # A line of some run is no plain turn, so each must be read by itself.
        parser = _Parser(origin)
        for token in _tokens(text, origin, in_runs=False):
            parser.take(token)
    return parser.finish()


@dataclass(slots=True)
class _Token:
    """`kind` is a key of `_TOKENS`, `run` or `unread`.

    `start` is its place in the text, and `index` counts the text's lines above it. `line` is its
    line in the file.
    """

    kind: str
    match: re.Match[str]
    start: int
    line: int
    index: int


def _tokens(text: str, origin: Origin, *, in_runs: bool) -> Iterator[_Token]:
    end = last_start = index = 0
    while match := (in_runs and _RUN.match(text, end)) or _TOKEN.match(text, end):
        start = match.end("gap")
        index += text.count("\n", last_start, start)
        line = origin.lines[index] if origin.lines else index + 1
        if unread := origin.unread.get(start):
            kind, end = "unread", start + len(unread.text)
        else:
            kind, end = match.lastgroup or "", match.end()
        last_start = start
        yield _Token(kind, match, start, line, index)


@dataclass
class _Branch:
    """The game, or a variation, as far as it has been read.

    `since` holds the comments since the last turn or variation, and `variations` those of the
    last turn.
    """

    opening: _Token | None = None
    comments: list[str] = field(default_factory=list)
    entries: list[Turn | Unreadable] = field(default_factory=list)
    since: list[str] = field(default_factory=list)
    variations: list[Record] = field(default_factory=list)

    @property
    def ends_in_turn(self) -> bool:
        return bool(self.entries) and isinstance(self.entries[-1], Turn)

    def settle(self) -> None:
        """Give the last turn the comments and variations that followed it."""
        if not self.since and not self.variations:
            return
        if self.entries and isinstance(last := self.entries[-1], Turn):
            self.entries[-1] = last._replace(
                comments=(*last.comments, *self.since), variations=tuple(self.variations)
            )
        else:
            self.comments += self.since
        self.since, self.variations = [], []


class _Parser:
    def __init__(self, origin: Origin) -> None:
        self.origin, self.numbering = origin, OWN
        self.tags: dict[str, Tag] = {}
        self.branches = [_Branch()]

    def take(self, token: _Token) -> None:
        kind, branch = token.kind, self.branches[-1]
        if kind == "turn":
            self.add_turn(token)
        elif kind == "run":
            self.add_run(token)
        elif kind == "comment" and (branch.ends_in_turn or not branch.entries):
            branch.since.append(read_comment(token.match["inside"]))
        elif kind == "tag" and self.is_in_header and token.match["name"] not in self.tags:
            self.add_tag(token)
        elif kind == "open" and branch.ends_in_turn:
            self.open_variation(token)
        elif kind == "close" and branch.opening and branch.entries:
            self.close_variation(branch.opening)
        elif kind == "unread":
            self.add(self.origin.unread[token.start])
        else:
            self.refuse(token, LawError("not-a-turn", recorded=token.match[kind]))

    @property
    def is_in_header(self) -> bool:
        game = self.branches[0]
        return not game.entries and not game.since

    def add(self, entry: Turn | Unreadable) -> None:
        branch = self.branches[-1]
        branch.settle()
        branch.entries.append(entry)

    def refuse(self, token: _Token, error: LawError, number: int | None = None) -> None:
        self.add(Unreadable(token.match[token.kind], error.at("syntax", token.line, number)))

    def add_turn(self, token: _Token) -> None:
        number = int(token.match["number"])
        try:
            side, dice, play, clauses = _throw(token.match, self.numbering)
        except LawError as error:
            self.refuse(token, error, number)
        else:
            self.add(_make_turn((number, side, dice, play, clauses, (), token.line, ())))

    def add_run(self, token: _Token) -> None:
        """Raises LawError unless each of its lines is a plain turn."""
        texts, first = token.match["run"].split("\n")[1:], token.index + 1
        last = first + len(texts)
        lines = self.origin.lines[first:last] or range(first + 1, last + 1)
        branch = self.branches[-1]
        branch.settle()
        branch.entries += read_plain_turns(zip(lines, texts, strict=True), self.numbering)

    def add_tag(self, token: _Token) -> None:
        name, value = token.match["name"], read_tag_value(token.match["value"])
        self.tags[name] = Tag(name, value, token.line)
        if name == "Numbering":
            self.numbering = NUMBERINGS.get(value, OWN)

    def open_variation(self, token: _Token) -> None:
        """Comments between two variations introduce the second."""
        parent, variation = self.branches[-1], _Branch(token)
        if parent.variations:
            variation.comments, parent.since = parent.since, []
        else:
            parent.settle()
        self.branches.append(variation)

    def close_variation(self, opening: _Token) -> None:
        branch = self.branches.pop()
        branch.settle()
        remarks = tuple(self.origin.remarks.get(opening.start, ()))
        variation = Record((), tuple(branch.comments), tuple(branch.entries), remarks)
        self.branches[-1].variations.append(variation)

    def finish(self) -> Record:
        game, *unclosed = self.branches
        if unclosed and (opening := unclosed[0].opening):
            del self.branches[1:]
            rest = opening.match.string[opening.start :].strip()
            finding = LawError("not-a-turn", recorded=rest).at("syntax", opening.line)
            self.add(Unreadable(rest, finding))
        game.settle()
        return Record(tuple(self.tags.values()), tuple(game.comments), tuple(game.entries))
