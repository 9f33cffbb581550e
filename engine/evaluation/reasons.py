"""Why one play is better than another, in the game's own terms and from exact counts."""

from typing import NamedTuple

from engine.laws.chances import chances_on
from engine.referee.state import State, Terms


class Count(NamedTuple):
    """The throws that do what `name` says, in the opponent's reply or else in one's own next throw.

    `worth` is what one such throw is worth to the player, beside one that fills his jan.
    """

    name: str
    in_reply: bool
    worth: float


COUNTS = {
    "exposed": Count("hit", True, -1.0),
    "coin_exposed": Count("corner_hit", True, -1.0),
    "lets_conserve": Count("conserve", True, -1.0),
    "false_hits": Count("false_hit", True, 0.7),
    "fill": Count("fill", False, 1.0),
    "conserve": Count("conserve", False, 1.0),
    "take_corner": Count("take_corner", False, 0.8),
    "corner_hit": Count("corner_hit", False, 0.6),
    "hit": Count("hit", False, 0.3),
}


class Reason(NamedTuple):
    """`chosen` and `best` are throws out of 36.

    `kind` is a key of COUNTS, `held` or `left`, or `other` for a difference that no count explains.
    """

    kind: str
    chosen: int = 0
    best: int = 0


def reason(chosen: State, best: State, terms: Terms) -> Reason:
    """Return the count that most favours the best play. The states are those after each play."""
    if chosen.releve != best.releve:
        return Reason("other")
    after_chosen, after_best = (_counts(state, terms) for state in (chosen, best))
    found = [Reason(kind, after_chosen[kind], after_best[kind]) for kind in COUNTS]
    gain, strongest = max((COUNTS[r.kind].worth * (r.best - r.chosen), r) for r in found)
    return strongest if gain >= 1 else Reason("other")


def _counts(after: State, terms: Terms) -> dict[str, int]:
    reply, own = (chances_on(board, terms.rules) for board in (after.board, after.board.turned()))
    return {kind: (reply if c.in_reply else own)[c.name] for kind, c in COUNTS.items()}
