"""How far an import has come, and what it found."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Count, Prefetch, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import gettext

from engine.notation.record import Record
from engine.reports import Json
from games.derived.derivation import Text
from games.derived.verdict import findings_of
from games.intake.identity import Result
from games.models import Game, Import, ImportEntry, Job, Revision, Upload, User, Verdict

_REVISED_SINCE = Q(game__revision__gt=Coalesce("revision", 1))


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
    """Return the user's imports, newest first, each with its first upload in `first_files`."""
    first = Prefetch("uploads", Upload.objects.all()[:1], to_attr="first_files")
    return user.import_set.prefetch_related(first).order_by("-id")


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
    for entry in entries.filter(_REVISED_SINCE).select_related("game", "upload__batch"):
        verdicts += Counter([AsSent(entry).status])
        verdicts -= Counter([entry.game.status])
    found = sum(batch.uploads.filter(error__isnull=True).values_list("games_found", flat=True))
    return Progress(
        found, verdicts, outcomes, done, batch.jobs.filter(state=Job.State.SET_ASIDE).count()
    )


def report(batch: Import, viewer: User | None, status: str = "") -> QuerySet[ImportEntry]:
    """The entries, or those whose text had this verdict."""
    entries = _entries(batch, viewer).select_related("game", "upload__batch")
    if status:
        revised = [e.pk for e in entries.filter(_REVISED_SINCE) if AsSent(e).status == status]
        entries = entries.filter((Q(game__status=status) & ~_REVISED_SINCE) | Q(pk__in=revised))
    return entries.prefetch_related("game__findings")


class AsSent:
    """An entry's text as it was sent, whatever has been done to the game since."""

    def __init__(self, entry: ImportEntry) -> None:
        self.entry, game = entry, entry.game
        self.title, self.status = str(game), game.status
        self._earlier = None
        if game.revision > 1 and entry.revision != game.revision:
            revision = self.revision()
            self._earlier = Text(revision) if revision.number != game.revision else None
        if self._earlier:
            self.title, self.status = (
                self._earlier.record.title(gettext),
                self._earlier.game.status.value,
            )

    def revision(self) -> Revision:
        """Return the revision that has the text. Version 1 did not note its number."""
        entry = self.entry
        revisions = entry.game.revisions.order_by("number")
        if entry.revision:
            return revisions.get(number=entry.revision)
        before = revisions.filter(created__lte=entry.upload.batch.created)
        return revisions.filter(upload=entry.upload).first() or before.last() or revisions[0]

    @cached_property
    def result(self) -> Result | None:
        """What was sent, if it is a result without moves."""
        record = self.revision().record() if self.entry.game.kind == "result" else Record()
        return Result.of(record) if record.kind == "result" else None

    @property
    def is_revised(self) -> bool:
        return self._earlier is not None

    @property
    def findings(self) -> list[Json]:
        found = findings_of(self._earlier) if self._earlier else self.entry.game.findings.all()
        return [finding.report for finding in found]


def _entries(batch: Import, viewer: User | None) -> QuerySet[ImportEntry]:
    """A game that has since been hidden from the viewer is left out."""
    entries = ImportEntry.objects.filter(upload__batch=batch)
    if viewer is None or viewer.is_staff:
        return entries
    return entries.filter(Q(game__in=Game.objects.visible_to(viewer)) | Q(game__owner=viewer))
