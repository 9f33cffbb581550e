"""The duties, which choose the legal plays among those that the checkers could make."""

from collections.abc import Callable, Sequence

from engine.laws.board import (
    CHECKERS,
    COIN,
    NO_CHECKERS,
    Board,
    Checkers,
    is_full,
    nearly_full_jan,
)
from engine.laws.dice import Dice
from engine.laws.moves import (
    Candidate,
    in_order,
    plays_of_both_dice,
    plays_of_one_die,
)
from engine.laws.options import PILE_DE_MISERE, SORTIE_2013, Rules

Plays = Sequence[Candidate]


def fullest_plays(board: Board, dice: Dice) -> Plays:
    """Play both dice if possible; else the higher, else the lower, else nothing."""
    return (
        list(plays_of_both_dice(board, dice))
        or list(plays_of_one_die(board, dice.high))
        or list(plays_of_one_die(board, dice.low))
        or [Candidate((), board.mine, 0)]
    )


def _fewest_larger_numbers(plays: Plays, mine: Checkers, rules: Rules) -> Plays:
    if SORTIE_2013 not in rules:
        return plays
    fewest = min(play.larger_numbers for play in plays)
    return [play for play in plays if play.larger_numbers == fewest]


def _bear_off_the_last(plays: Plays, mine: Checkers, rules: Rules) -> Plays:
    return [play for play in plays if play.after == NO_CHECKERS]


def _end_with_a_full_jan(plays: Plays, mine: Checkers, rules: Rules) -> Plays:
    near = nearly_full_jan(mine)
    return [play for play in plays if is_full(play.after, near[0])] if near else plays


def _pile_up(plays: Plays, mine: Checkers, rules: Rules) -> Plays:
    if PILE_DE_MISERE not in rules or any(m.end > COIN for play in plays for m in play.moves):
        return plays
    return [play for play in plays if play.after[COIN] == CHECKERS]


# Each duty is applied to the plays that the one before leaves, and binds only if one obeys it.
DUTIES: dict[str, Callable[[Plays, Checkers, Rules], Plays]] = {
    "fewest-larger-numbers": _fewest_larger_numbers,
    "must-bear-off-last": _bear_off_the_last,
    "must-fill": _end_with_a_full_jan,
    "must-pile": _pile_up,
}


def legal_plays(board: Board, dice: Dice, rules: Rules) -> Plays:
    """Every legal play, in each of its spellings. If no die can be played, the empty play."""
    plays = fullest_plays(board, dice)
    for duty in DUTIES.values():
        plays = duty(plays, board.mine, rules) or plays
    return plays


def distinct(plays: Plays) -> list[Candidate]:
    """One play for each resulting position, in its shortest spelling, rearmost checkers first."""
    shortest = {play.after: play for play in sorted(plays, key=lambda p: -len(p.moves))}
    ordered = (play._replace(moves=in_order(play.moves)) for play in shortest.values())
    return sorted(ordered, key=lambda play: [(move.start, -move.end) for move in play.moves])
