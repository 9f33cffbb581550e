"""Data for a paper: a row for each turn or jan, and the whole public archive in one zip.

docs/statistics.md describes the columns.
"""

import io
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from engine.laws.jans import totals
from engine.laws.score import Score
from engine.laws.side import Side
from engine.notation.numbering import OWN
from engine.notation.writer import write_play
from engine.referee.game import replay
from engine.referee.turn import JudgedTurn
from engine.reports import jan_json
from games.archive import exports
from games.derived.measures import is_whole_game
from games.http.spreadsheets import csv_lines
from games.models import Description, Game, Revision, Visibility

FORMS = ("turns", "jans")
_OF_GAME = ("game", "white", "black", "date", "kind", "winner", "simulated", "composed", "counted")
_OF_THROW = ("index", "turn", "side", "die_high", "die_low")
_OF_TURN = ("play", "points", "points_given", "before", "after")
_OF_SCORE = ("white_trous", "white_points", "black_trous", "black_points")
_OF_TROUS = (
    *(f"{column}_before" for column in _OF_SCORE),
    *("bredouille_before", "bredouille_after"),
    *("white_singles", "white_doubles", "black_singles", "black_doubles", "whole_game"),
)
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
    """Yield the headings, then a row for each turn or each jan, as `form` says."""
    of_turn = (*_OF_TURN, *_OF_SCORE, *_OF_TROUS)
    yield *_OF_GAME, *_OF_THROW, *(_OF_JAN if form == "jans" else of_turn)
    for games in _games(ids):
        texts = {each.game_id: each for each in Revision.objects.current().filter(game__in=games)}
        for game in games:
            about, played = _of_game(game), replay(texts[game.pk].record())
            whole = int(is_whole_game(played))
            for index, judged in enumerate(played.turns):
                turn = judged.turn
                throw = *about, index, turn.number, turn.side.value, *turn.dice
                if form == "turns":
                    yield *throw, *_of_turn(judged), *_of_trous(judged), whole
                    continue
                for jan in (jan_json(each, turn.side) for each in judged.jans):
                    paid = jan["kind"], jan["side"], jan["points"]
                    yield *throw, *paid, jan["ways"], jan.get("target")


def _of_turn(judged: JudgedTurn) -> tuple[Any, ...]:
    # A spreadsheet would take 1-7 for a date.
    play = write_play(judged.turn.play, judged.turn.side).replace("-", ">")
    positions = str(judged.before.position), str(judged.after.position)
    return play, *totals(judged.jans), *positions, *_of_score(judged.after.score)


def _of_score(score: Score) -> tuple[int, ...]:
    return score.white.trous, score.white.points, score.black.trous, score.black.points


def _of_trous(judged: JudgedTurn) -> Iterator[int | str]:
    """Yield the score before the turn, who was bredouille, and the trous that each side won."""
    yield from _of_score(judged.before.score)
    for score in (judged.before.score, judged.after.score):
        yield next((side.value for side in Side if score.of(side).bredouille), "")
    for side in Side:
        yield sum(mark.singles for mark in judged.marks if mark.side is side)
        yield sum(mark.doubles for mark in judged.marks if mark.side is side)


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
