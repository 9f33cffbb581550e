"""What may have led a learner to a wrong count of a throw."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from engine.laws.board import BIG_TABLE, COIN, TALON, THEIR_COIN, nearly_full_jan
from engine.laws.dice import Dice
from engine.laws.jans import CONSERVES, FILLS, HITS, Jan, Kind, priced
from engine.referee.turn import JudgedTurn

_PLAIN_THROW = Dice(2, 1)


class Slip(StrEnum):
    # The jan pays the other side.
    WRONG_SIDE = "wrong_side"
    JAN_MISSED = "jan_missed"
    WRONG_WAYS = "wrong_ways"
    # A hit was priced as if it were in the other table.
    WRONG_TABLE = "wrong_table"
    DOUBLET_IGNORED = "doublet_ignored"
    # The next two look as if they might score, and do not.
    JAN_NOT_FULL = "jan_not_full"
    CORNER_NOT_HIT = "corner_not_hit"


class Miscount(NamedTuple):
    """`jan` is the one that was miscounted. There is none if it was only imagined."""

    slip: Slip
    jan: Jan | None = None


def miscounts(judged: JudgedTurn, given: int, *, for_thrower: bool) -> list[Miscount]:
    """Return each single slip that would give this count of one side's points.

    The list is empty if the count is right, or if no one slip explains it.
    """
    jans = [jan for jan in judged.jans if jan not in judged.void]
    own = [jan for jan in jans if jan.pays_thrower == for_thrower]
    others = [jan for jan in jans if jan not in own]
    right = sum(jan.points for jan in own)
    excess = given - right
    if not excess:
        return []
    if others and excess == sum(jan.points for jan in others):
        return [Miscount(Slip.WRONG_SIDE, jan) for jan in others]
    if not given:
        return [Miscount(Slip.JAN_MISSED, jan) for jan in own]

    found = [Miscount(Slip.WRONG_SIDE, jan) for jan in others if jan.points == excess]
    if given == sum(priced(jan.kind, _PLAIN_THROW, jan.ways, jan.target).points for jan in own):
        found.append(Miscount(Slip.DOUBLET_IGNORED))
    for jan in own:
        found += _slips_in(jan, judged.turn.dice, counted=jan.points + excess)
    if for_thrower and excess > 0:
        found += _imagined(judged, excess)
    return found


def _slips_in(jan: Jan, dice: Dice, counted: int) -> Iterator[Miscount]:
    """Yield the slips by which this jan alone would be counted as so many points."""
    ways, remainder = divmod(counted, jan.points // jan.ways)
    most_ways = 2 if jan.kind is Kind.HELPLESS else 3 if jan.kind in HITS | FILLS else 1
    if counted == 0:
        yield Miscount(Slip.JAN_MISSED, jan)
    elif not remainder and 1 <= ways <= most_ways:
        yield Miscount(Slip.WRONG_WAYS, jan)
    if jan.kind in HITS:
        in_other_table = TALON if jan.target in BIG_TABLE else COIN
        if counted == priced(jan.kind, dice, jan.ways, in_other_table).points:
            yield Miscount(Slip.WRONG_TABLE, jan)


def _imagined(judged: JudgedTurn, excess: int) -> Iterator[Miscount]:
    """Yield the jans that the position invites, that are not made, and that are worth `excess`."""
    mine, theirs = judged.before.board
    kinds, dice = {jan.kind for jan in judged.jans}, judged.turn.dice
    fill = priced(Kind.GRAND_JAN_FILLED, dice).points
    if nearly_full_jan(mine) and not kinds & (FILLS | CONSERVES) and excess % fill == 0:
        yield Miscount(Slip.JAN_NOT_FULL)
    corner_is_open = mine[COIN] and not theirs[THEIR_COIN]
    is_hit = kinds & {Kind.CORNER_HIT, Kind.MEZEAS}
    if corner_is_open and not is_hit and excess == priced(Kind.CORNER_HIT, dice).points:
        yield Miscount(Slip.CORNER_NOT_HIT)
