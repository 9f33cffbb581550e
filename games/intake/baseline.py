"""The baseline: simulated games to set beside the archive's own."""

from io import BytesIO

from django.db import transaction
from django.utils import timezone

from engine.notation.writer import write_games
from engine.simulation import simulate_game
from games.database import lock_games
from games.derived import population
from games.intake import uploads
from games.jobs import queue
from games.jobs.runner import Steps
from games.models import Game, Import, Job

GAMES = 300
SEED = 1738
_GAMES_A_FILE = 10


def request() -> None:
    """Queue the simulation. Games that are already there are repeats, and add nothing."""
    queue.enqueue(Job.Kind.SIMULATE, Job.Priority.IDLE, range(1, GAMES + 1))


def simulate(job: Job) -> Steps:
    """The job's place is the number of its games that are stored."""
    for start in range(job.place or 0, len(job.ids), _GAMES_A_FILE):
        records = (simulate_game(SEED, number) for number in job.ids[start : start + _GAMES_A_FILE])
        text = BytesIO("".join(write_games(records)).encode())
        with transaction.atomic():
            if not Job.objects.filter(pk=job.pk).exists():  # It was called off.
                return
            uploads.receive(Import(origin=Import.Origin.BASELINE), [("baseline.ttn", text)])
        yield start + _GAMES_A_FILE


@transaction.atomic
def remove() -> int:
    """Erase the baseline for good. Its seed makes the same games again."""
    lock_games()
    Job.objects.filter(kind=Job.Kind.SIMULATE).delete()
    games = Game.objects.filter(baseline=True)
    ids = list(games.values_list("pk", flat=True))
    games.update(deleted=timezone.now())
    population.recount(ids)
    Import.objects.filter(origin=Import.Origin.BASELINE).delete()
    games.delete()
    return len(ids)
