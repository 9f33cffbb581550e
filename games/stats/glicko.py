"""Glicko ratings (Mark Glickman, 1999), with a day as the rating period.

docs/statistics.md gives the method, its constants, and how often its intervals hold the truth.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

START = 1500
# Standard deviations: of the players' strengths, and of the change in one of them over a year.
SPREAD = 200
YEARLY_DRIFT = 50

_Q = math.log(10) / 400
_G = 3 * (_Q / math.pi) ** 2
_Z_95 = 1.96
_GAMES_A_STEP, _MOST_STEPS = 5, 10

# The winner and the loser of a game.
Win = tuple[int, int]


class Rating(NamedTuple):
    value: float = START
    variance: float = SPREAD**2

    @property
    def margin(self) -> float:
        """Half the 95% interval."""
        return _Z_95 * math.sqrt(self.variance)

    def after(self, days: int) -> "Rating":
        """Return the rating after some days without a game, which make it less certain."""
        return Rating(self.value, min(self.variance + days * YEARLY_DRIFT**2 / 365, SPREAD**2))


def rate(days: Mapping[int, Sequence[Win]]) -> Iterator[tuple[int, dict[int, Rating]]]:
    """Yield each day's number, in order, with the ratings that its players have at its end."""
    latest: dict[int, tuple[int, Rating]] = {}
    for day in sorted(days):
        before = {}
        for player in {player for win in days[day] for player in win}:
            last_day, rating = latest.get(player, (day, Rating()))
            before[player] = rating.after(day - last_day)
        ratings = rate_period(before, days[day])
        for player, rating in ratings.items():
            latest[player] = day, rating
        yield day, ratings


def rate_period(ratings: dict[int, Rating], wins: Sequence[Win]) -> dict[int, Rating]:
    """Return the players' ratings after games that were played together, in any order.

    Glicko moves each player as if his opponents stood still, which overshoots after many games.
    So a long period is taken in several steps, each with an equal share of every game.
    """
    steps = 1
    if len(wins) > _GAMES_A_STEP:
        most_games = max(Counter(player for win in wins for player in win).values())
        steps = min(math.ceil(most_games / _GAMES_A_STEP), _MOST_STEPS)
    for _ in range(steps):
        ratings = _step(ratings, wins, 1 / steps)
    return ratings


def _step(ratings: dict[int, Rating], wins: Sequence[Win], share: float) -> dict[int, Rating]:
    information: dict[int, float] = defaultdict(float)
    surprise: dict[int, float] = defaultdict(float)
    for winner, loser in wins:
        for player, opponent, score in ((winner, loser, 1), (loser, winner, 0)):
            other = ratings[opponent]
            # The less certain an opponent's rating is, the less a game against him tells.
            weight = _Q / math.sqrt(1 + _G * other.variance)
            expected = 1 / (1 + math.exp(weight * (other.value - ratings[player].value)))
            information[player] += share * weight * weight * expected * (1 - expected)
            surprise[player] += share * weight * (score - expected)
    updated = {}
    for player, rating in ratings.items():
        variance = 1 / (1 / rating.variance + information[player])
        updated[player] = Rating(rating.value + variance * surprise[player], variance)
    return updated
