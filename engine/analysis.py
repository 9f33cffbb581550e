"""What each of the 21 throws would do in a position."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from engine.laws import plays, scoring
from engine.laws.board import COIN, Board, nearly_full_jan
from engine.laws.dice import THROWS, Dice
from engine.laws.jans import CONSERVES, FILLS, Jan, Kind, totals
from engine.laws.moves import Moves
from engine.laws.options import ORDINARY, Rules
from engine.laws.position import Position
from engine.laws.side import Side
from engine.notation.writer import write_play


class Play(NamedTuple):
    """A legal play, and the position it leaves before any return to the talons."""

    moves: Moves
    position: Position

    def __str__(self) -> str:
        return write_play(self.moves, Side.WHITE)


class Throw(NamedTuple):
    """A throw's jans, and one play for each position that it can lead to."""

    dice: Dice
    jans: tuple[Jan, ...]
    plays: tuple[Play, ...]
    takes_coin: bool

    @property
    def marks(self) -> int:
        return totals(self.jans)[0]

    @property
    def gives(self) -> int:
        return totals(self.jans)[1]


def analyse_throw(
    position: Position,
    side: Side,
    dice: Dice,
    rules: Rules = ORDINARY,
    nth_throw: int = 0,
    opening_throw: Dice | None = None,
) -> Throw:
    board = position.seen_by(side)
    legal = plays.legal_plays(board, dice, rules)
    return Throw(
        dice,
        scoring.score_throw(
            board, dice, legal, nearly_full_jan(board.mine), rules, nth_throw, opening_throw
        ),
        tuple(
            Play(play.moves, Position.of(Board(play.after, board.theirs), side))
            for play in plays.distinct(legal)
        ),
        takes_coin=not board.mine[COIN] and any(play.after[COIN] for play in legal),
    )


def analyse(
    position: Position,
    side: Side,
    rules: Rules = ORDINARY,
    nth_throw: int = 0,
    opening_throw: Dice | None = None,
) -> list[Throw]:
    return [analyse_throw(position, side, d, rules, nth_throw, opening_throw) for d in THROWS]


def _scores(kinds: Iterable[Kind], ways: int = 1) -> Callable[[Throw], bool]:
    return lambda throw: any(jan.kind in kinds and jan.ways >= ways for jan in throw.jans)


_CHANCES: dict[str, Callable[[Throw], bool]] = {
    "hit": _scores({Kind.TRUE_HIT}),
    "false_hit": _scores({Kind.FALSE_HIT}),
    "corner_hit": _scores({Kind.CORNER_HIT}),
    "fill": _scores(FILLS),
    "fill_two_ways_or_more": _scores(FILLS, ways=2),
    "conserve": _scores(CONSERVES),
    "take_corner": lambda throw: throw.takes_coin,
}


def chances(throws: list[Throw]) -> dict[str, int]:
    """How many throws out of 36 hit, fill, conserve and take the coin."""
    return {
        name: sum(throw.dice.chances for throw in throws if does(throw))
        for name, does in _CHANCES.items()
    }
