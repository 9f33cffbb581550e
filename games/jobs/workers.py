"""Which workers are alive."""

from datetime import timedelta

from django.db.models import QuerySet
from django.db.models.functions import Now

from games.jobs import queue
from games.models import Job, Worker

HEARTBEAT_SECONDS = 5
_SILENCE = timedelta(seconds=3 * HEARTBEAT_SECONDS)


def alive() -> QuerySet[Worker]:
    return Worker.objects.filter(seen__gte=Now() - _SILENCE)


def sign_on() -> None:
    if not Worker.objects.filter(name=queue.worker_name()).update(seen=Now()):
        Worker.objects.filter(seen__lt=Now() - _SILENCE).delete()
        Worker.objects.create(name=queue.worker_name(), seen=Now())


def sign_off(pid: int | None = None, *, crashed: bool = False) -> None:
    """Free the jobs of a worker that is known to have ended, without waiting for their leases."""
    name = queue.worker_name(pid)
    Worker.objects.filter(name=name).delete()
    for job in Job.objects.filter(state=Job.State.RUNNING, worker=name):
        if crashed:
            queue.crashed(job, "The worker died while running this job.", certain=False)
        else:
            queue.release(job)
