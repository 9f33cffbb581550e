"""The partie à écrire for two: what each marqué is worth, and the settlement."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.laws.options import OLD_CONSOLATION, ORDINARY, Rules
from engine.laws.score import Score
from engine.laws.side import BLACK, WHITE, Side

MARQUE = 6
GRANDE_BREDOUILLE = 12
CONSOLATION = 2
FIRST_POSTILLON, FURTHER_POSTILLON = 28, 8
# The bredouille of a marqué, by the number that it multiplies the winner's trous by.
BREDOUILLES = {1: "none", 2: "petite", 4: "grande"}


class Marque(NamedTuple):
    """A line of the score sheet. A refait has no winner and no value."""

    winner: Side | None
    multiplier: int
    consolation: int
    value: int


class Settlement(NamedTuple):
    """What each side has lost: on the marqués, and in postillons for losing most of them."""

    marques: tuple[Marque, ...]
    losses: dict[Side, int]
    postillons: dict[Side, int]

    def total(self, side: Side) -> int:
        """All that `side` pays."""
        return self.losses[side] + self.postillons[side]


def leaving_ends_marque(score: Score) -> bool:
    return max(score.white.trous, score.black.trous) >= MARQUE


def leader(score: Score) -> Side | None:
    if score.white.trous == score.black.trous:
        return None
    return WHITE if score.white.trous > score.black.trous else BLACK


def consolation_after(refaits: int, rules: Rules = ORDINARY) -> int:
    """Return the consolation after refaits in a row: 2, 4, 8… or, in the old books, 2, 4, 6…"""
    return CONSOLATION * (refaits + 1) if OLD_CONSOLATION in rules else CONSOLATION << refaits


def value_marque(score: Score, refaits_before: int = 0, rules: Rules = ORDINARY) -> Marque:
    """Return what a marqué that ended at this score is worth."""
    consolation = consolation_after(refaits_before, rules)
    if (winner := leader(score)) is None:
        return Marque(None, 1, consolation, 0)
    won = score.of(winner)
    multiplier = 1 if not won.unbroken else 4 if won.trous >= GRANDE_BREDOUILLE else 2
    value = (won.trous + consolation) * multiplier - score.of(winner.other).trous
    return Marque(winner, multiplier, consolation, value)


def bredouille_of(score: Score) -> str:
    """Return `none`, `petite` or `grande`, for a marqué that ended at this score."""
    return BREDOUILLES[value_marque(score).multiplier]


def possible_ends(result: Score) -> list[Score]:
    """Return the final scores that a bare count of trous may stand for, the cheapest first.

    A score to nil is always a bredouille. If the loser has trous, it is one only if he took them
    all before the winner's first, and the count cannot tell that.
    """
    if (winner := leader(result)) is None:
        return [result]
    won, lost = result.of(winner), result.of(winner.other)
    ends = [won._replace(unbroken=True)]
    if lost.trous:
        ends.insert(0, won._replace(unbroken=False))
    return [Score(end, lost) if winner is WHITE else Score(lost, end) for end in ends]


def settle(final_scores: Iterable[Score], rules: Rules = ORDINARY) -> Settlement:
    """Settle a match from the final score of each marqué, in the order played."""
    marques, refaits = [], 0
    for score in final_scores:
        marques.append(value_marque(score, refaits, rules))
        refaits = 0 if marques[-1].winner else refaits + 1
    return settle_marques(marques)


def settle_marques(marques: Iterable[Marque], agreed: int | None = None) -> Settlement:
    """Add up the marqués, and charge the postillons.

    They are owed for losing more than half of the marqués `agreed`, or else of those played.
    One marqué alone is not a match unless it was so agreed, and brings no postillon.
    """
    marques = tuple(marques)
    lost = {side: [m.value for m in marques if m.winner is side.other] for side in Side}
    half = (agreed or max(sum(map(len, lost.values())), 2)) // 2
    return Settlement(
        marques,
        losses={side: sum(values) for side, values in lost.items()},
        postillons={side: _postillons(len(values) - half) for side, values in lost.items()},
    )


def _postillons(beyond_half: int) -> int:
    return FIRST_POSTILLON + FURTHER_POSTILLON * (beyond_half - 1) if beyond_half > 0 else 0
