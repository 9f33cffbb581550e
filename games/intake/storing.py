"""Put the games that were read into the archive, each of them once."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain

from django.db import transaction

from engine.findings import LawError
from engine.importing.credits import with_tags
from engine.importing.file import Found, GameFile
from engine.notation.record import Piece, Record, Unreadable, Use
from games.archive import revisions
from games.database import lock
from games.derived.refresh import change_by
from games.errors import Conflict
from games.intake import repeats
from games.jobs import queue
from games.models import Game, Import, ImportEntry, Job, Revision, Stamp, Upload

log = logging.getLogger(__name__)

Outcome = ImportEntry.Outcome
_TURNS_AT_ONCE = 15_000


@dataclass
class Sent:
    """One game of an upload: its `record` and `revision`, or else the `known` game that it is."""

    upload: Upload
    line: int
    record: Record = field(default_factory=Record)
    revision: Revision | None = None
    known: repeats.Known | None = None


def credits_of(batch: Import) -> dict[str, str]:
    """Return the tags that each game of an import gets, unless it has its own.

    A corrected file keeps the credits of the game that it corrects.
    """
    before = batch.replaces.current_revision().record() if batch.replaces else Record()
    return {
        "Transcription": batch.transcriber or before.tag("Transcription"),
        "Licence": batch.licence or before.tag("Licence"),
    }


def as_sent(upload: Upload, record: Record, credits: Mapping[str, str]) -> Sent:
    credited = with_tags(record, credits)
    revision = revisions.revision_of(
        credited, number=1, author_id=upload.batch.owner_id, upload=upload
    )
    if credited is not record:
        revision.uncredited_digest = revisions.digest(record)
    return Sent(upload, record.line, credited, revision)


def read_game(upload: Upload, file: GameFile, found: Found, credits: Mapping[str, str]) -> Sent:
    """A game that crashes the reader is stored all the same, word for word, as an invalid one."""
    if isinstance(found, Record):
        return as_sent(upload, found, credits)
    try:
        return as_sent(upload, file.read(found), credits)
    except Exception:
        log.exception("Crash in reading line %d of upload %d", found[0].line, upload.pk)
    source = tuple(Piece(Use.FINDING, each.line, each.text) for each in found)
    text = "\n".join(piece.text for piece in source).strip()
    unread = Unreadable(text, LawError("reader-failed").at("syntax", source[0].line))
    return as_sent(upload, Record(entries=(unread,), source=source), {})


class Store:
    """Gathers the games of one import, and saves them many at a time."""

    def __init__(self, batch: Import, priority: int) -> None:
        self._batch, self._priority = batch, priority
        self._waiting: dict[Upload, list[Sent]] = {}
        self._games = self._turns = 0

    def add(self, sent: Sent) -> bool:
        """Return whether this game, and all before it, are now saved."""
        self._waiting.setdefault(sent.upload, []).append(sent)
        self._games, self._turns = self._games + 1, self._turns + len(sent.record.entries)
        is_full = self._games >= queue.GAMES_A_JOB or self._turns >= _TURNS_AT_ONCE
        if is_full:
            self.save()
        return is_full

    def finish(self, upload: Upload) -> None:
        """Note that an upload has no more games. It is saved with those that are waiting."""
        upload.done = True
        self._waiting.setdefault(upload, [])

    @transaction.atomic
    def save(self) -> None:
        """Another worker may have been given the same job. What it has saved is passed over."""
        waiting, self._waiting, self._games, self._turns = self._waiting, {}, 0, 0
        lock("intake")
        unfinished = Upload.objects.filter(pk__in=[upload.pk for upload in waiting], done=False)
        saved_so_far = dict(unfinished.values_list("pk", "games_read"))
        mine = [upload for upload in waiting if saved_so_far.get(upload.pk) == upload.games_read]
        for upload, games in waiting.items():
            upload.games_read += len(games)
        sent = list(chain.from_iterable(waiting[upload] for upload in mine))
        if not self._batch.replaces:
            add_games(self._batch, sent, self._priority)
        elif sent:
            _add_correction(self._batch, self._batch.replaces, sent[0])
        fields = [*Upload.FOUND, "games_read", "error", "done"]
        Upload.objects.bulk_create(
            mine, update_conflicts=True, unique_fields=["id"], update_fields=fields
        )


def store_records(upload: Upload, records: list[Record]) -> list[Game]:
    """Store games at once, and return the game that each is. The caller holds the intake lock."""
    credits = credits_of(upload.batch)
    sent = [as_sent(upload, record, credits) for record in records]
    return add_games(upload.batch, sent, Job.Priority.SINGLE)


def already_stored(batch: Import, sent: list[Sent]) -> list[repeats.Known | None]:
    """Return, for each game that was sent, the stored game that it repeats."""
    known = repeats.known_games(batch, [each.revision for each in sent if each.revision])
    return [
        known.get(text.digest) or known.get(text.uncredited_digest)
        if (text := each.revision)
        else each.known
        for each in sent
    ]


def add_games(batch: Import, sent: list[Sent], priority: int) -> list[Game]:
    """Add the games that are new, and return the game that each one is."""
    entries, added = [], dict[str, Revision]()
    for each, known in zip(sent, already_stored(batch, sent), strict=True):
        if known:
            entries.append(_entry(each, known, repeats.outcome_of_repeat(known.game)))
        elif text := each.revision:
            first = added.setdefault(text.digest, text)  # The same game may be sent twice at once.
            if first is text:
                text.game = _new_game(batch, each.record)
            outcome = Outcome.ADDED if first is text else Outcome.REPEAT
            entries.append(_entry(each, repeats.Known(first.game, 1), outcome))
    games = Game.objects.bulk_create(text.game for text in added.values())
    Revision.objects.bulk_create(added.values())
    ImportEntry.objects.bulk_create(entries)
    if batch.collection:
        batch.collection.games.add(*(entry.game for entry in entries))
    if entries:
        queue.enqueue(Job.Kind.JUDGE, priority, [game.pk for game in games], batch=batch)
        Stamp.renew(change_by(priority))
    return [entry.game for entry in entries]


def _add_correction(batch: Import, game: Game, sent: Sent) -> None:
    assert sent.revision, "A correction is always read from its file."
    try:
        is_new = revisions.add_revision(game, sent.revision, batch.base_revision, batch)
    except Conflict:
        sent.upload.refuse(LawError("revised-meanwhile", number=game.revision))
    else:
        outcome = Outcome.REVISED if is_new else Outcome.REPEAT
        _entry(sent, repeats.Known(game, game.revision), outcome).save()


def _entry(sent: Sent, stored: repeats.Known, outcome: str) -> ImportEntry:
    game, number = stored
    return ImportEntry(
        upload_id=sent.upload.pk, line=sent.line, game=game, outcome=outcome, revision=number
    )


def _new_game(batch: Import, record: Record) -> Game:
    return Game(
        owner_id=batch.owner_id,
        visibility=batch.visibility,
        baseline=batch.origin == Import.Origin.BASELINE,
        title=record.tag("Title"),
        white=record.tag("White"),
        black=record.tag("Black"),
        simulated=bool(record.tag("Simulated")),
    )
