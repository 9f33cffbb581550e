"""How often the ratings' 95% intervals hold the true strengths of simulated players."""

import argparse
import math
import random
from statistics import mean
from typing import NamedTuple

from games.stats import glicko


class Club(NamedTuple):
    """`spread` and `drift` are standard deviations: between players, and of a year's change."""

    name: str
    players: int = 8
    evenings: int = 6
    games_an_evening: int = 2
    spread: float = glicko.SPREAD
    drift: float = glicko.YEARLY_DRIFT


CLUBS = [
    Club("8 players, 6 evenings"),
    Club("8 players, 40 evenings", evenings=40),
    Club("30 players, 150 evenings", players=30, evenings=150),
    Club("8 players, 100 games each on one day", evenings=1, games_an_evening=100),
    Club("8 close players, 40 evenings", evenings=40, spread=70),
    Club("8 players far apart, 40 evenings", evenings=40, spread=300),
    Club("8 players who never change, 150 evenings", evenings=150, drift=0),
    Club("8 players who change fast, 150 evenings", evenings=150, drift=100),
]


class Estimate(NamedTuple):
    error: float
    margin: float


def play(club: Club, chance: random.Random) -> tuple[dict[int, list[glicko.Win]], list[float]]:
    """Return the games of weekly evenings, by day, and the players' strengths at the last one."""
    strengths = [chance.gauss(0, club.spread) for _ in range(club.players)]
    days: dict[int, list[glicko.Win]] = {}
    for evening in range(club.evenings):
        strengths = [chance.gauss(each, club.drift * math.sqrt(7 / 365)) for each in strengths]
        wins = days[7 * evening] = []
        for _ in range(club.games_an_evening):
            seats = chance.sample(range(club.players), club.players)
            for one, other in zip(seats[::2], seats[1::2], strict=True):
                odds = 10 ** ((strengths[other] - strengths[one]) / 400)
                wins.append((one, other) if chance.random() < 1 / (1 + odds) else (other, one))
    return days, strengths


def estimates(club: Club, times: int, seed: int = 1) -> list[Estimate]:
    """Results tell only the differences between players, so the club's true average is 1500."""
    chance, found = random.Random(seed), []
    for _ in range(times):
        days, strengths = play(club, chance)
        *_earlier, (_day, ratings) = glicko.rate(days)
        shift = glicko.START - mean(strengths)
        found += [Estimate(r.value - strengths[p] - shift, r.margin) for p, r in ratings.items()]
    return found


def coverage(found: list[Estimate]) -> float:
    return mean(abs(each.error) <= each.margin for each in found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=2400, help="for each row, in many clubs")
    players = parser.parse_args().players
    print("| club | intervals that hold the truth | mean margin |\n|---|---:|---:|")
    for club in CLUBS:
        found = estimates(club, players // club.players)
        margin = mean(each.margin for each in found)
        print(f"| {club.name} | {coverage(found):.1%} | ±{margin:.0f} |")


if __name__ == "__main__":
    main()
