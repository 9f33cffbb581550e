"""A game as its source tells it, before any judgement."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from engine.findings import Finding
from engine.findings.sentences import Translate
from engine.laws.dice import Dice
from engine.laws.moves import Moves
from engine.laws.score import Score
from engine.laws.side import Side
from engine.notation.tags import KINDS, has_its_form
from engine.notation.titles import game_title


class Action(StrEnum):
    """What a turn may hold in place of moves."""

    LEAVES = "leaves"
    END = "end"
    OMITTED = "?"


class Leg(NamedTuple):
    """What a phrase says of one checker. Zero is unsaid."""

    start: int = 0
    end: int = 0
    die: int = 0


@dataclass(frozen=True)
class Phrase:
    """A play told in words, which only the laws can turn into moves.

    Each of the `effects` is a name, and a point or zero. The legs of one of the `groups` are
    different checkers. `moves` is set if the words also read as from-to. The words are
    `partial` if the source tells more of the play in a remark, which was not understood.
    """

    text: str
    effects: tuple[tuple[str, int], ...]
    groups: tuple[tuple[Leg, ...], ...]
    moves: Moves | None = None
    partial: bool = False


Play = Moves | Action | Phrase


class Clauses(NamedTuple):
    """What happened at the table. Where the source is silent, the laws decide.

    `judgement` is the source's sign after the play, such as `!` or `?!`.
    """

    marks: int | None = None
    gives: int | None = None
    ecoles: tuple[tuple[Side, int], ...] = ()
    trous: tuple[tuple[Side, int], ...] = ()
    fausse_case: bool = False
    score: Score | None = None
    judgement: str = ""


NO_CLAUSES = Clauses()


class Turn(NamedTuple):
    """One throw. Moves are in the thrower's own numbering; no move at all is `none`.

    Each of its `variations` is a record of the turns that could have been played in its place.
    """

    number: int
    side: Side
    dice: Dice
    play: Play
    clauses: Clauses = NO_CLAUSES
    comments: tuple[str, ...] = ()
    line: int = 0
    variations: tuple["Record", ...] = ()


class Unreadable(NamedTuple):
    """A line that could not be read, kept word for word."""

    text: str
    finding: Finding


class Use(StrEnum):
    """What a piece of a file became. A blank line or `[End]` is only layout."""

    TURN = "turn"
    TAG = "tag"
    COMMENT = "comment"
    VARIATION = "variation"
    FINDING = "finding"
    LAYOUT = "layout"


class Piece(NamedTuple):
    """A piece of a file as it was typed: mostly a line of a text, or a row of a sheet."""

    use: Use
    line: int
    text: str


class Tag(NamedTuple):
    name: str
    value: str
    line: int = 0


class Record(NamedTuple):
    """One game: its tags, the comments before its first turn, and its turns.

    `remarks` are the reader's notices, and its findings other than unreadable lines.
    A game that was imported from a file also has its `source`.
    """

    tags: tuple[Tag, ...] = ()
    comments: tuple[str, ...] = ()
    entries: tuple[Turn | Unreadable, ...] = ()
    remarks: tuple[Finding, ...] = ()
    source: tuple[Piece, ...] = ()
    from_sheet: bool = False

    def tag(self, name: str, default: str = "") -> str:
        return next((tag.value for tag in self.tags if tag.name == name), default)

    def title(self, translate: Translate = str) -> str:
        return self.tag("Title") or game_title(self.tag("White"), self.tag("Black"), translate)

    @property
    def kind(self) -> str:
        """What the Kind tag says. A record that has turns is never a result alone."""
        kind = self.tag("Kind")
        if kind not in KINDS or (kind == "result" and self.turns):
            return KINDS[0]
        return kind

    def book_tag(self, name: str) -> str:
        """The value of Diagram, Thrower, Chances or Final, if it is meant as one.

        Older records may use these names for anything. So such a tag acts only beside a known
        Kind, and only if its value has the tag's form.
        """
        value = self.tag(name)
        return value if value and self.tag("Kind") in KINDS and has_its_form(name, value) else ""

    def walk(self) -> Iterator[Turn | Unreadable]:
        """Every entry, those of the variations too."""
        for entry in self.entries:
            yield entry
            for variation in entry.variations if isinstance(entry, Turn) else ():
                yield from variation.walk()

    @property
    def turns(self) -> list[Turn]:
        return [entry for entry in self.entries if isinstance(entry, Turn)]

    @property
    def line(self) -> int:
        """The line or row of its file on which the game begins."""
        if self.from_sheet and self.tags:
            return self.tags[0].line
        return next((piece.line for piece in self.source if piece.use is not Use.LAYOUT), 1)

    @property
    def entry_pieces(self) -> list[Piece]:
        """The piece of the source that each of the `entries` was read from."""
        return [piece for piece in self.source if piece.use in (Use.TURN, Use.FINDING)]

    @property
    def text(self) -> str:
        """The game's own lines of its file, as typed. Empty unless it was imported from a text."""
        return "" if self.from_sheet else "".join(f"{piece.text}\n" for piece in self.source)

    @property
    def line_numbers(self) -> list[int]:
        """For each line of `text`, its line in the file."""
        return [p.line + n for p in self.source for n in range(p.text.count("\n") + 1)]
