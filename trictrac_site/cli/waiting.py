"""Wait for queued work, with a worker of our own, and show its progress."""

import time
from collections.abc import Callable, Mapping

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

from games.database import is_disk_full
from games.errors import Refusal
from games.models import Job, Verdict
from trictrac_site.cli.console import counted, say
from trictrac_site.launcher.crew import crew

_SECONDS_BETWEEN_LINES = 2


def wait(poll: Callable[[], tuple[int, int, bool]]) -> None:
    """`poll` gives the games judged, their total, and whether the work is over."""
    terminal = Console(stderr=True)
    columns = "Judging", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    bar = Progress(*columns, console=terminal, disable=not terminal.is_terminal)
    with crew(), bar:
        task, over, printed = bar.add_task("", total=None), False, 0.0
        while not over:
            started = time.monotonic()
            judged, total, over = poll()
            bar.update(task, completed=judged, total=total or None)
            if (
                not terminal.is_terminal
                and total
                and (over or started - printed > _SECONDS_BETWEEN_LINES)
            ):
                say(f"Judged {judged} of {total}", error=True)
                printed = started
            if not over:
                _stop_if_disk_is_full()
                # Counting a large import takes a while, and must not slow the work down.
                time.sleep(max(0.1, 20 * (time.monotonic() - started)))


def _stop_if_disk_is_full() -> None:
    stalled = Job.objects.filter(state=Job.State.WAITING).exclude(error="")
    if any(is_disk_full(Exception(error)) for error in stalled.values_list("error", flat=True)[:5]):
        stalled.update(error="")
        raise Refusal("The disk is full. Nothing was half stored: make room and run this again.")


def say_verdicts(counts: Mapping[str, int]) -> None:
    verdicts = [Verdict.VALID, Verdict.IRREGULAR, Verdict.INVALID]
    verdicts += [Verdict.WAITING] * bool(counts.get(Verdict.WAITING))
    listed = ", ".join(f"{counts.get(verdict, 0)} {verdict}" for verdict in verdicts)
    say(f"{counted(sum(counts.values()), 'game')}: {listed}")
