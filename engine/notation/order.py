"""Whose turn it is, for records that leave the side out."""

from collections.abc import Sequence

from engine.laws.board import CHECKERS, OFF
from engine.laws.position import Position
from engine.laws.side import WHITE, Side
from engine.notation.record import Action, Turn, Unreadable


class OrderOfPlay:
    """The sides alternate, but one that leaves or bears off its last checker throws again."""

    def __init__(self, start: Position = Position()) -> None:
        self._on_board = dict(zip(Side, map(sum, start), strict=True))
        self._thrower = WHITE
        self._seen = 0

    def next_thrower(self, entries: Sequence[Turn | Unreadable]) -> Side:
        """Who throws after `entries`, a list that only grows from one call to the next."""
        for entry in entries[self._seen :]:
            if isinstance(entry, Turn):
                self._thrower = entry.side if self._ends_releve(entry) else entry.side.other
            elif entry.finding.turn is not None:
                self._thrower = self._thrower.other
        self._seen = len(entries)
        return self._thrower

    def _ends_releve(self, turn: Turn) -> bool:
        if isinstance(turn.play, tuple):
            self._on_board[turn.side] -= sum(move.end == OFF for move in turn.play)
        if turn.play is not Action.LEAVES and self._on_board[turn.side] > 0:
            return False
        self._on_board = dict.fromkeys(Side, CHECKERS)
        return True
