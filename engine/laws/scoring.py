"""What a throw scores. It depends on the position before the play, never on the play chosen."""

from engine.laws.board import (
    CHECKERS,
    COIN,
    JAN_NAMES,
    NO_CHECKERS,
    TALON,
    THEIR_COIN,
    Board,
    Checkers,
    NearlyFull,
    gaps,
    is_full,
    lone_points,
    moved,
    spares,
)
from engine.laws.dice import Dice
from engine.laws.jans import Jan, Kind, Route, priced
from engine.laws.moves import Move, two_could_reach
from engine.laws.options import MARGOT, PILE_DE_MISERE, RENCONTRE, Rules
from engine.laws.plays import Plays

_FILLED = {jan: Kind(f"{name}_filled") for jan, name in JAN_NAMES.items()}
_CONSERVED = {jan: Kind(f"{name}_conserved") for jan, name in JAN_NAMES.items()}
_SIX_TABLES = slice(2, 8)


def score_throw(
    board: Board,
    dice: Dice,
    legal: Plays,
    near: NearlyFull | None,
    rules: Rules,
    nth_throw: int = 0,
    opening_throw: Dice | None = None,
) -> tuple[Jan, ...]:
    """The jans of a throw, for both sides.

    `legal` is the legal plays, or just the telling ones, and `near` the thrower's nearly full
    jan. `nth_throw` counts his throws in the relevé, this one included. `opening_throw` is
    given on the game's second throw.
    """
    mine, theirs = board
    high, low = dice
    jans = []

    target = theirs.find(1, low + 1)
    while target > 0:
        # A negative index would wrap round to the far end of the board.
        if (
            mine[target - low]
            or (target > high and mine[target - high])
            or (target > high + low and mine[target - high - low])
        ):
            jans.append(_hit(board, dice, target))
        target = theirs.find(1, target + 1)
    if not theirs[THEIR_COIN] and mine[COIN] >= 2 and two_could_reach(mine, dice, THEIR_COIN, 2):
        routes = tuple(Route(THEIR_COIN - die, THEIR_COIN) for die in dice)
        jans.append(priced(Kind.CORNER_HIT, dice, 1, THEIR_COIN, routes))
    if nth_throw == 3 and _makes_six_tables(board, dice):
        routes = tuple(Route(TALON, TALON + die) for die in dice)
        jans.append(priced(Kind.SIX_TABLES, dice, routes=routes))
    if mine[TALON] == CHECKERS - 2 and (early := _jan_of_two_checkers(board, dice)):
        jans.append(early)

    # The duties leave plays that all fill, or all end the relevé, so any one of them tells.
    _, after, dice_played, _ = legal[0]
    if near and is_full(after, near[0]):
        jan, lacking = near
        jans.append(_filling(board, dice, jan, legal) if lacking else priced(_CONSERVED[jan], dice))
    if after == NO_CHECKERS:
        jans.append(priced(Kind.SORTIE, dice))
    if rules:
        jans += _old_jans(board, dice, legal, rules, opening_throw)
    if dice_played < 2:
        jans.append(priced(Kind.HELPLESS, dice, 2 - dice_played))
    return tuple(jans)


def _routes_to(board: Board, dice: Dice, target: int) -> tuple[Route, ...]:
    """The ways to reach a point: each die, and the sum if a resting point is not closed."""
    mine, theirs = board
    high, low = dice
    faces = (high,) if high == low else (low, high)
    routes = []
    for die in faces:
        if target > die and mine[target - die]:
            routes.append(Route(target - die, target))
    start = target - high - low
    if start > 0 and mine[start]:
        rests = tuple([start + die for die in faces if theirs[start + die] < 2])
        if rests:
            routes.append(Route(start, target, rests))
    return tuple(routes)


def _hit(board: Board, dice: Dice, target: int) -> Jan:
    """A hit is false when only the sum reaches the checker and every resting point is closed."""
    if routes := _routes_to(board, dice, target):
        return priced(Kind.TRUE_HIT, dice, len(routes), target, routes)
    start = target - dice.high - dice.low
    closed = tuple(sorted({start + dice.high, start + dice.low}))
    return priced(Kind.FALSE_HIT, dice, 1, target, (Route(start, target, closed),))


def _jan_of_two_checkers(board: Board, dice: Dice) -> Jan | None:
    """Mézéas and deux tables: the jans of a side with only two checkers off its talon."""
    mine, theirs = board
    if mine[COIN] == 2 and dice.low == 1:
        kind = Kind.CONTRE_MEZEAS if theirs[THEIR_COIN] else Kind.MEZEAS
        return priced(kind, dice, 1, THEIR_COIN, (Route(COIN, THEIR_COIN),))
    for to_mine, to_theirs in (dice, dice[::-1]):
        one, other = COIN - to_mine, THEIR_COIN - to_theirs
        if mine[one] and mine[other] > (one == other):
            kind = Kind.CONTRE_DEUX_TABLES if theirs[THEIR_COIN] else Kind.DEUX_TABLES
            return priced(kind, dice, routes=(Route(one, COIN), Route(other, THEIR_COIN)))
    return None


def _makes_six_tables(board: Board, dice: Dice) -> bool:
    mine, theirs = board
    if mine[TALON + dice.high] or mine[TALON + dice.low] or dice.is_doublet or mine[TALON] < 2:
        return False
    return mine[_SIX_TABLES].count(1) == 4 and not any(theirs[_SIX_TABLES])


def _filling(board: Board, dice: Dice, jan: range, legal: Plays) -> Jan:
    """Two missing checkers make one way. One is filled by each die and by the sum."""
    missing = gaps(board.mine, jan)
    if len(missing) == 2:
        routes = tuple(Route(move.start, move.end) for move in legal[0].moves)
        return priced(_FILLED[jan], dice, routes=routes)
    routes = tuple(
        route
        for route in _routes_to(board, dice, missing[0])
        if spares(board.mine, jan, route.start) and _is_played(route, board.mine, legal)
    )
    return priced(_FILLED[jan], dice, len(routes), missing[0], routes)


def _is_played(route: Route, mine: Checkers, legal: Plays) -> bool:
    if route.rests:
        after = moved(mine, route.start, route.end)
        return any(play.after == after for play in legal)
    move = Move(route.start, route.end)
    return any(move in play.moves for play in legal)


def _old_jans(
    board: Board, dice: Dice, legal: Plays, rules: Rules, opening_throw: Dice | None
) -> list[Jan]:
    mine, theirs = board
    jans = []
    if RENCONTRE in rules and dice == opening_throw:
        jans.append(priced(Kind.RENCONTRE, dice))
    if MARGOT in rules:
        lone = lone_points(theirs)
        for gap in (point + 1 for point in lone if point + 2 in lone):
            if not (mine[gap] or theirs[gap]) and (routes := _routes_to(board, dice, gap)):
                jans.append(priced(Kind.MARGOT, dice, len(routes), gap, routes))
    if PILE_DE_MISERE in rules and all(play.after[COIN] == CHECKERS for play in legal):
        jans.append(priced(Kind.PILE_CONSERVED if mine[COIN] == CHECKERS else Kind.PILE_MADE, dice))
    return jans
