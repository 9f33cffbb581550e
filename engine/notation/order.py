"""Whose turn it is, for records that leave the side out."""

from collections.abc import Sequence

from engine.laws.board import CHECKERS, OFF
from engine.laws.position import Position
from engine.laws.side import WHITE, Side
from engine.notation.record import Action, Play, Turn, Unreadable


def checkers_left(play: Play, checkers: int) -> int:
    """How many of the thrower's `checkers` stay in play. Leaving takes them all back."""
    if not isinstance(play, tuple):
        return 0 if play is Action.LEAVES else checkers
    return max(checkers - sum(move.end == OFF for move in play), 0)


def next_thrower(thrower: Side, play: Play, checkers: int) -> Side:
    """The sides alternate, but one that leaves or bears off its last checker throws again."""
    return thrower.other if checkers_left(play, checkers) else thrower


class OrderOfPlay:
    """Follows a record's turns without judging them."""

    def __init__(self, start: Position = Position(), first: Side = WHITE) -> None:
        self._on_board = dict(zip(Side, map(sum, start), strict=True))
        self._thrower = first
        self._seen = 0

    def next_thrower(self, entries: Sequence[Turn | Unreadable]) -> Side:
        """Who throws after `entries`, a list that only grows from one call to the next."""
        for entry in entries[self._seen :]:
            if isinstance(entry, Turn):
                self._follow(entry)
            elif entry.finding.turn is not None:
                self._thrower = self._thrower.other
        self._seen = len(entries)
        return self._thrower

    def _follow(self, turn: Turn) -> None:
        checkers = self._on_board[turn.side]
        self._thrower = next_thrower(turn.side, turn.play, checkers)
        if self._thrower is turn.side:
            self._on_board = dict.fromkeys(Side, CHECKERS)
        else:
            self._on_board[turn.side] = checkers_left(turn.play, checkers)
