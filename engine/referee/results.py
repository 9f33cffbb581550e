"""Games of which only the result is known: how they may end."""

from engine.laws.ecrire import MARQUE
from engine.laws.score import GAME, Score
from engine.notation.folding import fold
from engine.notation.record import Record

# Values of the Termination tag.
FORFEIT, UNFINISHED = "forfeit", "unfinished"


def is_unfinished(record: Record) -> bool:
    """Return whether the record says that its result is only the score when play stopped."""
    return record.kind == "result" and fold(record.tag("Termination")) == UNFINISHED


def unreached_goal(record: Record, score: Score, trous_to_win: int = GAME) -> int | None:
    """Return the trous that end this game, if nobody has them and the record gives no reason."""
    needed = MARQUE if record.tag("Variant") == "a-ecrire" else trous_to_win
    is_short = max(score.white.trous, score.black.trous) < needed
    return needed if is_short and not record.tag("Termination") else None
