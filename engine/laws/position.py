"""A position with its colours, and the text that names it."""

import re
from typing import NamedTuple

from engine.findings import LawError
from engine.laws.board import (
    CHECKERS,
    COIN,
    OFF,
    ON_TALON,
    POINTS,
    THEIR_COIN,
    Board,
    Checkers,
    checkers,
)
from engine.laws.side import BLACK, WHITE, Side

_STACK = re.compile(r"([0-9]{1,3}):([0-9]{1,3})")


class Position(NamedTuple):
    """White's and Black's checkers, each indexed by its own numbering. By default, the start."""

    white: Checkers = ON_TALON
    black: Checkers = ON_TALON

    @classmethod
    def parse(cls, text: str) -> "Position":
        """Read `1:13 12:2 / 1:15`. Raises ValueError, with the reason, if it cannot occur."""
        position = cls.parse_unchecked(text)
        for side, own in zip(Side, position, strict=True):
            if own[COIN] == 1:
                raise LawError("position-lone-coin", side=side)
            if own[THEIR_COIN]:
                raise LawError("position-their-coin", side=side)
        return position

    @classmethod
    def parse_unchecked(cls, text: str) -> "Position":
        """Read any position that fits on a board, such as one left by a fausse case."""
        halves = text.split("/")
        if len(halves) != 2:
            raise LawError("position-form", recorded=text)
        white, black = _read_half(halves[0], WHITE), _read_half(halves[1], BLACK)
        for point in POINTS:
            if white[point] and black[OFF - point]:
                raise LawError("position-shared", white=point, black=OFF - point)
        return cls(white, black)

    @classmethod
    def of(cls, board: Board, thrower: Side) -> "Position":
        own = board.mine, board.theirs[::-1]
        return cls(*own) if thrower is WHITE else cls(*reversed(own))

    def seen_by(self, thrower: Side) -> Board:
        board = Board(self.white, self.black[::-1])
        return board if thrower is WHITE else board.turned()

    def __str__(self) -> str:
        return " / ".join(
            " ".join([f"{point}:{count}" for point, count in enumerate(own) if count]) or "-"
            for own in self
        )


def _read_half(text: str, side: Side) -> Checkers:
    stacks = re.sub(" ?: ?", ":", " ".join(text.replace(",", " ").split())).split()
    if not stacks:
        raise LawError("position-form", recorded=text)
    counts: dict[int, int] = {}
    for stack in [] if stacks == ["-"] else stacks:
        if not (match := _STACK.fullmatch(stack)):
            raise LawError("position-form", recorded=stack)
        point, count = map(int, match.groups())
        if point not in POINTS:
            raise LawError("position-point", recorded=point)
        if point in counts:
            raise LawError("position-repeat", side=side, recorded=point)
        counts[point] = count
    if (total := sum(counts.values())) > CHECKERS:
        raise LawError("position-count", side=side, recorded=total)
    return checkers(counts)
