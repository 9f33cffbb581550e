"""The jans, as data: their kinds, their prices, and the ways they are made."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from engine.laws.board import BIG_TABLE
from engine.laws.dice import Dice


class Kind(StrEnum):
    TRUE_HIT = "true_hit"
    FALSE_HIT = "false_hit"
    CORNER_HIT = "corner_hit"
    SIX_TABLES = "six_tables"
    DEUX_TABLES = "deux_tables"
    CONTRE_DEUX_TABLES = "contre_deux_tables"
    MEZEAS = "mezeas"
    CONTRE_MEZEAS = "contre_mezeas"
    PETIT_JAN_FILLED = "petit_jan_filled"
    PETIT_JAN_CONSERVED = "petit_jan_conserved"
    GRAND_JAN_FILLED = "grand_jan_filled"
    GRAND_JAN_CONSERVED = "grand_jan_conserved"
    JAN_DE_RETOUR_FILLED = "jan_de_retour_filled"
    JAN_DE_RETOUR_CONSERVED = "jan_de_retour_conserved"
    HELPLESS = "helpless"
    SORTIE = "sortie"
    RENCONTRE = "rencontre"
    MARGOT = "margot"
    PILE_MADE = "pile_made"
    PILE_CONSERVED = "pile_conserved"


PAYS_OPPONENT = frozenset(
    {Kind.FALSE_HIT, Kind.CONTRE_DEUX_TABLES, Kind.CONTRE_MEZEAS, Kind.HELPLESS, Kind.MARGOT}
)
HITS = frozenset({Kind.TRUE_HIT, Kind.FALSE_HIT})
FILLS = frozenset({Kind.PETIT_JAN_FILLED, Kind.GRAND_JAN_FILLED, Kind.JAN_DE_RETOUR_FILLED})
CONSERVES = frozenset(
    {Kind.PETIT_JAN_CONSERVED, Kind.GRAND_JAN_CONSERVED, Kind.JAN_DE_RETOUR_CONSERVED}
)

# What one way is worth: by a plain throw, and by a doublet.
_USUAL_PRICE = (4, 6)
_BIG_TABLE_HIT = (2, 4)
_PRICES = {Kind.HELPLESS: (2, 2), Kind.MARGOT: (2, 4)}


class Route(NamedTuple):
    """The path of a checker that makes a jan, in the thrower's numbering.

    `rests` is empty for one die. For both dice it holds the open resting points or, in a
    false hit, the closed ones.
    """

    start: int
    end: int
    rests: tuple[int, ...] = ()


class Jan(NamedTuple):
    """Something a throw scores. `points` is for all its ways; `target` is hit or filled."""

    kind: Kind
    points: int
    ways: int = 1
    target: int | None = None
    routes: tuple[Route, ...] = ()

    @property
    def pays_thrower(self) -> bool:
        return self.kind not in PAYS_OPPONENT


@lru_cache(maxsize=8192)
def priced(
    kind: Kind, dice: Dice, ways: int = 1, target: int | None = None, routes: tuple[Route, ...] = ()
) -> Jan:
    if kind in HITS and target in BIG_TABLE:
        price = _BIG_TABLE_HIT
    else:
        price = _PRICES.get(kind, _USUAL_PRICE)
    plain, doublet = price
    return Jan(kind, ways * (doublet if dice.is_doublet else plain), ways, target, routes)


def totals(jans: tuple[Jan, ...]) -> tuple[int, int]:
    """The points due to the thrower, and those due to the opponent."""
    marks = gives = 0
    for jan in jans:
        if jan.kind in PAYS_OPPONENT:
            gives += jan.points
        else:
            marks += jan.points
    return marks, gives
