"""The board, as the side about to throw sees it.

A side's checkers are 26 bytes: the count on each of the points 1 to 24, between two
zeros. Indexing reads like the rule book (`mine[COIN]`), a reversed copy is the view from
across the table, and the searches that every turn needs run in C.
"""

from collections.abc import Mapping
from functools import cache
from itertools import compress, product
from typing import NamedTuple

Checkers = bytes
NearlyFull = tuple[range, int]

CHECKERS = 15
TALON, COIN, THEIR_COIN, OFF = 1, 12, 13, 25
POINTS = range(1, OFF)
PETIT_JAN, GRAND_JAN, THEIR_GRAND_JAN, JAN_DE_RETOUR = (range(n, n + 6) for n in (1, 7, 13, 19))
BIG_TABLE = range(7, 19)
JAN_NAMES = {PETIT_JAN: "petit_jan", GRAND_JAN: "grand_jan", JAN_DE_RETOUR: "jan_de_retour"}

_INDEXES = tuple(range(26))
NO_CHECKERS = bytes(26)
_NONE_OUTSIDE = bytes(JAN_DE_RETOUR.start)
_AT_MOST_TWO = bytes(min(count, 2) for count in range(256))
# Every way for six points to lack at most two checkers, and how many they lack.
_LACKING = {bytes(held): 12 - sum(held) for held in product(range(3), repeat=6) if sum(held) >= 10}


def checkers(counts: Mapping[int, int]) -> Checkers:
    """Checkers from a count for each occupied point."""
    return bytes(counts.get(point, 0) for point in range(26))


def occupied(side: Checkers) -> list[int]:
    return list(compress(_INDEXES, side))


def lone_points(side: Checkers) -> list[int]:
    points = []
    point = side.find(1)
    while point > 0:
        points.append(point)
        point = side.find(1, point + 1)
    return points


def rearmost(side: Checkers) -> int:
    return len(side) - len(side.lstrip(b"\0"))


def moved(side: Checkers, start: int, end: int) -> Checkers:
    """The same checkers, with one taken from `start` to `end`, which may be OFF."""
    after = bytearray(side)
    after[start] -= 1
    if end != OFF:
        after[end] += 1
    return bytes(after)


def all_home(side: Checkers) -> bool:
    """Whether every checker left is in the jan de retour."""
    return side.startswith(_NONE_OUTSIDE)


def nearly_home(side: Checkers) -> bool:
    """Whether one die could bring the last checker into the jan de retour, or none is needed."""
    return not side[TALON] and sum(side[: JAN_DE_RETOUR.start]) <= 1


def spares(side: Checkers, jan: range, point: int) -> int:
    """The checkers on a point that `jan` can do without."""
    if point < TALON:
        return 0
    count = side[point]
    return count if point not in jan else count - 2 if count > 2 else 0


def nearly_full_jan(side: Checkers) -> NearlyFull | None:
    """The jan that lacks at most two checkers, and how many it lacks.

    Such a jan takes ten of the fifteen checkers, so there is never a second one.
    """
    if side[TALON] > 7:
        return None
    held = side.translate(_AT_MOST_TWO)
    if (points := held[7:13]) in _LACKING:
        return GRAND_JAN, _LACKING[points]
    # A jan that lacks only two checkers cannot have two empty points.
    if (held[2] or held[3]) and (points := held[1:7]) in _LACKING:
        return PETIT_JAN, _LACKING[points]
    if (held[20] or held[21]) and (points := held[19:25]) in _LACKING:
        return JAN_DE_RETOUR, _LACKING[points]
    return None


def is_full(side: Checkers, jan: range) -> bool:
    points = side[jan.start : jan.stop]
    return 0 not in points and 1 not in points


def gaps(side: Checkers, jan: range) -> tuple[int, ...]:
    """The points that `jan` still needs a checker on, once for each checker."""
    return _gaps(side[jan.start : jan.stop].translate(_AT_MOST_TWO), jan.start)


@cache
def _gaps(held: bytes, first: int) -> tuple[int, ...]:
    return tuple(point for point, count in enumerate(held, first) for _ in range(2 - count))


class Board(NamedTuple):
    """Both sides' checkers, each in the thrower's numbering."""

    mine: Checkers
    theirs: Checkers

    def turned(self) -> "Board":
        """The same board from the opponent's chair."""
        return Board(self.theirs[::-1], self.mine[::-1])

    @property
    def key(self) -> str:
        """A stable name: for each point, `.`, my count as a to o, or theirs as A to O."""
        counts = int.from_bytes(self.mine) + (int.from_bytes(self.theirs) << 4)
        return counts.to_bytes(26)[1:OFF].translate(_KEY_LETTERS).decode()

    @classmethod
    def from_key(cls, key: str) -> "Board":
        letters = f".{key}.".encode()
        return cls(letters.translate(_MY_COUNTS), letters.translate(_THEIR_COUNTS))


_KEY_LETTERS = bytes(96 + n if 0 < n < 16 else 64 + n // 16 if n else 46 for n in range(256))
_MY_COUNTS, _THEIR_COUNTS = (
    bytes(n - zero if 0 < n - zero < 16 else 0 for n in range(256)) for zero in (96, 64)
)

ON_TALON = checkers({TALON: CHECKERS})
START = Board(ON_TALON, ON_TALON[::-1])
