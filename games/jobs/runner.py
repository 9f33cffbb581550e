"""Run jobs from the work list, the most urgent first. Higher layers register what they do."""

import gc
import logging
import math
import time
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from typing import Any, NamedTuple

from django.db import DatabaseError, InterfaceError, OperationalError, close_old_connections
from django.utils.functional import Promise

from games.database import is_disk_full, is_lock_conflict
from games.jobs import queue
from games.models import Job

log = logging.getLogger(__name__)

# A long job is a generator. It yields None to show that it is alive, or a place from which it
# could go on later. It finds the last such place in `job.place`.
Steps = Generator[Any, None, None]


class Kind(NamedTuple):
    title: str | Promise
    handler: Callable[[Job], Steps | None]


KINDS: dict[str, Kind] = {}
SHIFT_SECONDS = 20
_STEP_SECONDS = 0.25


class Interrupted(Exception):
    """The database or the disk failed under a job, which will be tried again. Best wait a while."""


def register(kind: str, title: str | Promise, handler: Callable[[Job], Steps | None]) -> None:
    KINDS[str(kind)] = Kind(title, handler)


def collect_less_often() -> None:
    """Judging makes millions of small tuples and hardly a cycle."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)


def work(seconds: float = SHIFT_SECONDS) -> bool:
    """Run jobs for one shift, a short one so that Celery can stop. True if it ran its full time."""
    end = time.monotonic() + seconds
    with suppress(Interrupted):
        while time.monotonic() < end:
            if not (job := queue.claim()):
                return False
            run(job, until=end if job.priority >= Job.Priority.IDLE else math.inf)
        queue.wake_for(1)
        return True
    return False


def run(job: Job, until: float = math.inf) -> None:
    started = time.monotonic()
    try:
        steps = KINDS[job.kind].handler(job)
        if steps is None or _run_steps(job, steps, until):
            queue.finish(job)
            log.info("Finished %s in %.2f s", job, time.monotonic() - started)
    except KeyboardInterrupt:
        queue.release(job)
        raise
    except Exception as error:
        if isinstance(error, OperationalError | InterfaceError) or is_disk_full(error):
            _put_back(job, error)
            raise Interrupted from error
        log.exception("Crash in %s", job)
        queue.crashed(job, f"{type(error).__name__}: {error}", certain=True)


def _run_steps(job: Job, steps: Steps, until: float) -> bool:
    """False if the job went back on the list: its time was up, or a more urgent one waits."""
    renewed = looked = time.monotonic()
    with closing(steps):
        for place in steps:
            now = time.monotonic()
            if place is not None and now - looked > _STEP_SECONDS:
                job.place, looked = place, now
                if now > until or queue.waiting().filter(priority__lt=job.priority).exists():
                    queue.release(job)
                    return False
            if now - renewed > _STEP_SECONDS:
                queue.renew(job)
                renewed = now
    return True


def _put_back(job: Job, error: Exception) -> None:
    log.warning("Interrupted %s, which will be tried again: %s", job, error)
    close_old_connections()
    with suppress(DatabaseError, InterfaceError):  # Otherwise its lease runs out.
        if is_disk_full(error) or is_lock_conflict(error):
            queue.release(job, str(error))
        else:
            queue.crashed(job, str(error), certain=False)
