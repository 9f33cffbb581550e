"""Seeded positions that reach the rare parts of the game on purpose."""

from collections import Counter
from random import Random

from engine.laws.board import Board, checkers
from engine.laws.dice import THROWS

ALL = [point for point in range(1, 25) if point != 13]
GRAND, PETIT, RETOUR = list(range(7, 13)), list(range(1, 7)), list(range(19, 25))


def _nearly(jan, chance, spare_points):
    held = chance.sample(jan * 2, chance.choice([10, 11, 11, 12, 12]))
    return held + chance.choices(spare_points, k=15 - len(held))


GROUNDS = {
    "opening": lambda c: [1] * (n := c.choice([9, 11, 13])) + c.choices(range(2, 13), k=15 - n),
    "coin": lambda c: [1] * 7 + c.choices([6, 7, 8, 9, 10, 11, 12, 12], k=8),
    "petit jan": lambda c: _nearly(PETIT, c, range(1, 10)),
    "grand jan": lambda c: _nearly(GRAND, c, [*range(1, 13), 15, 20]),
    "jan de retour": lambda c: _nearly(RETOUR, c, [12, 12, *range(14, 25)]),
    "bearing off": lambda c: c.choices(RETOUR, k=c.randint(1, 14)) + c.choices(range(14, 25)),
    "last checkers": lambda c: c.choices(range(17, 25), k=c.randint(1, 3)),
    "pile": lambda c: [12] * 13 + c.choices(range(6, 13), k=2),
    "blocked": lambda c: c.choices(GRAND, k=15),
    "anywhere": lambda c: c.choices(ALL, k=15),
}
OPTIONS = [
    frozenset(),
    frozenset(),
    frozenset({"sortie-2013"}),
    frozenset({"pile-de-misere", "margot"}),
]


def situations(ground, count):
    """Boards for the thrower on this ground, each with dice and options."""
    chance = Random(ground)
    while count:
        mine = Counter(GROUNDS[ground](chance))
        his = GROUNDS[chance.choice(list(GROUNDS))](chance)
        theirs = Counter(25 - point for point in his if 25 - point not in mine)
        if mine[12] != 1 and theirs[13] != 1 and theirs.total():
            count -= 1
            yield (
                Board(checkers(mine), checkers(theirs)),
                chance.choice(THROWS),
                chance.choice(OPTIONS),
            )


def as_points(side):
    return tuple(point for point, count in enumerate(side) for _ in range(count))
