"""Make up for what was lost: messages, workers, and verdicts of older rules."""

from django.db.models.functions import Now

from games.database import analyse_grown_tables
from games.jobs import queue
from games.judging import revalidation
from games.models import Job


def sweep() -> None:
    for job in Job.objects.filter(state=Job.State.RUNNING, lease__lt=Now()):
        queue.crashed(job, "The worker died or hung while running this job.", certain=False)
    revalidation.start_if_stale()
    if waiting := Job.objects.filter(state=Job.State.WAITING).count():
        queue.wake_for(waiting)
    analyse_grown_tables()
