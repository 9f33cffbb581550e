"""The evaluator's review of a game. It comes last, unless a reader asks for it."""

import json
from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import Model
from django.utils.translation import gettext_lazy as _

from engine.evaluation.review import review, review_json
from engine.findings import LawError
from engine.referee.game import Replay
from games.database import lock_games
from games.derived.derivation import Derivation, Row, Text
from games.jobs import queue
from games.models import Game, Job, Review, Stamp

# A longer game would keep a worker from more urgent jobs.
MOST_TURNS = 600
_MOST_ASKED = 20
# Processors round differently.
_TOLERANCE = 0.002

Found = dict[str, Any]


def of_game(game: Replay) -> Found:
    """Empty if there is nothing that the evaluator can judge."""
    try:
        return review_json(list(review(game))) if 0 < len(game.turns) <= MOST_TURNS else {}
    except LawError:
        return {}


class Reviews(Derivation[Found]):
    """Raise the version with the evaluator's weights. The baseline is reviewed only on request."""

    name, title, version, needs = "review", _("Reviews"), 2, ("verdict",)
    priority, verified_every = Job.Priority.LAST, 50
    tables = {Review: ("white", "black", "turns")}

    def compute(self, text: Text) -> Found:
        return (
            {}
            if text.record.tag("Simulated") and text.revision.game.baseline
            else of_game(text.game)
        )

    def rows(self, table: type[Model], pk: int, result: Found) -> list[Row]:
        return [(pk, *(json.dumps(result[part]) for part in self.tables[table]))] if result else []

    def store(self, results: Mapping[int, Found]) -> None:
        self.clear(list(results))
        super().store(results)

    def verify(self, results: Mapping[int, Found], games: Mapping[int, Game]) -> set[int]:
        stored = dict(Review.objects.filter(game_id__in=results).values_list("game_id", "turns"))

        def differs(old: list[Found], new: list[Found]) -> bool:
            return len(old) != len(new) or any(
                abs(one[name] - other[name]) > _TOLERANCE
                for one, other in zip(old, new, strict=True)
                for name in ("white_wins", "loss", "luck")
            )

        return {
            pk
            for pk, found in results.items()
            if found and differs(stored.get(pk, []), found["turns"])
        }


def stored(game: Game) -> Review | None:
    """Return the game's review, unless it dates from before écoles were counted."""
    return Review.objects.filter(game=game, white__has_key="ecoles").first()


def ask(game: Game) -> None:
    """Put a game before the other reviews. So few may wait that no caller can heap up work."""
    asked = list(Job.objects.filter(kind=Job.Kind.ASKED_REVIEW).values_list("ids", flat=True))
    if [game.pk] not in asked and len(asked) < _MOST_ASKED:
        queue.enqueue(Job.Kind.ASKED_REVIEW, Job.Priority.ASKED, [game.pk])


def answer(job: Job) -> None:
    for game in Game.objects.filter(pk__in=job.ids):
        if stored(game):
            continue
        found = of_game(Text(game.current_revision()).game)
        with transaction.atomic():
            lock_games(judging=True)
            if Game.objects.filter(pk=game.pk, revision=game.revision).select_for_update(
                no_key=True
            ):
                Reviews().store({game.pk: found})
                Stamp.renew(Stamp.Change.EXTRAS)
