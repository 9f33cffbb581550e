"""Writing a game and judging a throw, as other programs call for them."""

from collections.abc import Iterable

from engine.analysis import Play, analyse_throw
from engine.laws.dice import Dice
from engine.laws.jans import Jan
from engine.laws.options import rules_named
from engine.laws.position import Position
from engine.laws.side import Side
from engine.notation import writer
from engine.notation.numbering import NUMBERINGS
from engine.notation.record import Record
from engine.referee.game import in_moves


def write_game(record: Record, *, numbering: str = "own") -> str:
    """The canonical text of a game."""
    if numbering not in NUMBERINGS:
        raise ValueError(f"“{numbering}” is not a numbering. Choose from {', '.join(NUMBERINGS)}.")
    return writer.write_game(in_moves(record), NUMBERINGS[numbering])


def legal_plays(
    position: Position, side: Side, dice: tuple[int, int], *, rules: str | Iterable[str] = ()
) -> tuple[Play, ...]:
    """One play for each position that the throw can lead to."""
    return analyse_throw(position, Side(side), Dice.of(*dice), rules_named(rules)).plays


def score_throw(
    position: Position,
    side: Side,
    dice: tuple[int, int],
    *,
    rules: str | Iterable[str] = (),
    throw: int = 0,
) -> tuple[Jan, ...]:
    """The jans of a throw. `throw` says which of the side's throws in the relevé it is."""
    return analyse_throw(position, Side(side), Dice.of(*dice), rules_named(rules), throw).jans
