"""Judge games again, in the background, from their stored text."""

from django.db import transaction

from engine.referee.game import RULES_VERSION
from games.database import lock
from games.jobs import queue
from games.models import Game, Job, Revalidation


@transaction.atomic
def start(ids: list[int] | None = None) -> Revalidation:
    """Queue these games, or all. The jobs are rows, so the run survives a restart."""
    if ids is None:
        ids = list(Game.objects.order_by("pk").values_list("pk", flat=True))
    run = Revalidation.objects.create(rules_version=RULES_VERSION, total=len(ids))
    queue.enqueue(Job.Kind.JUDGE, Job.Priority.BULK, ids, run=run)
    return run


def start_if_stale() -> None:
    """Queue the games that older rules judged, or none did, and that no job is looking after."""
    stale = Game.objects.filter(rules_version__lt=RULES_VERSION)
    judging = Job.objects.filter(kind=Job.Kind.JUDGE)
    if not stale.exists() or judging.exclude(state=Job.State.SET_ASIDE).exists():
        return
    with transaction.atomic():
        lock("revalidation")
        ids = set(stale.values_list("pk", flat=True))
        if ids := ids.difference(*judging.values_list("ids", flat=True)):
            start(sorted(ids))


def games_left(run: Revalidation) -> int:
    jobs = run.jobs.exclude(state=Job.State.SET_ASIDE)
    return sum(map(len, jobs.values_list("ids", flat=True)))
