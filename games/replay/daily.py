"""The position of the day: one of the library's exercises, the same for every reader."""

import zlib
from datetime import date
from typing import NamedTuple

from django.utils.safestring import SafeString

from engine.notation.writer import numbering_of
from engine.referee.exercises import questions
from engine.referee.game import replay
from games.board.geometry import Table
from games.models import Game, Verdict, Viewer, Visibility
from games.replay import posing
from games.replay.timeline import Timeline


class Daily(NamedTuple):
    game: Game
    question: str
    board: SafeString


def position_of_the_day(viewer: Viewer, day: date) -> Daily | None:
    """Take the exercises in turn, with the books mixed. There is none without a library.

    One that the board alone cannot pose gives its day to another, taken in the reverse order.
    """
    exercises = Game.objects.visible_to(viewer).filter(
        kind="exercise", length__gt=0, status=Verdict.VALID, visibility=Visibility.PUBLIC
    )
    ids = dict(exercises.of_library().values_list("library_key", "pk"))
    keys = sorted(ids, key=lambda key: zlib.crc32(key.encode()))
    today = day.toordinal()
    for nth in [today, *range(-today, len(keys) - today)] if keys else []:
        game = Game.objects.select_related("source").get(pk=ids[keys[nth % len(keys)]])
        if daily := _posed(game):
            return daily
    return None


def _posed(game: Game) -> Daily | None:
    record = game.current_revision().record()
    judged = replay(record)
    asked, terms = questions(judged), judged.terms
    if not asked or terms.unknown or terms.rules or terms.a_ecrire:
        return None
    timeline = Timeline(judged, numbering_of(record), Table())
    # The answer's page says which checkers are not the book's. Here that would go unexplained.
    shown = posing.opening_scene(timeline, asked)
    shown.pop("added", None)
    return Daily(game, posing.question(timeline, asked), posing.board(timeline, shown))
