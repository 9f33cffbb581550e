"""What the net is told of many states at once. training/net.h makes the same numbers.

Side 0 is about to throw. A set of points is an integer with a bit for each. The last axis of
every array runs over the states, since numpy is quick only along a long axis.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.laws.board import CHECKERS, COIN, JAN_DE_RETOUR, OFF, THEIR_COIN
from engine.laws.dice import THROWS
from engine.laws.score import TROU
from engine.referee.state import State

Array = NDArray[Any]

# Where each group of inputs begins. The first is the k-th checker on each point of each side.
_TROUS, _OWN_TROUS, _POINTS, _THROWS, _SHAPE, _ODDS, INPUTS = 720, 864, 888, 912, 919, 999, 1015
_SIDES = np.arange(2)[:, None]
_NUMBERS = np.arange(26)
_BITS = 2.0**_NUMBERS
_JANS = np.array([1, 7, 19])
# Each row picks out a point and all those behind it.
_BEHIND = np.tri(26, dtype=np.float32)
# How far each point lies behind the last point of each jan, and from being borne off.
_DISTANCES = np.maximum(np.array([6, 12, 24, OFF])[:, None] - _NUMBERS, 0).astype(np.float32)
_NEEDED = 2 * np.arange(1, 7)[:, None, None]
_SMALL_TABLES = 0x1F8007E

# A table by reach has a row for each distance from 0 to 12, and these pick its row for each throw.
_REACHES = np.arange(13, dtype=np.int32)[:, None, None]
_HIGH, _LOW = np.array(THROWS).T
_BOTH = _HIGH + _LOW
_DOUBLET = (_HIGH == _LOW)[:, None, None]
_CHANCES = np.where(_HIGH == _LOW, 1, 2).astype(np.float32)
_SCALES = 36 * np.array([4, 2, 4, 1, 1, 1, 1], dtype=np.float32)[:, None]


class Inputs(NamedTuple):
    """`values` has a row for each input in `used`. All the other inputs are 0 in every state.

    `standing` is each state's place in the table by trous.
    """

    used: Array
    values: Array
    standing: Array


class _Shape(NamedTuple):
    """Each has a value for each side and state. Those `seen` are in the opponent's numbering."""

    held: Array
    spare: Array
    gaps: Array
    to_coin: Array
    two_to_coin: Array
    seen_lone: Array
    seen_closed: Array
    forbids: Array
    missing: Array
    time: Array
    coin: Array
    home: Array


def inputs_of(states: Sequence[State]) -> Inputs:
    boards = b"".join([state.board.mine + state.board.theirs[::-1] for state in states])
    counts = np.frombuffer(boards, np.int8).reshape(-1, 2, 26).T.copy()
    scores = _scores(states)
    trous, points, bredouille = scores[0:6:3], scores[1:6:3], scores[2:6:3]
    shape, shape_rows = _shape(counts)
    standing = trous[0] * 12 + trous[1]

    stacks = counts[1:OFF].swapaxes(0, 1).reshape(48, -1)
    stack, height = np.nonzero(stacks.max(1)[:, None] > np.arange(CHECKERS))
    checkers = stacks[stack] > height.astype(np.int8)[:, None]

    rows = [
        _TROUS + standing[None],
        _OWN_TROUS + 12 * _SIDES + trous,
        _POINTS + 12 * _SIDES + points // 2 * 2 + bredouille,
        _THROWS + scores[6:],
        *(_SHAPE + 40 * _SIDES + row for row in shape_rows),
    ]
    flags = np.zeros((_ODDS - _TROUS, len(states)), bool)
    flags[np.concatenate(rows) - _TROUS, np.arange(len(states))] = True
    (raised,) = np.nonzero(flags.any(1))

    odds = _odds(shape, points, bredouille)
    return Inputs(
        np.concatenate([CHECKERS * stack + height, _TROUS + raised, np.arange(_ODDS, INPUTS)]),
        np.concatenate([checkers, flags[raised], odds], dtype=np.float32),
        standing,
    )


def _scores(states: Sequence[State]) -> Array:
    """Return each side's trous, points and bredouille, then the throws made, counted up to 6."""
    distinct: dict[Any, int] = {}
    places = [distinct.setdefault((s.score, s.thrower, s.throws), len(distinct)) for s in states]
    rows = [
        (*score.of(thrower)[:3], *score.of(thrower.other)[:3], min(throws, 6))
        for score, thrower, throws in distinct
    ]
    return np.array(rows).T.take(places, axis=1)


def _weighed(weights: Array, values: Array) -> Array:
    """Return weighted sums along the first axis of `values`."""
    sums: Array = weights @ values.reshape(len(values), -1).astype(weights.dtype)
    return sums.reshape(*weights.shape[:-1], *values.shape[1:])


