"""The écoles that a source most often relates, for whoever must record one."""

from typing import NamedTuple

from engine.laws.side import Side
from engine.notation.record import Action, Clauses
from engine.referee.marking import points_due
from engine.referee.turn import JudgedTurn

# The smallest value of a jan, and so the smallest slip in a count.
_SLIP = 2


class Ecole(NamedTuple):
    """`side` marked `marked` points where `due` were due, and the other side takes the école."""

    side: Side
    marked: int
    due: int

    @property
    def points(self) -> int:
        return abs(self.marked - self.due)


def likely_ecoles(judged: JudgedTurn) -> list[Ecole]:
    """Return the marks as they are written if they are wrong, then forgotten or miscounted ones.

    There is none after a leave, when no école can be taken.
    """
    turn = judged.turn
    if turn.play is Action.LEAVES:
        return []
    due, gift = points_due(turn, judged.jans)
    counts = [
        (turn.side, turn.clauses.marks, due),
        (turn.side.other, turn.clauses.gives, gift),
        (turn.side, 0, due),
        (turn.side.other, 0, gift),
        (turn.side, max(due - _SLIP, 0), due),
        (turn.side, due + _SLIP, due),
    ]
    ecoles = (Ecole(side, marked, owed) for side, marked, owed in counts if marked is not None)
    return list(dict.fromkeys(ecole for ecole in ecoles if ecole.points))


def with_ecole(clauses: Clauses, thrower: Side, ecole: Ecole) -> Clauses:
    """Return the clauses with this fault and its école. One by the other side stays."""
    taken = dict(clauses.ecoles) | {ecole.side.other: ecole.points}
    clauses = clauses._replace(ecoles=tuple(taken.items()))
    if ecole.side is thrower:
        return clauses._replace(marks=ecole.marked)
    return clauses._replace(gives=ecole.marked)
