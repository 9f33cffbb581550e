"""Which law a recorded play breaks, if any."""

from collections.abc import Iterator

from engine.findings import LawError
from engine.laws.board import (
    COIN,
    JAN_DE_RETOUR,
    JAN_NAMES,
    OFF,
    THEIR_COIN,
    Board,
    Checkers,
    all_home,
    moved,
    nearly_full_jan,
    rearmost,
)
from engine.laws.dice import Dice
from engine.laws.moves import (
    Move,
    Moves,
    can_take_by_puissance,
    forbidden_points,
    plays_of_one_die,
)
from engine.laws.options import Rules
from engine.laws.plays import DUTIES, Plays, distinct, fullest_plays, legal_plays


def carry_out(board: Board, moves: Moves) -> Checkers:
    """My checkers after the moves, lawful or not. Raises LawError if no hand could make them."""
    mine = board.mine
    for start, end, _ in sorted(moves):
        if not mine[start]:
            raise LawError("no-checker", point=start)
        if board.theirs[end]:
            raise LawError("occupied", point=end)
        mine = moved(mine, start, end)
    return mine


def fits_dice(moves: Moves, dice: Dice) -> bool:
    """Whether the lengths of the moves are ones that the dice could give."""
    high, low = dice
    match list(_legs(moves)):
        case []:
            return True
        case [only]:
            return any(_fits(only, reach) for reach in (high, low, high + low))
        case [one, other]:
            return (
                (_fits(one, high) and _fits(other, low))
                or (_fits(one, low) and _fits(other, high))
                or _is_puissance(moves, dice)
            )
    return False


def breach(
    board: Board, dice: Dice, moves: Moves, after: Checkers, known: Plays, rules: Rules
) -> LawError | None:
    """The first law broken by `moves`, which leave `after`; None if they are a legal play.

    `known` is any plays already known to be legal, which may save listing them all.
    """
    if not fits_dice(moves, dice):
        law = "backwards" if any(leg.end <= leg.start for leg in _legs(moves)) else "wrong-length"
        return LawError(law, recorded_play=moves, dice=str(dice))
    for move in moves:
        if board.theirs[move.rest]:
            return LawError("rest-occupied", point=move.rest)
    if any(play.after == after for play in known):
        return None
    legal = legal_plays(board, dice, rules)
    if any(play.after == after for play in legal):
        return None
    error = _against_movement(board, dice, moves, after) or _against_duty(board, dice, after, rules)
    return LawError(
        error.law, **error.facts, recorded_play=moves, expected_play=distinct(legal)[0].moves
    )


def _legs(moves: Moves) -> Iterator[Move]:
    for start, end, rest in moves:
        yield from (Move(start, rest), Move(rest, end)) if rest else (Move(start, end),)


def _fits(move: Move, reach: int) -> bool:
    return move.start + reach == move.end or (move.end == OFF and move.start + reach > OFF)


def _is_puissance(moves: Moves, dice: Dice) -> bool:
    wanted = [Move(THEIR_COIN - die, COIN) for die in dice]
    return dice.low > 1 and sorted(moves) == wanted


def _against_movement(board: Board, dice: Dice, moves: Moves, after: Checkers) -> LawError | None:
    mine, theirs = board
    for start, end, _ in moves:
        if end in forbidden_points(theirs) and after[end] > mine[end]:
            if end == THEIR_COIN:
                return LawError("their-coin")
            jan = "petit_jan" if end in JAN_DE_RETOUR else "grand_jan"
            return LawError("forbidden-jan", point=end, jan=jan)
        if end - start > dice.high:
            rests = [start + die for die in sorted(set(dice))]
            if all(theirs[rest] for rest in rests):
                return LawError("no-resting-point", point=start, points=rests)
        if end == OFF and not all_home(after):
            return LawError("not-home", point=rearmost(after))
        if end == OFF and end - start not in (*dice, sum(dice)) and rearmost(after) < start:
            return LawError("not-rearmost", point=rearmost(after))
    if _is_puissance(moves, dice) and not can_take_by_puissance(board, dice):
        held = mine[COIN] or theirs[THEIR_COIN]
        return LawError("puissance-coin-held" if held else "puissance-direct")
    if moves and after[COIN] == 1:
        return LawError("lone-on-coin")
    return None


def _against_duty(board: Board, dice: Dice, after: Checkers, rules: Rules) -> LawError:
    plays = fullest_plays(board, dice)
    if all(play.after != after for play in plays):
        fewer = (play.after for die in dice for play in plays_of_one_die(board, die))
        if after != board.mine and after not in fewer:
            return LawError("not-playable", dice=str(dice))
        if plays[0].dice_played == 2:
            return LawError("must-play-both")
        return LawError("must-play-one" if after == board.mine else "must-play-higher")
    for law, duty in DUTIES.items():  # noqa: B007
        plays = duty(plays, board.mine, rules) or plays
        if all(play.after != after for play in plays):
            break
    if law == "must-fill" and (near := nearly_full_jan(board.mine)):
        jan, lacking = near
        return LawError(law if lacking else "must-conserve", jan=JAN_NAMES[jan])
    return LawError(law)
