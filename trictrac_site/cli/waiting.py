"""Run the jobs that a command has queued, and show their progress."""

import time
from collections.abc import Callable, Mapping

from django.db.models import Q
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

from games.database import analyse_grown_tables, is_disk_full
from games.errors import Refusal
from games.jobs import queue, runner
from games.models import Job, Verdict
from trictrac_site.cli.console import counted, say

_SECONDS_BETWEEN_LINES = 2
_SHORTEST_PAUSE = 0.1


def work_until_done(own: Q, poll: Callable[[], tuple[int, int, bool]]) -> None:
    """Run the `own` jobs first, then any that they may be waiting for.

    `poll` gives the games judged, their total, and whether the work is over.
    """
    terminal = Console(stderr=True)
    columns = "Judging", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    runner.collect_less_often()
    with Progress(*columns, console=terminal, disable=not terminal.is_terminal) as bar:
        task, over, printed, pause = bar.add_task("", total=None), False, 0.0, 0.0
        while not over:
            worked = _work_for(pause, own)
            analyse_grown_tables()
            started = time.monotonic()
            judged, total, over = poll()
            # Counting a large import takes a while, and must not slow the work down.
            pause = max(_SHORTEST_PAUSE, 50 * (time.monotonic() - started))
            bar.update(task, completed=judged, total=total or None)
            if (
                not terminal.is_terminal
                and total
                and (over or started - printed > _SECONDS_BETWEEN_LINES)
            ):
                say(f"Judged {judged} of {total}", error=True)
                printed = started
            if not over and not worked:
                _help_others()


def _work_for(seconds: float, jobs: Q) -> bool:
    """Run one job at least. False if none was waiting."""
    end = time.monotonic() + seconds
    while job := queue.claim(jobs):
        try:
            runner.run(job)
        except runner.Interrupted as stop:
            if is_disk_full(stop):
                raise Refusal(
                    "The disk is full. Nothing was half stored: make room and run this again."
                ) from None
            time.sleep(1)
        if job.place is not None:  # It may have given way.
            _work_for(seconds, Q(priority__lt=job.priority))
        if time.monotonic() > end:
            return True
    return False


def _help_others() -> None:
    queue.reclaim_abandoned()
    if not _work_for(0, Q(priority__lt=Job.Priority.IDLE)):
        time.sleep(_SHORTEST_PAUSE)


def say_verdicts(counts: Mapping[str, int]) -> None:
    verdicts = [Verdict.VALID, Verdict.IRREGULAR, Verdict.INVALID]
    if counts.get(Verdict.WAITING):
        verdicts.append(Verdict.WAITING)
    listed = ", ".join(f"{counts.get(verdict, 0)} {verdict}" for verdict in verdicts)
    say(f"{counted(sum(counts.values()), 'game')}: {listed}")
