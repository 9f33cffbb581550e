"""Judge a turn without listing all its plays, as nearly every turn allows.

Nothing here is a law of its own: the tests hold these answers against the full list.
"""

from itertools import islice

from engine.laws.board import (
    CHECKERS,
    COIN,
    OFF,
    TALON,
    THEIR_COIN,
    Board,
    Checkers,
    NearlyFull,
    gaps,
    is_full,
    nearly_home,
    spares,
)
from engine.laws.dice import Dice
from engine.laws.moves import (
    Candidate,
    Moves,
    can_bear_off,
    forbidden_points,
    make_candidate,
    plays_of_both_dice,
)
from engine.laws.options import Rules
from engine.laws.plays import Plays, legal_plays


def plain_play(board: Board, dice: Dice, moves: Moves) -> Candidate | None:
    """Recognise moves that play both dice by the laws of movement; None if in doubt."""
    mine, theirs = board
    high, low = dice
    counts = bytearray(mine)
    if len(moves) == 2:
        reach = high
    elif len(moves) == 1:
        reach = high + low
    else:
        return None
    for start, end, rest in moves:
        if rest or not counts[start] or theirs[end]:
            return None
        if end == OFF:
            if reach > high or not can_bear_off(bytes(counts), start, reach):
                return None
        elif (
            end - start != reach
            or (end >= THEIR_COIN and end in forbidden_points(theirs))
            or (reach > high and theirs[start + high] and theirs[start + low])
        ):
            return None
        else:
            counts[end] += 1
        counts[start] -= 1
        reach = low
    return None if counts[COIN] == 1 else make_candidate((moves, bytes(counts), 2, 0))


def telling_plays(
    board: Board, dice: Dice, rules: Rules, near: NearlyFull | None, known: Candidate | None = None
) -> Plays:
    """Enough of the legal plays to score the throw.

    `near` is the thrower's nearly full jan. If `known`, a plain play, is legal, then one of
    the plays returned leaves the same position.
    """
    mine = board[0]
    if rules and (mine[COIN] >= CHECKERS - 2 or nearly_home(mine)):
        return legal_plays(board, dice, rules)
    if near:
        jan, lacking = near
        if not lacking and known and is_full(known.after, jan):
            return (known,)
        if not lacking or _might_fill(mine, dice, jan):
            plays = plays_of_both_dice(board, dice, sparing=jan)
            filling = (play for play in plays if is_full(play.after, jan))
            # Only a filling has ways to count.
            if full := list(filling if lacking else islice(filling, 1)):
                return full
    elif not (mine[TALON] or mine[COIN]) and sum(mine) <= 2:
        return legal_plays(board, dice, rules)  # The last checker may go off.
    known = known or next(plays_of_both_dice(board, dice), None)
    return (known,) if known else legal_plays(board, dice, rules)


def _might_fill(mine: Checkers, dice: Dice, jan: range) -> bool:
    """Whether spare checkers stand where the dice could bring them to the jan's gaps."""
    high, low = dice
    missing = gaps(mine, jan)
    one, other = missing[0], missing[-1]
    if len(missing) == 1:
        return bool(
            spares(mine, jan, one - high)
            or spares(mine, jan, one - low)
            or spares(mine, jan, one - high - low)
        )
    return bool(
        one == other == COIN
        or (spares(mine, jan, one - high) and spares(mine, jan, other - low))
        or (spares(mine, jan, one - low) and spares(mine, jan, other - high))
    )
