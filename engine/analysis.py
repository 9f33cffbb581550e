"""What each of the 21 throws would do in a position."""

from typing import NamedTuple

from engine.laws import plays, scoring
from engine.laws.board import Board, nearly_full_jan
from engine.laws.chances import counted, takes_coin
from engine.laws.dice import THROWS, Dice
from engine.laws.jans import Jan, totals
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
        takes_coin=takes_coin(board, legal),
    )


def analyse(
    position: Position,
    side: Side,
    rules: Rules = ORDINARY,
    nth_throw: int = 0,
    opening_throw: Dice | None = None,
) -> list[Throw]:
    return [analyse_throw(position, side, d, rules, nth_throw, opening_throw) for d in THROWS]


def chances(throws: list[Throw]) -> dict[str, int]:
    """How many throws out of 36 hit, fill, conserve and take the coin."""
    return counted((throw.dice, throw.jans, throw.takes_coin) for throw in throws)
