"""How a game ended, as far as its moves, its result and its tags can tell."""

from engine.laws.ecrire import bredouille_of, possible_ends
from engine.laws.score import Score
from engine.notation.folding import fold
from engine.notation.record import Record
from engine.referee.game import Replay

_MEANING_NONE = ("aucune", "non", "sans", "simple", "no")


def is_forfeit(record: Record) -> bool:
    """Return whether the Termination tag says that the game was won without being played out."""
    return fold(record.tag("Termination")) in ("forfeit", "forfait")


def stated_bredouille(game: Replay) -> str:
    """Return what the Bredouille tag says: `none`, `petite`, `grande`, other words, or nothing."""
    stated = fold(game.record.tag("Bredouille")).removesuffix(" bredouille")
    return "none" if stated in _MEANING_NONE else stated


def final_scores(game: Replay) -> list[Score]:
    """Return the scores at which a finished game may have ended, the cheapest first.

    There are two if it is a result that may or may not have been a bredouille. There is none if
    its Bredouille tag does not fit its score. Where the moves are known, they alone decide.
    """
    if game.turns:
        return [game.score]
    stated = stated_bredouille(game)
    return [end for end in possible_ends(game.score) if stated in ("", bredouille_of(end))]
