"""Why one choice is better than another, in the game's own terms and from exact counts."""

from typing import NamedTuple

from engine.evaluation.advice import Choice
from engine.laws.chances import chances_on
from engine.notation.record import Action
from engine.referee.state import Terms

# What is counted, whether in the opponent's reply or in one's own next throw, and its worth.
_COUNTS = {
    "exposed": ("hit", True, -1.0),
    "coin_exposed": ("corner_hit", True, -1.0),
    "lets_conserve": ("conserve", True, -1.0),
    "false_hits": ("false_hit", True, 0.7),
    "fill": ("fill", False, 1.0),
    "conserve": ("conserve", False, 1.0),
    "take_corner": ("take_corner", False, 0.8),
    "corner_hit": ("corner_hit", False, 0.6),
    "hit": ("hit", False, 0.3),
}


class Reason(NamedTuple):
    """`chosen` and `best` are throws out of 36. `other` is for a difference that none explains."""

    kind: str
    chosen: int = 0
    best: int = 0


def reason(chosen: Choice, best: Choice, terms: Terms) -> Reason:
    """The count that most favours the best choice."""
    if Action.LEAVES in (chosen.play, best.play):
        return Reason("left" if chosen.play is Action.LEAVES else "held")
    if chosen.after.releve != best.after.releve:
        return Reason("other")
    counts = {
        (choice, reply): chances_on(board if reply else board.turned(), terms.rules)
        for choice, board in ((0, chosen.after.board), (1, best.after.board))
        for reply in (True, False)
    }
    found = [
        (worth * (other - one), Reason(kind, one, other))
        for kind, (name, reply, worth) in _COUNTS.items()
        for one, other in [(counts[0, reply][name], counts[1, reply][name])]
    ]
    gain, strongest = max(found)
    return strongest if gain >= 1 else Reason("other")
