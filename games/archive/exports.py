"""Games on their way out, streamed: as .ttn, as a score sheet, or as JSON."""

import json
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from django.db.models import TextField
from django.db.models.functions import Cast

from engine.importing.sheets.columns import UNREAD_COLUMN
from engine.importing.sheets.headings import role_named
from engine.notation.numbering import Numbering
from engine.notation.record import Record, Turn, Unreadable
from engine.notation.tags import KNOWN_TAGS, write_tag
from engine.notation.writer import (
    numbering_for,
    renumbered_tags,
    write_clauses,
    write_game,
    write_games,
    write_play,
    write_variation,
)
from engine.referee.game import in_moves, replay
from engine.reports import replay_json
from games.database import streamed
from games.http.spreadsheets import csv_lines
from games.models import GameQuerySet, Revision

FORMATS = {
    "ttn": "text/plain; charset=utf-8",
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
}
_COLUMNS = ("game", "turn", "side", "dice", "play", "marks", "gives", "comment", UNREAD_COLUMN)
_TEXTS_AT_ONCE, _DESCRIPTIONS_AT_ONCE = 100, 900
# Every row has a cell for each tag, so these bound what tags add to a row.
_OWN_TAG_COLUMNS, _LONGEST_REPEATED = 30, 300


class Stored:
    """The current text of these games, in their order, read afresh at each pass.

    Only their ids are held in memory, at eight bytes a game.
    """

    def __init__(self, games: GameQuerySet) -> None:
        self._games = games
        self.ids: Sequence[int] = array("q", streamed(games.values_list("pk", flat=True)))

    def __iter__(self) -> Iterator[tuple[int, Record]]:
        return _records(self.ids)

    def tag_names(self) -> Iterator[str]:
        """Yield the names of the games' tags. A name may come more than once.

        Only the games that have not been judged are read.
        """
        rows = streamed(self._games.values_list("pk", Cast("description__tags", TextField())))
        while some := list(islice(rows, _DESCRIPTIONS_AT_ONCE)):
            # Decoding many games' tags in one call is quicker than one call for each.
            tags = json.loads("[{}]".format(",".join(text or "[]" for _, text in some)))
            yield from dict.fromkeys(tag[0] for own in tags for tag in own)
            for _, record in _records([pk for pk, text in some if text is None]):
                yield from (tag.name for tag in record.tags)


def _batches(ids: Sequence[int], size: int) -> Iterator[list[int]]:
    return (list(ids[start : start + size]) for start in range(0, len(ids), size))


def _records(ids: Sequence[int]) -> Iterator[tuple[int, Record]]:
    for some in _batches(ids, _TEXTS_AT_ONCE):
        texts = {r.game_id: r for r in Revision.objects.current().filter(game_id__in=some)}
        yield from ((pk, texts[pk].record()) for pk in some if pk in texts)


def _tag_names(games: Iterable[tuple[int, Record]]) -> Iterable[str]:
    if isinstance(games, Stored):
        return games.tag_names()
    return (tag.name for _, record in games for tag in record.tags)


def export(games: Iterable[tuple[int, Record]], form: str, numbering: Numbering) -> Iterator[str]:
    if form == "csv":
        return csv_lines(_sheet(games, numbering))
    if form == "json":
        return _json(games, numbering)
    return write_games((in_moves(record) for _, record in games), numbering)


def _json(games: Iterable[tuple[int, Record]], numbering: Numbering) -> Iterator[str]:
    yield "["
    for count, (pk, record) in enumerate(games):
        data = {
            "id": pk,
            **replay_json(replay(record)),
            "text": write_game(in_moves(record), numbering),
        }
        yield ("," if count else "") + "\n" + json.dumps(data, ensure_ascii=False)
    yield "\n]\n"


def _sheet(games: Iterable[tuple[int, Record]], numbering: Numbering) -> Iterator[Sequence[object]]:
    """A first pass finds the tags, since each is a column."""
    names: dict[str, None] = {}
    room = _OWN_TAG_COLUMNS
    for name in (name for name in _tag_names(games) if name not in names):
        if name in KNOWN_TAGS or (room := room - 1) >= 0:
            names[name] = None
    columns = [*(name for name in names if name != "Numbering"), "Numbering"]
    yield [*_COLUMNS, *(f"[{name}]" if role_named(name) else name for name in columns)]
    for pk, record in ((pk, in_moves(record)) for pk, record in games):
        written, name = numbering_for(record, numbering)
        tags = renumbered_tags(record, written) | {"Numbering": name}
        cells = [tags.pop(column, "") for column in columns]
        rows: list[list[object]] = [[*[""] * 7, write_tag(*tag)] for tag in tags.items()]
        rows += map(_comment_row, record.comments)
        rows += (row for entry in record.entries for row in _rows(entry, written))
        for row in rows or [[""] * 8]:
            yield [pk, *row, *cells]
            cells = [cell if len(cell) <= _LONGEST_REPEATED else "" for cell in cells]


def _comment_row(comment: str) -> list[object]:
    return [*[""] * 6, comment, ""]


def _rows(entry: Turn | Unreadable, numbering: Numbering) -> list[list[Any]]:
    if isinstance(entry, Unreadable):
        return [[*[""] * 7, entry.text]]
    number, side, (high, low), play, clauses, comments, _, variations = entry
    moves = write_play(play, side, numbering)
    # Written 6-5 or 1-7, a cell would become a date as soon as a spreadsheet opened the file.
    if isinstance(play, tuple) and len(play) == 1:
        moves = moves.replace("-", ">")
    moves += write_clauses(clauses._replace(marks=None, gives=None))
    marks = ["" if points is None else points for points in (clauses.marks, clauses.gives)]
    first, *more = comments or [""]
    return [
        [number, side.title(), f"{high}{low}", moves, *marks, first, ""],
        *map(_comment_row, more),
        *([*[""] * 7, write_variation(each, numbering)] for each in variations),
    ]
