"""Run jobs from the work list, the most urgent first."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

from django.db import DatabaseError, InterfaceError, OperationalError, close_old_connections

from games.database import is_disk_full
from games.editor import repairs
from games.intake import reading
from games.jobs import queue
from games.judging import judge
from games.models import Job
from games.stats import baseline, luck

log = logging.getLogger(__name__)

# A long job is a generator, which yields whenever it could be interrupted.
HANDLERS: dict[str, Callable[[Job], Iterator[None] | None]] = {
    Job.Kind.READ: lambda job: reading.read_upload(job.ids[0], job.priority),
    Job.Kind.JUDGE: judge.run_job,
    Job.Kind.REPAIR: lambda job: repairs.search(job.ids[0]),
    Job.Kind.LUCK: lambda job: luck.measure_games(job.ids),
    Job.Kind.SIMULATE: lambda job: baseline.simulate(job.ids),
}
SHIFT_SECONDS = 20
_STEP_SECONDS = 0.25


def work(seconds: float = SHIFT_SECONDS) -> None:
    """Run jobs until none waits. A shift is short, so that Celery can stop or sweep in between."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        if not (job := queue.claim()) or not run(job):
            return
    queue.wake_for(1)


def run(job: Job) -> bool:
    """Returns False if the database or the disk failed, in which case it is best to wait."""
    started = paused = time.monotonic()
    try:
        for _ in HANDLERS[job.kind](job) or ():
            if time.monotonic() - paused > _STEP_SECONDS:
                _give_way(job)
                paused = time.monotonic()
        queue.finish(job)
    except Exception as error:
        if isinstance(error, OperationalError | InterfaceError) or is_disk_full(error):
            log.warning("Interrupted %s, which will be tried again: %s", job, error)
            close_old_connections()
            with suppress(DatabaseError, InterfaceError):  # Otherwise its lease runs out.
                if is_disk_full(error) or "lock" in str(error):
                    queue.release(job, str(error))
                else:
                    queue.crashed(job, str(error), certain=False)
            return False
        log.exception("Crash in %s", job)
        queue.crashed(job, f"{type(error).__name__}: {error}", certain=True)
    else:
        log.info("Finished %s in %.2f s", job, time.monotonic() - started)
    return True


def _give_way(job: Job) -> None:
    """Let someone's single game pass a long import, even on a lone worker."""
    queue.renew(job)
    while (urgent := queue.claim(more_urgent_than=job.priority)) and run(urgent):
        queue.renew(job)
