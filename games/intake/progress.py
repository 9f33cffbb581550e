"""How far an import has come, and what it found."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery

from games.models import Game, Import, ImportEntry, Job, Upload, User, Verdict


@dataclass(frozen=True)
class Progress:
    found: int
    verdicts: Counter[str]
    outcomes: Counter[str]
    done: bool
    set_aside: int

    @property
    def judged(self) -> int:
        return self.verdicts.total() - self.verdicts[Verdict.WAITING]


def imports_of(user: User) -> QuerySet[Import]:
    """An upload may hold private games, so only its sender and the editors see it."""
    return (Import.objects.all() if user.is_staff else Import.objects.filter(owner=user)).order_by(
        "-id"
    )


def sent_by(user: User) -> QuerySet[Import]:
    """Each with the name of its `first_file`."""
    names = Upload.objects.filter(batch=OuterRef("pk")).values("name")[:1]
    return user.import_set.annotate(first_file=Subquery(names)).order_by("-id")


def is_done(batch: Import) -> bool:
    if batch.held:
        return False
    jobs = Job.objects.exclude(state=Job.State.SET_ASIDE)
    if jobs.filter(batch=batch).exists():
        return False
    # A repeat may be waiting for the job of the import that brought it first.
    waiting = ImportEntry.objects.filter(upload__batch=batch, game__status=Verdict.WAITING)
    pending = set(waiting.values_list("game_id", flat=True))
    others = jobs.filter(kind=Job.Kind.JUDGE).values_list("ids", flat=True)
    return not pending or all(pending.isdisjoint(ids) for ids in others)


def progress(batch: Import) -> Progress:
    done = is_done(batch)
    verdicts, outcomes = Counter[str](), Counter[str]()
    entries = _entries(batch, batch.owner).order_by()
    for outcome, status, count in entries.values_list("outcome", "game__status").annotate(
        Count("id")
    ):
        verdicts[status] += count
        outcomes[outcome] += count
    found = sum(batch.uploads.filter(error__isnull=True).values_list("games_found", flat=True))
    return Progress(
        found, verdicts, outcomes, done, batch.jobs.filter(state=Job.State.SET_ASIDE).count()
    )


def report(batch: Import, viewer: User | None) -> QuerySet[ImportEntry]:
    """Each game with its findings."""
    return (
        _entries(batch, viewer).select_related("game", "upload").prefetch_related("game__findings")
    )


def _entries(batch: Import, viewer: User | None) -> QuerySet[ImportEntry]:
    """A game that has since been hidden from the viewer is left out."""
    entries = ImportEntry.objects.filter(upload__batch=batch)
    if viewer is None or viewer.is_staff:
        return entries
    return entries.filter(Q(game__in=Game.objects.visible_to(viewer)) | Q(game__owner=viewer))
