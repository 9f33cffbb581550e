"""Put the games that were read into the archive, each of them once."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain, groupby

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
from games.intake.decisions import Action, FileResults
from games.jobs import queue
from games.models import Game, Import, ImportEntry, Job, Revision, Stamp, Upload

log = logging.getLogger(__name__)

Outcome = ImportEntry.Outcome
_TURNS_AT_ONCE = 15_000


@dataclass
class Sent:
    """One game of an upload: its `record` and `revision`, or else the `known` game that it is.

    If the upload has `results`, `place` is the game's among all the upload's games.
    """

    upload: Upload
    line: int
    record: Record = field(default_factory=Record)
    revision: Revision | None = None
    known: repeats.Known | None = None
    results: FileResults | None = None
    place: int = 0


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


def store_new_result(upload: Upload, record: Record) -> Game:
    """Store a result that is known to be another game than any like it. The caller has the lock."""
    upload.games_found = upload.games_read = 1
    upload.done = True
    upload.save()
    return _Adding(upload.batch).save_new(as_sent(upload, record, {}))


def already_stored(batch: Import, sent: list[Sent]) -> list[repeats.Known | None]:
    """Return, for each game that was sent, the stored game that has or had the same text."""
    known = repeats.known_games(batch, [each.revision for each in sent if each.revision])
    return [
        known.get(text.digest) or known.get(text.uncredited_digest)
        if (text := each.revision)
        else each.known
        for each in sent
    ]


def add_games(batch: Import, sent: list[Sent], priority: int) -> list[Game]:
    """Add the games that are new, and return the game that each one is.

    The results of each file are compared with those of the files before it.
    """
    games = []
    for results, some in groupby(sent, key=lambda each: each.results):
        if results:
            results.catch_up()
        games += _Adding(batch).save(list(some), priority)
    return games


class _Adding:
    """Games that are saved together. Any results among them are all of one file."""

    def __init__(self, batch: Import) -> None:
        self._batch = batch
        self._added: list[Revision] = []
        self._by_digest: dict[str, Game] = {}
        self._by_place: dict[int, ImportEntry] = {}

    def save(self, sent: list[Sent], priority: int) -> list[Game]:
        entries = []
        for each, known in zip(sent, already_stored(self._batch, sent), strict=True):
            entries.append(self._of_result(each, known) or self._of_text(each, known))
            self._by_place[each.place] = entries[-1]
        return self._save(entries, priority)

    def save_new(self, sent: Sent) -> Game:
        return self._save([self._add(sent)], Job.Priority.SINGLE)[0]

    def _save(self, entries: list[ImportEntry], priority: int) -> list[Game]:
        batch = self._batch
        games = Game.objects.bulk_create(text.game for text in self._added)
        Revision.objects.bulk_create(self._added)
        ImportEntry.objects.bulk_create(entries)
        if batch.collection:
            batch.collection.games.add(*(entry.game for entry in entries))
        queue.enqueue(Job.Kind.JUDGE, priority, [game.pk for game in games], batch=batch)
        Stamp.renew(change_by(priority))
        return [entry.game for entry in entries]

    def _of_text(self, sent: Sent, known: repeats.Known | None) -> ImportEntry:
        """A game with moves is known by its text. The same one may be sent twice at once."""
        if known:
            return _repeat(sent, known)
        assert sent.revision
        if first := self._by_digest.get(sent.revision.digest):
            return _repeat(sent, repeats.Known(first, 1))
        return self._add(sent)

    def _of_result(self, sent: Sent, known: repeats.Known | None) -> ImportEntry | None:
        """A result is known by its identity. Return None for any other game."""
        if not (results := sent.results):
            return None
        if (first := results.copies.get(sent.place)) is not None:
            entry = self._by_place.get(first) or sent.upload.entries.all()[first]
            return _repeat(sent, repeats.Known(entry.game, entry.revision))
        decision = results.decide(sent.place, sent.record)
        if not decision or results.is_known_by_text(decision.match, known):
            return None
        sent.upload.note(decision.notices)
        if decision.record is not sent.record:
            sent = as_sent(sent.upload, decision.record, {})
        if decision.action is Action.ADD:
            return self._add(sent)
        stored = decision.match.stored
        assert stored
        assert sent.revision
        game, is_revised = stored.game, False
        if decision.action is Action.REVISE:
            is_revised = revisions.add_revision(game, sent.revision, None, self._batch)
        if is_revised:
            return _entry(sent, repeats.Known(game, game.revision), Outcome.REVISED)
        return _repeat(sent, repeats.Known(game, stored.revision))

    def _add(self, sent: Sent) -> ImportEntry:
        assert sent.revision
        game = sent.revision.game = _new_game(self._batch, sent.record)
        self._added.append(sent.revision)
        self._by_digest[sent.revision.digest] = game
        return _entry(sent, repeats.Known(game, 1), Outcome.ADDED)


def _repeat(sent: Sent, known: repeats.Known) -> ImportEntry:
    return _entry(sent, known, repeats.outcome_of_repeat(known.game))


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
        # A result is looked up by these two, even before it is judged.
        kind="result" if record.kind == "result" else "game",
        date=record.tag("Date") if record.kind == "result" else "",
    )