def _shape(counts: Array) -> tuple[_Shape, list[Any]]:
    """Return the shape of each side's checkers, and the four inputs that sum it up."""
    short = np.maximum(2 - counts[1:OFF], 0).reshape(4, 6, 2, -1)
    lacking = short.sum(1, dtype=np.int8)[[0, 1, 3]]
    missing = np.minimum(lacking.min(0), 3)
    # Only one jan can lack fewer than three checkers.
    nearly_full = lacking < 3
    which = nearly_full[1] + 2 * nearly_full[2]
    inside = np.where(missing < 3, 63 << _JANS[which], 0).astype(np.int32)

    layers = np.stack([counts > 0, counts > 1, counts > 2, counts[::-1] > 0, counts[::-1] > 1], 1)
    one, two, three, seen_one, seen_two = _weighed(_BITS, layers).astype(np.int32)
    coin, off_coin = counts[COIN], ~(1 << COIN)
    distances = _weighed(_DISTANCES, counts).astype(np.int32)
    time = np.maximum((distances[:3] * nearly_full).sum(0) - 30, 0)
    behind = _weighed(_BEHIND, counts)
    petit, grand = ((behind[n : n + 6] >= _NEEDED).all(0) for n in (1, 7))
    shape = _Shape(
        held=one,
        spare=one & ~inside | three,
        gaps=inside & ~two,
        to_coin=one & off_coin | three,
        two_to_coin=two & off_coin | (coin > 3).astype(np.int32) << COIN,
        seen_lone=seen_one & ~seen_two,
        seen_closed=seen_two,
        forbids=np.array(1 << THEIR_COIN | petit * (63 << 19) | grand * (63 << 13), np.int32),
        missing=missing,
        time=time,
        coin=coin,
        home=behind[JAN_DE_RETOUR.start - 1] == 0,
    )
    kind = np.where(missing < 3, 1 + 3 * which + missing, 0)
    pips = distances[3]
    return shape, [petit + 2 * grand, 4 + kind, 14 + np.minimum(time // 3, 15), 30 + pips // 40]


def _priced(targets: Array) -> Array:
    """Return what each throw scores by hitting its set of lone checkers in one way."""
    count = np.bitwise_count(targets)
    found: Array = 2 * (count + count * _DOUBLET + np.bitwise_count(targets & _SMALL_TABLES))
    return found


def _odds(me: _Shape, points: Array, bredouille: Array) -> Array:
    """Nearly what each side's 36 throws would score, without listing their plays."""
    they = _Shape(*(each[::-1].copy() for each in me))
    reached = me.held << _REACHES

    struck, closed = reached & they.seen_lone, they.seen_closed << _REACHES[:7]
    by_high, by_low, by_sum = struck[_HIGH], struck[_LOW], struck[_BOTH]
    shut = closed[_HIGH] & closed[_LOW]
    hits = _priced(by_high) + _priced(by_low) * ~_DOUBLET + _priced(by_sum & ~shut)
    falses = _priced(by_sum & shut & ~(by_high | by_low))

    near = me.gaps & -me.gaps
    far = np.where(me.gaps == near, near, me.gaps - near)
    covered = me.spare << _REACHES
    to_near, to_far = covered & near != 0, covered & far != 0
    fills = (to_near & (me.missing == 1)).astype(np.uint8)
    ways = fills[_HIGH] + fills[_LOW] * ~_DOUBLET + fills[_BOTH]
    ways += ((me.missing == 0) & (me.time >= _REACHES))[_BOTH]
    ways += (me.missing == 2) & (to_near[_HIGH] & to_far[_LOW] | to_near[_LOW] & to_far[_HIGH])
    one_to_coin, two_to_coin = (
        starts << _REACHES[:7] & 1 << THEIR_COIN != 0 for starts in (me.to_coin, me.two_to_coin)
    )
    on_coin = one_to_coin[_HIGH] & (one_to_coin[_LOW] & ~_DOUBLET | two_to_coin[_LOW])
    ways += (me.coin >= 2) & (they.coin == 0) & on_coin
    jans = ways * np.where(_DOUBLET, 6, 4).astype(np.uint8)

    open_points = 0x1FFFFFE & ~(they.seen_lone | they.seen_closed | they.forbids)
    stuck = ((reached[:7] & open_points == 0) & ~me.home).astype(np.uint8)
    blocked = stuck[_HIGH] + stuck[_LOW]
    marks, to_trou = hits + jans, (TROU - points).astype(np.uint8)
    takes = marks >= to_trou
    given = ~takes & (falses + 2 * blocked >= to_trou[::-1])
    found = np.stack([hits, falses, jans, marks > 0, takes, given, blocked], axis=1)
    odds = _weighed(_CHANCES, found).swapaxes(0, 1) / _SCALES
    doubled = np.where((bredouille > 0) | (points == 0), odds[:, 4], 0)
    return np.concatenate([odds, doubled[:, None]], axis=1).reshape(INPUTS - _ODDS, -1)
