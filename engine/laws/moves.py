"""How checkers move: where they may stop and rest, the coin, and bearing off."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.laws.board import (
    COIN,
    JAN_DE_RETOUR,
    NO_CHECKERS,
    OFF,
    THEIR_COIN,
    THEIR_GRAND_JAN,
    Board,
    Checkers,
    all_home,
    moved,
    nearly_home,
    occupied,
    rearmost,
)
from engine.laws.dice import Dice
from engine.laws.tuples import maker


class Move(NamedTuple):
    """One checker's journey in the thrower's numbering; `end` is 25 when it is borne off.

    `rest` is the resting point of a checker that plays both dice, or 0 if none is named.
    """

    start: int
    end: int
    rest: int = 0

    def __str__(self) -> str:
        points = (self.start, self.rest, "off" if self.end == OFF else self.end)
        return "-".join(str(point) for point in points if point)


Moves = tuple[Move, ...]


class Candidate(NamedTuple):
    """A way to play a throw that the laws of movement allow. The duties may still forbid it."""

    moves: Moves
    after: Checkers
    dice_played: int = 2
    larger_numbers: int = 0


make_candidate = maker(Candidate)
_MOVES = [[Move(start, min(end, OFF)) for end in range(OFF + 6)] for start in range(OFF)]


def in_order(moves: Moves) -> Moves:
    """The canonical order: the longer move first, unless it has to wait for the other."""
    ordered = sorted(moves, key=lambda move: (move.start - move.end, move))
    if len(ordered) == 2:
        first, second = ordered
        if second.end == first.start or (first.end == OFF and second.start not in JAN_DE_RETOUR):
            return second, first
    return tuple(ordered)


@lru_cache(maxsize=4096)
def _forbidden_by(their_half: Checkers) -> tuple[int, ...]:
    """The opponent's jans that he can still fill, as points that I may not stop on."""
    his_points = their_half[-2::-1]  # From his talon to his coin.
    forbidden = [THEIR_COIN]
    for jan, first in ((JAN_DE_RETOUR, 0), (THEIR_GRAND_JAN, 6)):
        on_or_behind = sum(his_points[:first])
        for k in range(1, 7):
            on_or_behind += his_points[first + k - 1]
            if on_or_behind < 2 * k:
                break
        else:
            forbidden += jan
    return tuple(forbidden)


def forbidden_points(theirs: Checkers) -> tuple[int, ...]:
    """Where I may rest but not stop: his coin, and each of his jans that he can still fill."""
    return _forbidden_by(theirs[THEIR_COIN:])


def can_bear_off(mine: Checkers, start: int, die: int) -> bool:
    """An exact number bears off any checker, and a larger one only the rearmost."""
    return all_home(mine) and (
        start + die == OFF or (start + die > OFF and start == rearmost(mine))
    )


def two_could_reach(mine: Checkers, dice: Dice, point: int, coin_keeps: int = 0) -> bool:
    """Whether one die each could carry two checkers to `point`, sparing `coin_keeps`."""
    far, near = point - dice.high, point - dice.low
    needed = 2 if far == near else 1
    return mine[far] >= needed and mine[near] >= needed + (coin_keeps if near == COIN else 0)


def can_take_by_puissance(board: Board, dice: Dice) -> bool:
    mine, theirs = board
    return (
        not (mine[COIN] or theirs[COIN] or theirs[THEIR_COIN])
        and two_could_reach(mine, dice, THEIR_COIN)
        and not two_could_reach(mine, dice, COIN)
    )


def plays_of_both_dice(board: Board, dice: Dice, sparing: range = range(0)) -> Iterator[Candidate]:
    """Every way to play both dice. One position may be reached in several ways.

    Plays that would break a point of the jan `sparing` may be left out.
    """
    mine, theirs = board
    high, low = dice
    forbidden = forbidden_points(theirs)
    if nearly_home(mine):
        yield from _plays_while_bearing_off(board, dice, forbidden, sparing)
        return
    points = _movable(mine, sparing)

    high_starts = _starts(points, high, theirs, forbidden)
    low_starts = _starts(points, low, theirs, forbidden) if high_starts else []
    for first in high_starts:
        between = moved(mine, first, first + high)
        for second in low_starts:
            if between[second] and (high != low or first <= second):
                after = moved(between, second, second + low)
                if after[COIN] != 1:
                    moves = _MOVES[first][first + high], _MOVES[second][second + low]
                    yield make_candidate((moves, after, 2, 0))
    for start in _starts(points, high + low, theirs, forbidden):
        if not (theirs[start + high] and theirs[start + low]):
            after = moved(mine, start, start + high + low)
            if after[COIN] != 1:
                yield make_candidate(((_MOVES[start][start + high + low],), after, 2, 0))
    if can_take_by_puissance(board, dice):
        far, near = THEIR_COIN - high, THEIR_COIN - low
        after = moved(moved(mine, far, COIN), near, COIN)
        yield Candidate((_MOVES[far][COIN], _MOVES[near][COIN]), after)


def _starts(
    points: list[int], reach: int, theirs: Checkers, forbidden: tuple[int, ...]
) -> list[int]:
    """The points from which a checker may stop so far on."""
    return [p for p in points if (end := p + reach) < OFF and not (theirs[end] or end in forbidden)]


def _plays_while_bearing_off(
    board: Board, dice: Dice, forbidden: tuple[int, ...], sparing: range
) -> Iterator[Candidate]:
    """Here the order of the dice matters, since the first may open the edge for the second."""
    mine, theirs = board
    for one, other in [dice] if dice.is_doublet else [dice, dice[::-1]]:
        for first, between, larger in _steps(mine, theirs, one, sparing):
            if between == NO_CHECKERS:
                yield Candidate((first,), between, 2, larger)
            for second, after, also_larger in _steps(between, theirs, other, sparing):
                if second.end in forbidden or after[COIN] == 1:
                    continue
                if second.start == first.end:
                    yield Candidate((_MOVES[first.start][second.end],), after, 2, also_larger)
                if first.end not in forbidden and mine[second.start]:
                    yield Candidate((first, second), after, 2, larger + also_larger)


def plays_of_one_die(board: Board, die: int) -> Iterator[Candidate]:
    forbidden = forbidden_points(board.theirs)
    for move, after, larger in _steps(*board, die):
        if move.end not in forbidden and after[COIN] != 1:
            yield Candidate((move,), after, 1, larger)


def _steps(
    mine: Checkers, theirs: Checkers, die: int, sparing: range = range(0)
) -> Iterator[tuple[Move, Checkers, bool]]:
    """Each checker that one die can carry to a point free of opposing checkers, or off."""
    for start in _movable(mine, sparing):
        end = start + die
        if not theirs[end] if end < OFF else can_bear_off(mine, start, die):
            move = _MOVES[start][end]
            yield move, moved(mine, start, move.end), end > OFF


def _movable(mine: Checkers, sparing: range) -> list[int]:
    points = occupied(mine)
    return (
        [point for point in points if mine[point] > 2 or point not in sparing]
        if sparing
        else points
    )
