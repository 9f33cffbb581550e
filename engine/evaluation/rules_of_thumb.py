"""How a player judges a position at a glance, with no counting of throws and no net."""

from engine.laws.board import (
    BIG_TABLE,
    COIN,
    GRAND_JAN,
    JAN_DE_RETOUR,
    PETIT_JAN,
    TALON,
    THEIR_COIN,
    Board,
    Checkers,
    all_home,
    is_full,
    lone_points,
    nearly_full_jan,
    rearmost,
)
from engine.laws.ecrire import MARQUE
from engine.laws.jans import totals
from engine.referee.state import Terms
from engine.referee.turn import JudgedTurn

# What it is worth to hold each point with two checkers, and to have a spare on it.
_HELD = (0, 0, 0, 0, 0.5, 1, 1.5, 5, 5.5, 6, 6.5, 6, 16, *[0] * 6, 5, 5, 4.5, 4, 3.5, 3, 0)
_SPARE = (
    *(0, 0, 0.5, 0.9, 1.3, 1.7, 1.9, 1.6, 1.3, 0.8, 0.2, -0.5, -1.3),
    *(*[1] * 6, 2, 1.6, 1, 0.4, -0.2, -1, 0),
)


def worth(mine: Checkers, theirs: Checkers) -> float:
    """How much a player likes his checkers to stand so, with `theirs` as a threat to lone ones."""
    if all_home(mine):
        return -20 * sum(mine) + sum(min(mine[point], 2) for point in JAN_DE_RETOUR)
    going_round = sum(mine[THEIR_COIN:]) > 3 or not _can_still_fill_grand_jan(mine)
    total = 0.0
    for point, count in enumerate(mine):
        if not count:
            continue
        if going_round and point < JAN_DE_RETOUR.start:
            # Clear the back first, and keep a pair on the coin only while others must pass it.
            total += 0.15 * count * min(point, THEIR_COIN) - (3 * count if point == COIN else 0)
        elif count >= 2 and point != TALON:
            total += _HELD[point] + (count - 2) * _SPARE[point] - 0.6 * max(count - 3, 0)
        else:
            total += count * _SPARE[point]
    if sum(mine[GRAND_JAN.start :]) <= 3 and not mine[COIN] and mine[TALON] >= 2:
        # While the throws stay small, play for the petit jan.
        covered = sum(min(mine[point], 2) for point in PETIT_JAN)
        total += 2.5 * max(covered - 6, 0)
    for point in lone_points(mine):
        threats: float = sum(map(bool, theirs[point + 1 : point + 7])) * 2
        threats += sum(map(bool, theirs[point + 7 : point + 13])) * 0.5
        total -= threats * (0.45 if point in BIG_TABLE else 0.7)
    return total


def _can_still_fill_grand_jan(mine: Checkers) -> bool:
    return all(sum(mine[: point + 1]) >= 2 * k for k, point in enumerate(GRAND_JAN, 1))


def should_leave(held: JudgedTurn, terms: Terms) -> bool:
    """Hold with a full jan that has time in hand, or the better game; otherwise leave."""
    side, mine = held.turn.side, held.played
    own, other = (held.marks[0].score.of(s) for s in (side, side.other))
    if terms.a_ecrire and max(own.trous, other.trous) >= MARQUE:
        return own.trous >= other.trous
    if totals(held.jans)[1] > own.points + 2:
        return True
    if not any(mine):
        return False
    near = nearly_full_jan(mine)
    if near and is_full(mine, near[0]):
        jan = near[0]
        time_in_hand = sum((jan[-1] - point) * mine[point] for point in range(TALON, jan.stop))
        needed = 2 * sum(range(6))
        return time_in_hand - needed + own.points // 2 < 8
    if rearmost(mine) > PETIT_JAN.stop:
        return own.points < 6
    theirs = Board(mine, held.before.board.theirs).turned()
    return worth(mine, held.before.board.theirs) + own.points < worth(*theirs)
