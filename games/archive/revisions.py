"""Changing a game: revisions, visibility, deleting and bringing back."""

import hashlib
from itertools import islice

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.findings import LawError, UnreadableFile
from engine.notation.decoding import split_lines
from engine.notation.reader import read_text
from engine.notation.record import Record
from engine.notation.writer import write_game
from games.database import lock_games
from games.derived import population, refresh
from games.errors import Conflict, Forbidden, Refusal, in_words
from games.jobs import queue
from games.models import Game, Import, Job, Revision, User


def digest(record: Record) -> str:
    return hashlib.sha256(write_game(record).encode()).hexdigest()


def read_one_game(text: str) -> Record:
    try:
        records = list(islice(read_text(text), 2))
    except UnreadableFile as error:
        raise Refusal(in_words(error), "text") from None
    if len(records) > 1:
        message = _("A second game begins on line %(line)d, but this text must hold one.")
        raise Refusal(message % {"line": records[1].source[0][1]}, "text")
    return records[0]


def revise(game: Game, text: str, author: User, base: int, note: str = "") -> bool:
    """Make `text` the game's next revision, unless it is unchanged. `base` is the one edited."""
    text = "\n".join(split_lines(text))
    revision = Revision(text=text, digest=digest(read_one_game(text)), author=author, note=note)
    return add_revision(game, revision, base)


def revert(game: Game, number: int, author: User, base: int) -> bool:
    """The way back is a new revision, so that the history stays whole."""
    if not (old := game.revisions.filter(number=number).first()):
        raise Refusal(_("There is no revision %(number)d.") % {"number": number}, "revision")
    return revise(
        game, old.text, author, base, _("Back to revision %(number)d") % {"number": number}
    )


@transaction.atomic
def add_revision(
    game: Game, revision: Revision, base: int | None, batch: Import | None = None
) -> bool:
    lock_games()
    game.refresh_from_db()
    if revision.text.strip() == game.current_revision().text.strip():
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
