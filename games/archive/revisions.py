"""Changing a game: revisions, visibility, deleting and bringing back."""

import hashlib
from itertools import islice
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.files.text import split_lines
from engine.findings import LawError, UnreadableFile
from engine.importing.text.game import read_text
from engine.notation.reading import Reading, as_runs
from engine.notation.record import Record
from engine.notation.writer import write_game
from games.database import lock_games
from games.derived import population, refresh
from games.errors import Conflict, Forbidden, Refusal, in_words
from games.jobs import queue
from games.models import Game, Import, Job, Revision, User


def digest(record: Record) -> str:
    """Return what a game is known by, however it was typed."""
    return _sha256(write_game(record))


def revision_of(record: Record, **fields: Any) -> Revision:
    """Return a revision, not yet saved, of a game that was just imported."""
    reading, typed = Reading.of(record), record.text
    # In the usual numbering, the reading's text is the very one that the digest is taken of.
    is_usual = not any(tag.name == "Numbering" for tag in record.tags) and record.entries
    return Revision(
        text=typed or reading.text,
        lines=as_runs(record.line_numbers) if typed else reading.lines,
        reading=reading.as_json(),
        digest=_sha256(reading.text) if is_usual else digest(record),
        **fields,
    )


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def read_one_game(text: str) -> Record:
    try:
        records = list(islice(read_text(text), 2))
    except UnreadableFile as error:
        raise Refusal(in_words(error), "text") from None
    if len(records) > 1:
        message = _("A second game begins on line %(line)d, but this text must hold one.")
        raise Refusal(message % {"line": records[1].line}, "text")
    return records[0]


def revise(game: Game, text: str, author: User, base: int, note: str = "") -> bool:
    """Make `text` the game's next revision, unless it is unchanged. `base` is the one edited."""
    text = "\n".join(split_lines(text))
    revision = revision_of(read_one_game(text), author=author, note=note)
    revision.text, revision.lines = text, []
    if text.strip() == game.current_revision().text.strip():
        return False
    return add_revision(game, revision, base)


def revert(game: Game, number: int, author: User, base: int) -> bool:
    """The way back is a copy of the old revision with its reading, so the history stays whole."""
    if not (copy := game.revisions.filter(number=number).first()):
        raise Refusal(_("There is no revision %(number)d.") % {"number": number}, "revision")
    copy.pk, copy.author, copy.created = None, author, timezone.now()
    copy.note = _("Back to revision %(number)d") % {"number": number}
    return add_revision(game, copy, base)


@transaction.atomic
def add_revision(
    game: Game, revision: Revision, base: int | None, batch: Import | None = None
) -> bool:
    lock_games()
    game.refresh_from_db()
    current = game.current_revision()
    if revision.text.strip() == current.text.strip() and revision.reads_like(current):
        return False
    if base is not None and base != game.revision:
        cause = LawError("revised-meanwhile", number=game.revision)
        raise Conflict(in_words(cause), "base_revision") from cause
    revision.game, revision.number = game, game.revision + 1
    revision.save()
    game.revision = revision.number
    game.save(update_fields=["revision"])
    refresh.forget(game)
    queue.enqueue(Job.Kind.JUDGE, Job.Priority.SINGLE, [game.pk], batch=batch)
    return True


@transaction.atomic
def set_visibility(game: Game, visibility: str) -> None:
    lock_games()
    game.visibility = visibility
    game.save(update_fields=["visibility"])
    population.recount([game.pk])


@transaction.atomic
def set_deleted(game: Game, deleted: bool, user: User) -> None:
    """A deleted game keeps its address and its revisions, and only leaves sight."""
    lock_games()
    game.refresh_from_db()
    if game.deleted and not game.may_be_restored_by(user):
        raise Forbidden(_("An editor deleted this game, and only an editor can bring it back."))
    game.deleted, game.deleted_by = (timezone.now(), user) if deleted else (None, None)
    game.save(update_fields=["deleted", "deleted_by"])
    population.recount([game.pk])
