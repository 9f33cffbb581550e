"""Going through a file's games in a way that can be left, and taken up again cheaply."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.importing.file import Found, GameFile
from engine.notation.record import Record


class Place(NamedTuple):
    """`games` have gone by. Reading may start again on `line`, above which are `games_above`."""

    games: int = 0
    line: int = 1
    games_above: int = 0


def games_from(file: GameFile, place: Place) -> Iterator[tuple[Found | None, Place]]:
    """Each game after the place, with the place after it. None is a game that is passed over."""
    line, above, last_line = place.line, place.games_above, 0
    for count, game in enumerate(file.split(line), above + 1):
        if not isinstance(game, Record):
            if game[0].line > last_line:  # It shares no line with the game before.
                line, above = game[0].line, count - 1
            last_line = game[-1].last_line
        yield (game if count > place.games else None), Place(count, line, above)
