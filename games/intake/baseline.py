"""The baseline: simulated games to set beside the archive's own."""

import gzip
import re
from io import BytesIO

from django.db import transaction
from django.utils import timezone

from games.catalogue.books import FOLDER
from games.database import lock_games
from games.derived import population
from games.intake import uploads
from games.jobs import queue
from games.jobs.runner import Steps
from games.models import Game, Import, Job

# The first of `trictrac simulate --player expert --seed 1738`, which come with the package.
GAMES = 300
_GAMES_A_FILE = 50


def is_weak() -> bool:
    """Whether the baseline is an earlier release's, which the simple player played."""
    return Game.objects.filter(baseline=True, white="Simulated White").exists()


@transaction.atomic
def request() -> None:
    """Queue the games, in place of a weaker baseline. Those already there add nothing."""
    if is_weak():
        remove()
    queue.enqueue(Job.Kind.SIMULATE, Job.Priority.IDLE, range(1, GAMES + 1))


def simulate(job: Job) -> Steps:
    """The job's place is the number of its games that are stored."""
    shipped = gzip.decompress((FOLDER / "baseline.ttn.gz").read_bytes())
    games = re.split(rb"(?<=\n\n)(?=\[)", shipped)
    for start in range(job.place or 0, len(job.ids), _GAMES_A_FILE):
        text = BytesIO(b"".join(games[n - 1] for n in job.ids[start : start + _GAMES_A_FILE]))
        with transaction.atomic():
            if not Job.objects.filter(pk=job.pk).exists():  # It was called off.
                return
            uploads.receive(Import(origin=Import.Origin.BASELINE), [("baseline.ttn", text)])
        yield start + _GAMES_A_FILE


@transaction.atomic
def remove() -> int:
    """Erase the baseline for good."""
    lock_games()
    Job.objects.filter(kind=Job.Kind.SIMULATE).delete()
    games = Game.objects.filter(baseline=True)
    ids = list(games.values_list("pk", flat=True))
    games.update(deleted=timezone.now())
    population.recount(ids)
    Import.objects.filter(origin=Import.Origin.BASELINE).delete()
    games.delete()
    return len(ids)
