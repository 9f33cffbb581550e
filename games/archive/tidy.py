"""Data for a paper: a row for each turn or jan, and the whole public archive in one zip.

docs/statistics.md describes the columns.
"""

import io
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from engine.laws.board import Board
from engine.laws.position import Position
from engine.laws.score import Score
from engine.laws.side import Side
from engine.notation.numbering import OWN
from games.archive import exports
from games.http.spreadsheets import csv_lines
from games.models import Description, Game, Turn, Visibility

FORMS = ("turns", "jans")
_OF_GAME = ("game", "white", "black", "date", "kind", "winner", "simulated", "composed", "counted")
_OF_THROW = ("index", "turn", "side", "die_high", "die_low")
_OF_TURN = ("play", "points", "points_given", "before", "after")
_OF_SCORE = ("white_trous", "white_points", "black_trous", "black_points")
_OF_JAN = ("jan", "pays", "points", "ways", "target")
_CREDITS = ("Source", "Page", "Transcription", "Licence")
_GAMES_AT_ONCE = 50


def _games(ids: Sequence[int]) -> Iterator[list[Game]]:
    for start in range(0, len(ids), _GAMES_AT_ONCE):
        found = Game.objects.in_bulk(some := ids[start : start + _GAMES_AT_ONCE])
        yield [found[pk] for pk in some if pk in found]


def _of_game(game: Game) -> tuple[Any, ...]:
    flags = map(int, (game.simulated, game.composed, game.is_counted()))
    return game.pk, game.white, game.black, game.date, game.kind, game.result, *flags


def rows(ids: Sequence[int], form: str) -> Iterator[Sequence[Any]]:
    yield *_OF_GAME, *_OF_THROW, *(_OF_JAN if form == "jans" else _OF_TURN + _OF_SCORE)
    for games in _games(ids):
        turns: dict[int, list[Any]] = {game.pk: [] for game in games}
        for turn in (
            Turn.objects.filter(game__in=games).order_by("game", "index").values_list(named=True)
        ):
            turns[turn.game_id].append(turn)
        for game in games:
            about = _of_game(game)
            for turn in turns[game.pk]:
                throw = *about, turn.index, turn.number, turn.side, *map(int, turn.dice.split("-"))
                if form == "turns":
                    yield *throw, *_of_turn(turn)
                    continue
                for jan in turn.jans:
                    yield (
                        *throw,
                        jan["kind"],
                        jan["side"],
                        jan["points"],
                        jan["ways"],
                        jan.get("target"),
                    )


def _of_turn(turn: Any) -> tuple[Any, ...]:
    side, (white, black) = Side(turn.side), Score.parse(turn.score)
    points = (
        sum(jan["points"] for jan in turn.jans if jan["side"] == s) for s in (side, side.other)
    )
    positions = (str(Position.of(Board.from_key(key), side)) for key in (turn.before, turn.after))
    # A spreadsheet would take 1-7 for a date.
    return turn.play.replace("-", ">"), *points, *positions, *white[:2], *black[:2]


def whole_archive() -> Iterator[bytes]:
    """The public games, without the baseline. The zip is made as it is read."""
    public = Game.objects.live().filter(visibility=Visibility.PUBLIC, baseline=False)
    stored, licences = exports.Stored(public.order_by("pk")), Counter[str]()

    def credits() -> Iterator[Sequence[Any]]:
        yield *_OF_GAME, "title", *map(str.lower, _CREDITS)
        for games in _games(stored.ids):
            tags = dict(Description.objects.filter(game__in=games).values_list("game", "tags"))
            for game in games:
                own = dict(tags.get(game.pk, ()))
                licences[own.get("Licence", "")] += 1
                yield *_of_game(game), game.title, *(own.get(name, "") for name in _CREDITS)

    def licence_text() -> Iterator[str]:
        yield "Each game keeps its own source, transcriber and licence, which games.csv gives.\n\n"
        for licence, count in licences.most_common():
            yield f"{count:7}  {licence or 'No licence is stated.'}\n"

    return _zipped(
        {
            "games.ttn": exports.export(stored, "ttn", OWN),
            "games.csv": csv_lines(credits()),
            **{f"{form}.csv": csv_lines(rows(stored.ids, form)) for form in FORMS},
            "LICENCES.txt": licence_text(),
        }
    )


class _Pipe(io.RawIOBase):
    def __init__(self) -> None:
        self.pieces: list[bytes] = []

    def write(self, data: Any) -> int:
        self.pieces.append(bytes(data))
        return len(data)


def _zipped(files: dict[str, Iterable[str]]) -> Iterator[bytes]:
    with zipfile.ZipFile(pipe := _Pipe(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, pieces in files.items():
            with archive.open(name, "w", force_zip64=True) as file:
                for piece in pieces:
                    file.write(piece.encode())
                    yield from pipe.pieces
                    pipe.pieces.clear()
    yield from pipe.pieces
