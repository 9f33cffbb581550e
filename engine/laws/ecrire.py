"""The partie à écrire for two: what each marqué is worth, and the settlement."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.laws.score import Score
from engine.laws.side import BLACK, WHITE, Side

MARQUE = 6
GRANDE_BREDOUILLE = 12
CONSOLATION = 2
FIRST_POSTILLON, FURTHER_POSTILLON = 28, 8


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


def value_marque(score: Score, refaits_before: int = 0) -> Marque:
    consolation = CONSOLATION << refaits_before
    if (winner := leader(score)) is None:
        return Marque(None, 1, consolation, 0)
    won = score.of(winner)
    multiplier = 1 if not won.unbroken else 4 if won.trous >= GRANDE_BREDOUILLE else 2
    value = (won.trous + consolation) * multiplier - score.of(winner.other).trous
    return Marque(winner, multiplier, consolation, value)


def settle(final_scores: Iterable[Score]) -> Settlement:
    """Settle a match from the final score of each marqué, in the order played."""
    marques, refaits = [], 0
    for score in final_scores:
        marques.append(value_marque(score, refaits))
        refaits = 0 if marques[-1].winner else refaits + 1
    return settle_marques(marques)


def settle_marques(marques: Iterable[Marque]) -> Settlement:
    marques = tuple(marques)
    lost = {side: [m.value for m in marques if m.winner is side.other] for side in Side}
    half = sum(map(len, lost.values())) // 2
    return Settlement(
        marques,
        losses={side: sum(values) for side, values in lost.items()},
        postillons={side: _postillons(len(values) - half) for side, values in lost.items()},
    )


def _postillons(beyond_half: int) -> int:
    return FIRST_POSTILLON + FURTHER_POSTILLON * (beyond_half - 1) if beyond_half > 0 else 0
