"""Adding to the work list, claiming from it, and dealing with jobs that fail."""

import logging
import os
import socket
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Now

from games.jobs import broker
from games.models import Job

log = logging.getLogger(__name__)

GAMES_A_JOB = 50
CRASHES_ALLOWED = 3
_MOST_WAKES = 8


def enqueue(kind: str, priority: int, ids: Sequence[int], **links: Any) -> None:
    """Add work in the caller's transaction, so that it exists exactly when its cause does."""
    parts = [list(ids[n : n + GAMES_A_JOB]) for n in range(0, len(ids), GAMES_A_JOB)]
    Job.objects.bulk_create(Job(kind=kind, priority=priority, ids=part, **links) for part in parts)
    if parts and priority < Job.Priority.IDLE:  # The sweeper is soon enough for idle work.
        transaction.on_commit(lambda: wake_for(len(parts)))


def wake_for(jobs: int) -> None:
    broker.wake(min(jobs, _MOST_WAKES))


def worker_name(pid: int | None = None) -> str:
    return f"{socket.gethostname()}:{pid or os.getpid()}"


def _lease() -> Any:
    # The database's clock, since the workers' clocks may disagree.
    return Now() + timedelta(seconds=settings.JOB_LEASE_SECONDS)


def waiting() -> QuerySet[Job]:
    return Job.objects.filter(state=Job.State.WAITING)


def claim(*conditions: Q) -> Job | None:
    """Take the most urgent job. The conditional UPDATE gives it to exactly one worker."""
    while job := waiting().filter(*conditions).first():
        job.state, job.worker = Job.State.RUNNING, worker_name()
        if waiting().filter(pk=job.pk).update(state=job.state, worker=job.worker, lease=_lease()):
            return job
    return None


def reclaim_abandoned() -> None:
    for job in Job.objects.filter(state=Job.State.RUNNING, lease__lt=Now()):
        crashed(job, "The worker died or hung while running this job.", certain=False)


def _still_held(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, worker=job.worker)


def renew(job: Job) -> None:
    _still_held(job).update(lease=_lease())


def finish(job: Job) -> None:
    Job.objects.filter(pk=job.pk).delete()


def release(job: Job, error: str = "") -> None:
    """Put back a job that was stopped through no fault of its own."""
    _still_held(job).update(state=Job.State.WAITING, lease=None, error=error, place=job.place)


@transaction.atomic
def crashed(job: Job, error: str, *, certain: bool) -> None:
    """Find the record at fault by splitting its batch, and set it aside.

    An exception is `certain` to come again. A worker's death may have had other causes.
    """
    crashes = CRASHES_ALLOWED if certain else job.crashes + 1
    if crashes < CRASHES_ALLOWED:
        _still_held(job).update(state=Job.State.WAITING, lease=None, crashes=crashes)
    elif len(job.ids) == 1:
        log.error("Set aside %s: %s", job, error)
        _still_held(job).update(state=Job.State.SET_ASIDE, lease=None, error=error)
    elif _still_held(job).delete()[0]:
        for pk in job.ids:
            enqueue(job.kind, job.priority, [pk], batch=job.batch, run=job.run)


def retry(jobs: QuerySet[Job]) -> None:
    if count := jobs.filter(state=Job.State.SET_ASIDE).update(state=Job.State.WAITING, crashes=0):
        transaction.on_commit(lambda: wake_for(count))
