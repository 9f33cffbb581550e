"""The baseline: simulated games to set beside the archive's own."""

from collections.abc import Iterator, Sequence
from io import BytesIO

from django.db import transaction
from django.utils import timezone

from engine.notation.writer import write_games
from engine.simulation import simulate_game
from games.database import lock_games
from games.intake import uploads
from games.jobs import queue
from games.models import Game, Import, Job
from games.stats import rollups

GAMES = 300
SEED = 1738


def request() -> None:
    """Queue the simulation. Games that are already there are repeats, and add nothing."""
    queue.enqueue(Job.Kind.SIMULATE, Job.Priority.IDLE, range(1, GAMES + 1))


def simulate(numbers: Sequence[int]) -> Iterator[None]:
    records = []
    for number in numbers:
        records.append(simulate_game(SEED, number))
        yield
    text = BytesIO("".join(write_games(records)).encode())
    with transaction.atomic():
        if Job.objects.filter(kind=Job.Kind.SIMULATE).exists():  # Unless it was called off.
            uploads.receive(Import(origin=Import.Origin.BASELINE), [("baseline.ttn", text)])


@transaction.atomic
def remove() -> int:
    """Erase the baseline for good. Its seed makes the same games again."""
    lock_games()
    Job.objects.filter(kind=Job.Kind.SIMULATE).delete()
    games = Game.objects.filter(baseline=True)
    ids = list(games.values_list("pk", flat=True))
    games.update(deleted=timezone.now())
    rollups.recount(ids)
    Import.objects.filter(origin=Import.Origin.BASELINE).delete()
    games.delete()
    return len(ids)
