"""Points, trous and the two bredouilles."""

import re
from functools import lru_cache
from typing import NamedTuple

from engine.findings import LawError
from engine.laws.side import WHITE, Side
from engine.laws.tuples import maker

TROU = 12
GAME = 12

_HALF = r"([0-9]{1,3})\s*/\s*([0-9]{1,3})(b?)"
_SCORE = re.compile(rf"\s*{_HALF}[\s,-]+{_HALF}\s*", re.IGNORECASE)


class Standing(NamedTuple):
    """One side's score.

    `bredouille` says that the other side has not marked since these points began, and
    `unbroken` that it has not pegged since these trous began.
    """

    trous: int = 0
    points: int = 0
    bredouille: bool = False
    unbroken: bool = False

    def __str__(self) -> str:
        return f"{self.trous}/{self.points}{'b' if self.bredouille else ''}"


_standing = lru_cache(maxsize=2048)(Standing)


class Score(NamedTuple):
    white: Standing = Standing()
    black: Standing = Standing()

    @classmethod
    def parse(cls, text: str) -> "Score":
        """Read `2/10b 4/0` as it stands, whether or not a game could reach it."""
        if not (match := _SCORE.fullmatch(text)):
            raise LawError("score-form", recorded=text.strip())
        halves = match.groups()[:3], match.groups()[3:]
        return cls(*(Standing(int(trous), int(points), bool(b)) for trous, points, b in halves))

    def of(self, side: Side) -> Standing:
        return self.white if side is WHITE else self.black

    def mark(self, side: Side, points: int) -> tuple["Score", int, int]:
        """Mark points. Returns the score, and the twelves completed single and double.

        The trous that they earn are left to `peg`, since a player may peg others.
        """
        if not points:
            return self, 0, 0
        own, other = self if side is WHITE else self[::-1]
        bredouille = own.bredouille or not own.points
        twelves, surplus = divmod(own.points + points, TROU)
        singles = 1 if twelves and not bredouille else 0
        own = _standing(own.trous, surplus, surplus > 0 if twelves else bredouille, own.unbroken)
        if twelves or other.bredouille:
            other = _standing(other.trous, 0 if twelves else other.points, False, other.unbroken)
        return _score((own, other) if side is WHITE else (other, own)), singles, twelves - singles

    def peg(self, side: Side, trous: int) -> "Score":
        if not trous:
            return self
        own, other = self if side is WHITE else self[::-1]
        own = _standing(
            own.trous + trous, own.points, own.bredouille, own.unbroken or not own.trous
        )
        other = _standing(other.trous, other.points, other.bredouille, False)
        return _score((own, other) if side is WHITE else (other, own))

    def without_points(self) -> "Score":
        """The score after a side leaves."""
        return Score(*[_standing(side.trous, 0, False, side.unbroken) for side in self])

    @property
    def pavillon(self) -> Side | None:
        """The side that pegged second and whose run of trous is still unbroken."""
        return next((s for s in Side if self.of(s).unbroken and self.of(s.other).trous), None)

    def agrees_with(self, other: "Score") -> bool:
        return self.white[:2] == other.white[:2] and self.black[:2] == other.black[:2]

    @property
    def figures(self) -> str:
        """Trous and points without the bredouille marks, as a book prints them."""
        return " ".join(f"{side.trous}/{side.points}" for side in self)

    def __str__(self) -> str:
        return f"{self.white} {self.black}"


_score = maker(Score)
