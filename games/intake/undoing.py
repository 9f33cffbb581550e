"""Undo a whole import in one step, and bring it back."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.archive import revisions
from games.database import lock, lock_games
from games.derived import population
from games.errors import Conflict, Forbidden
from games.intake import progress
from games.intake.identity import Result
from games.intake.matching import Kind, compare
from games.models import Game, Import, ImportEntry, Revision, User

Outcome = ImportEntry.Outcome
_GAMES_AT_ONCE = 500


class Changes(NamedTuple):
    """How many games were changed, and how many were left because of what happened since."""

    changed: int = 0
    left: int = 0


def can_be_undone(batch: Import) -> bool:
    """Return whether the import added or revised a game. The library's imports are not offered."""
    has_changes = _entries(batch, Outcome.ADDED, Outcome.REVISED).exists()
    return batch.origin == Import.Origin.SENT and has_changes


@transaction.atomic
def undo(batch: Import, user: User) -> Changes:
    """Delete the games that the import added, and take back the revisions that it made.

    A game that was changed since is left as it is. Undoing twice changes nothing.
    Raises Conflict if the import is not finished, or has nothing to undo.
    """
    _lock(batch)
    if batch.undone:
        return Changes()
    if not progress.is_done(batch):
        raise Conflict(_("This import is not finished yet. Wait until it is, then undo it."))
    if not can_be_undone(batch):
        raise Conflict(_("This import changed nothing, so there is nothing to undo."))
    reverted = list(_revert(batch, user, backwards=True))
    batch.undone = timezone.now()
    batch.save(update_fields=["undone"])
    texts = Revision.objects.filter(game__in=_added(batch).filter(deleted=None))
    as_added = set(texts.filter(number=1).values_list("game", "digest"))
    unchanged = as_added.intersection(texts.current().values_list("game", "digest"))
    _set_deleted(sorted(pk for pk, _digest in unchanged), batch.undone, user)
    left = len(as_added) - len(unchanged) + reverted.count(False)
    return Changes(len(unchanged) + sum(reverted), left)


@transaction.atomic
def bring_back(batch: Import, user: User) -> Changes:
    """Restore what `undo` took away, but for the games that were sent or changed again since.

    Raises Forbidden if an editor undid the import and the user is none.
    """
    _lock(batch)
    if not batch.undone:
        return Changes()
    deleted = _added(batch).filter(deleted=batch.undone)
    if not user.is_staff and deleted.exclude(deleted_by=user).exists():
        raise Forbidden(_("An editor undid this import, and only an editor can bring it back."))
    sent_again = _sent_again(batch, deleted)
    restored = [pk for pk in deleted.values_list("pk", flat=True) if pk not in sent_again]
    _set_deleted(restored, None, None)
    reverted = list(_revert(batch, user, backwards=False))
    batch.undone = None
    batch.save(update_fields=["undone"])
    return Changes(len(restored) + sum(reverted), len(sent_again) + reverted.count(False))


def _lock(batch: Import) -> None:
    lock("intake")
    lock_games()
    batch.refresh_from_db()


def _entries(batch: Import, *outcomes: str) -> QuerySet[ImportEntry]:
    return ImportEntry.objects.filter(upload__batch=batch, outcome__in=outcomes)


def _added(batch: Import) -> QuerySet[Game]:
    return Game.objects.filter(pk__in=_entries(batch, Outcome.ADDED).values("game"))


def _set_deleted(ids: list[int], when: datetime | None, user: User | None) -> None:
    for start in range(0, len(ids), _GAMES_AT_ONCE):
        some = ids[start : start + _GAMES_AT_ONCE]
        Game.objects.filter(pk__in=some).update(deleted=when, deleted_by=user)
        population.recount(some)


def _revert(batch: Import, user: User, *, backwards: bool) -> Iterator[bool]:
    """Step back over each revision that the import made, or forward again.

    Yield whether that was done: it is not if the game has been changed otherwise.
    """
    entries = _entries(batch, Outcome.REVISED).order_by("-id" if backwards else "id")
    for entry in entries:
        game, made = entry.game, progress.AsSent(entry).revision().number
        start, end = (made, made - 1) if backwards else (made - 1, made)
        is_untouched = game.current_revision().digest == game.revisions.get(number=start).digest
        if is_done := is_untouched and game.may_be_edited_by(user):
            revisions.revert(game, end, user, game.revision)
        yield is_done


def _sent_again(batch: Import, deleted: QuerySet[Game]) -> set[int]:
    """Return the ids of the deleted games that would count twice if they came back."""
    since = Revision.objects.filter(created__gt=batch.undone)
    newer = Game.objects.visible_to(batch.owner).filter(pk__in=since.values("game"))
    texts = Revision.objects.current().filter(game__in=deleted)
    same_text = texts.filter(digest__in=since.filter(game__in=newer).values("digest"))
    results = {each.game_id: Result.of(each.record()) for each in texts.filter(game__kind="result")}
    matches = compare(results, newer, batch.owner).matches
    return {
        *same_text.values_list("game", flat=True),
        *(pk for pk, match in matches.items() if match.kind in (Kind.UNCHANGED, Kind.CHANGED)),
    }
