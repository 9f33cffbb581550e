"""What the net is told of many states at once. training/net.h makes the same numbers.

Side 0 is about to throw. A set of points is an integer with a bit for each.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.laws.board import COIN, JAN_DE_RETOUR, OFF, THEIR_COIN
from engine.laws.dice import THROWS
from engine.laws.score import TROU
from engine.referee.state import State

Array = NDArray[Any]

# Where each group of inputs begins. The first is the k-th checker on each point of each side.
_TROUS, _OWN_TROUS, _POINTS, _THROWS, _SHAPE, _ODDS, INPUTS = 720, 864, 888, 912, 919, 999, 1015
_NUMBERS = np.arange(26, dtype=np.int32)
_BITS = (1 << _NUMBERS).astype(np.int32)
_JANS = np.array([1, 7, 19])
_HIGH, _LOW = np.array(THROWS, dtype=np.int32).T
_DOUBLET = _HIGH == _LOW
_CHANCES = np.where(_DOUBLET, 1, 2).astype(np.float32)
_SMALL_TABLES = 0x1F8007E
_SCALES = 36 * np.array([4, 2, 4, 1, 1, 1, 1], dtype=np.float32)


class _Shape(NamedTuple):
    """Each has a value for each state and side. Those `seen` are in the opponent's numbering."""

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


def inputs_of(states: Sequence[State]) -> tuple[Array, Array]:
    """A row of inputs for each state, and its place in the table by trous."""
    boards = b"".join([state.board.mine + state.board.theirs[::-1] for state in states])
    counts = np.frombuffer(boards, np.uint8).reshape(-1, 2, 26).astype(np.int32)
    scores = np.array([_score(state) for state in states], dtype=np.int32)
    trous, points, bredouille = scores[:, 0:6:3], scores[:, 1:6:3], scores[:, 2:6:3]
    shape, shape_rows = _shape(counts)
    standing, sides = trous[:, 0] * 12 + trous[:, 1], np.arange(2)

    inputs = np.zeros((len(states), INPUTS), np.float32)
    inputs[:, :_TROUS] = (counts[:, :, 1:OFF, None] > np.arange(15)).reshape(len(states), -1)
    rows = [
        _TROUS + standing[:, None],
        _OWN_TROUS + 12 * sides + trous,
        _POINTS + 12 * sides + points // 2 * 2 + bredouille,
        _THROWS + np.minimum(scores[:, 6:], 6),
        *(_SHAPE + 40 * sides + row for row in shape_rows),
    ]
    np.put_along_axis(inputs, np.concatenate(rows, axis=1), 1, axis=1)
    inputs[:, _ODDS:] = _odds(shape, points, bredouille).reshape(len(states), -1)
    return inputs, standing


def _score(state: State) -> tuple[int, ...]:
    own, other = state.score.of(state.thrower), state.score.of(state.thrower.other)
    return (*own[:3], *other[:3], state.throws)


def _set(holds: Array) -> Array:
    found: Array = holds @ _BITS
    return found


def _shape(counts: Array) -> tuple[_Shape, list[Any]]:
    lacking = np.maximum(2 - counts[..., 1:OFF], 0).reshape(-1, 2, 4, 6).sum(-1)[..., [0, 1, 3]]
    which, missing = lacking.argmin(-1), np.minimum(lacking.min(-1), 3)
    jan = np.where(missing < 3, _JANS[which], -99)[..., None]
    inside = (jan <= _NUMBERS) & (jan + 6 > _NUMBERS)
    free = counts - 2 * (_NUMBERS == COIN)
    time = np.maximum((counts * np.maximum(jan + 5 - _NUMBERS, 0)).sum(-1) - 30, 0)
    behind, needed = counts.cumsum(-1), 2 * np.arange(1, 7)
    petit, grand = ((behind[..., n : n + 6] >= needed).all(-1) for n in (1, 7))
    shape = _Shape(
        held=_set(counts > 0),
        spare=_set(counts > 2 * inside),
        gaps=_set(inside & (counts < 2)),
        to_coin=_set(free > 0),
        two_to_coin=_set(free > 1),
        seen_lone=_set(counts[..., ::-1] == 1),
        seen_closed=_set(counts[..., ::-1] > 1),
        forbids=np.array(1 << THEIR_COIN | petit * (63 << 19) | grand * (63 << 13), np.int32),
        missing=missing,
        time=time,
        coin=counts[..., COIN],
        home=behind[..., JAN_DE_RETOUR.start - 1] == 0,
    )
    kind = np.where(missing < 3, 1 + 3 * which + missing, 0)
    pips = counts @ (OFF - _NUMBERS)
    return shape, [petit + 2 * grand, 4 + kind, 14 + np.minimum(time // 3, 15), 30 + pips // 40]


def _priced(targets: Array) -> Array:
    count = np.bitwise_count(targets)
    found: Array = 2 * (count + count * _DOUBLET + np.bitwise_count(targets & _SMALL_TABLES))
    return found


def _odds(shape: _Shape, points: Array, bredouille: Array) -> Array:
    """Nearly what each side's 36 throws would score, without listing their plays."""
    me = _Shape(*(each[..., None] for each in shape))
    they = _Shape(*(each[:, ::-1] for each in me))
    high, low, both, lone = _HIGH, _LOW, _HIGH + _LOW, they.seen_lone

    by_high, by_sum = me.held << high & lone, me.held << both & lone
    by_low = (me.held << low & lone) * ~_DOUBLET
    shut = they.seen_closed << high & they.seen_closed << low
    hits = _priced(by_high).astype(np.int16) + _priced(by_low) + _priced(by_sum & ~shut)
    falses = _priced(by_sum & shut & ~by_high & ~by_low)

    def reaches(gap: Array, die: Array) -> Array:
        found: Array = me.spare << die & gap != 0
        return found

    near = me.gaps & -me.gaps
    far = np.where(me.gaps == near, near, me.gaps - near)
    ways = ((me.missing == 0) & (me.time >= both)).astype(np.int16)
    for die, counts in ((high, True), (low, ~_DOUBLET), (both, True)):
        ways += (me.missing == 1) & reaches(me.gaps, die) & counts
    pair = reaches(near, high) & reaches(far, low) | reaches(near, low) & reaches(far, high)
    ways += (me.missing == 2) & pair
    second = np.where(_DOUBLET, me.two_to_coin, me.to_coin)
    on_coin = (me.to_coin << high & second << low) >> THEIR_COIN & 1 == 1
    ways += (me.coin >= 2) & (they.coin == 0) & on_coin
    jans = ways * np.where(_DOUBLET, 6, 4).astype(np.int16)

    open_points = 0x1FFFFFE & ~(lone | they.seen_closed | they.forbids)
    blocked = sum(
        ((me.held << die & open_points == 0) & ~me.home).astype(np.int16) for die in (high, low)
    )
    takes = points[..., None] + hits + jans >= TROU
    given = ~takes & (points[:, ::-1, None] + falses + 2 * blocked >= TROU)
    found = [hits, falses, jans, hits + jans > 0, takes, given, blocked]
    odds = np.stack([each @ _CHANCES for each in found], axis=-1) / _SCALES
    doubled = np.where((bredouille > 0) | (points == 0), odds[..., 4], 0)
    return np.concatenate([odds, doubled[..., None]], axis=-1)
