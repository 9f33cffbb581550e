"""Reading and writing games and judging a throw, as other programs call for them."""

import io
import os
from collections.abc import Iterable, Iterator

from engine.analysis import Play, analyse_throw
from engine.importing.choices import Choices
from engine.importing.file import GameFile
from engine.laws.dice import Dice
from engine.laws.jans import Jan
from engine.laws.options import rules_named
from engine.laws.position import Position
from engine.laws.side import Side
from engine.notation import writer
from engine.notation.numbering import NUMBERINGS
from engine.notation.record import Record
from engine.referee.game import in_moves


def read_games(source: str | bytes) -> Iterator[Record]:
    """Yield the games in a text or in a file's bytes. Raises UnreadableFile if there is none."""
    if isinstance(source, str):
        yield from GameFile(io.BytesIO(source.encode()), Choices(encoding="utf-8"))
    else:
        yield from GameFile(io.BytesIO(source))


def read_file(path: str | os.PathLike[str]) -> Iterator[Record]:
    """Yield the games in a file, one at a time. Raises UnreadableFile if there is none."""
    with open(path, "rb") as file:
        yield from GameFile(file)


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
