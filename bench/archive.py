"""A large archive that grows a part at a time, so that its building can stop and go on.

Call `open_archive` before importing this.
"""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from django.db import connection
from django.db.models import Q

from bench import corpus
from bench.processes import running
from engine.notation.record import Record
from games.derived import refresh
from games.derived.derivation import Row, Text
from games.derived.luck import ScoringLuck
from games.intake import uploads
from games.jobs import queue, workers
from games.models import Game, Import, Job, Revision, Verdict
from trictrac_site.cli.waiting import work_until_done

GAMES_A_PART = 2500


class Part(NamedTuple):
    """A file of the games that come next."""

    path: Path
    first: int
    turns: int

    def told(self, seconds: float) -> str:
        last = self.first + GAMES_A_PART
        return f"games {self.first + 1:,} to {last:,}: {self.turns / seconds:,.0f} turns a second"


def size() -> int:
    return Game.objects.count()


def next_part(plays: Path) -> Part:
    first = size()
    path = plays.with_name(f"part-{connection.vendor}.ttn")
    return Part(path, first, corpus.write(path, plays, range(first, first + GAMES_A_PART)))


def finish_imports() -> None:
    """Do what an interrupted import left undone."""
    urgent = Q(priority__lte=Job.Priority.BULK)
    work_until_done(urgent, lambda: (0, 0, not Job.objects.filter(urgent).exists()))


def import_by_command(part: Part) -> str:
    """Time `trictrac import`, which does its own work."""
    started = time.perf_counter()
    with running("trictrac_site", "import", part.path) as process:
        assert process.stdout
        verdicts = process.stdout.read().splitlines()[-1]
        peak = os.wait4(process.pid, 0)[2].ru_maxrss / 1024
    assert verdicts.endswith("valid, 0 irregular, 0 invalid"), verdicts
    return f"{part.told(time.perf_counter() - started)}, peak {peak:.0f} MB"


@contextmanager
def celery_workers(count: int) -> Iterator[None]:
    """Run the command that operations.md gives, and wait until it is ready."""
    with running("celery", "-A", "trictrac_site.celery", "worker", "--concurrency", count):
        _wait_until(workers.alive().exists)
        yield


def import_by_workers(part: Part) -> str:
    """Time an upload, from its first byte until the running workers have judged it all."""
    started = time.perf_counter()
    with part.path.open("rb") as file:
        batch = uploads.receive(Import(), [(part.path.name, file)], limited=False)
    _wait_until(lambda: not batch.jobs.exists())
    seconds = time.perf_counter() - started
    assert Game.objects.filter(status=Verdict.VALID).count() == part.first + GAMES_A_PART
    return part.told(seconds)


def _wait_until(holds: Callable[[], bool]) -> None:
    while not holds():
        time.sleep(0.1)


def add_luck(plays: Path) -> None:
    """Store each game's luck. It is computed once for all the games that have the same plays."""
    luck = corpus.of_each_play(plays, "luck", _luck_of)
    lacking = Game.objects.exclude(stamp__contains=f"{ScoringLuck.name}:").order_by("pk")
    rows = iter(list(lacking.values_list("pk", "description__tags")))
    while some := list(islice(rows, 10 * queue.GAMES_A_JOB)):
        numbers = {pk: int(dict(tags)["Round"]) for pk, tags in some}
        found = {pk: {ScoringLuck.name: luck[n % len(luck)]} for pk, n in numbers.items()}
        refresh.store([refresh.Computed(pk, 1, results) for pk, results in found.items()])


def _luck_of(record: Record) -> list[Row]:
    text = Text(Revision())
    text.record = record
    return ScoringLuck().compute(text)


def call_off_reviews() -> None:
    Job.objects.filter(priority__gte=Job.Priority.IDLE).delete()


def settle_and_weigh() -> int:
    """Do what PostgreSQL's autovacuum soon would, and return the database's bytes."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("VACUUM ANALYZE")
            cursor.execute("SELECT pg_database_size(current_database())")
        else:
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return int(cursor.fetchone()[0])
