"""Make derivations again in the background: all of them on request, or those that are stale."""

from collections import Counter
from typing import Any

from django.db import transaction
from django.db.models import Count

from engine.referee.game import RULES_VERSION
from games.database import lock, lock_games
from games.derived import registry
from games.derived.derivation import Derivation
from games.jobs import queue
from games.models import Game, Job, Revalidation


@transaction.atomic
def start(ids: list[int] | None = None) -> Revalidation:
    """Make all the derivations of these games, or of every game. The run survives a restart."""
    lock_games()
    games = Game.objects.all() if ids is None else Game.objects.filter(pk__in=ids)
    games.update(stamp="")
    return _run(list(games.order_by("pk").values_list("pk", flat=True)))


def _run(ids: list[int]) -> Revalidation:
    run = Revalidation.objects.create(rules_version=RULES_VERSION, total=len(ids))
    queue.enqueue(Job.Kind.JUDGE, Job.Priority.BULK, ids, run=run)
    return run


def queue_stale_work() -> None:
    """Queue what games lack and no job is looking after, one kind of job at a time."""
    busy = Job.objects.exclude(state=Job.State.SET_ASIDE)
    priorities = {registry.job_kind(each): each.priority for each in registry.DERIVATIONS}
    for kind, priority in priorities.items():
        if busy.filter(kind=kind).exists():
            return
        stamps = registry.stale_games().values_list("stamp", flat=True).distinct()
        if wanting := [stamp for stamp in stamps if _next_kind(stamp) == kind]:
            _queue(kind, priority, wanting)


def _next_kind(stamp: str) -> str | None:
    return next(map(registry.job_kind, registry.lacking(stamp)), None)


@transaction.atomic
def _queue(kind: str, priority: int, stamps: list[str]) -> None:
    lock("revalidation")
    ids = set(Game.objects.filter(stamp__in=stamps).values_list("pk", flat=True))
    ids.difference_update(*Job.objects.filter(kind=kind).values_list("ids", flat=True))
    if ids and kind == Job.Kind.JUDGE:
        _run(sorted(ids))
    else:
        queue.enqueue(kind, priority, sorted(ids))


def backlog() -> list[tuple[Derivation[Any], int]]:
    """Each derivation, with the number of games that lack it."""
    lacking = Counter[str]()
    for stamp, count in registry.stale_games().values_list("stamp").annotate(Count("pk")):
        lacking.update({each.name: count for each in registry.lacking(stamp)})
    return [(each, lacking[each.name]) for each in registry.DERIVATIONS]


def games_left(run: Revalidation) -> int:
    jobs = run.jobs.exclude(state=Job.State.SET_ASIDE)
    return sum(map(len, jobs.values_list("ids", flat=True)))
