"""Read an upload's games into the archive, each text once."""

import hashlib
import logging
import tempfile
from collections.abc import Iterator
from io import BytesIO
from itertools import islice

from django.db import transaction

from engine.files import Choices, GameFile
from engine.findings import LawError
from engine.notation.reader import read_passage
from engine.notation.record import Record
from engine.notation.splitting import Passage, with_tags
from games.archive import revisions
from games.database import lock
from games.derived.refresh import change_by
from games.errors import Conflict
from games.intake import repeats
from games.intake.places import Place, games_from
from games.jobs import queue
from games.jobs.runner import Steps
from games.models import Game, Import, ImportEntry, Job, Revision, Stamp, Upload, UploadChunk

log = logging.getLogger(__name__)

Outcome = ImportEntry.Outcome
Read = tuple[Record, Revision]
_TURNS_A_BATCH = 15_000
_MOST_REMARKS = 50
_OF_THE_FILE = ("sheet-hidden", "column-varies")
_FOUND = ["games_found", "encoding", "skipped", "remarks"]


def read_uploads(job: Job) -> Steps:
    uploads = list(Upload.objects.filter(pk__in=job.ids, done=False))
    if not uploads:
        return
    batch = uploads[0].batch
    for upload in uploads:
        upload.batch = batch
    if not batch.replaces and not job.place:
        twins = repeats.twins(batch, [upload for upload in uploads if not upload.games_read])
        for upload in uploads:
            if upload.pk in twins:
                _repeat(upload, twins[upload.pk])
                yield None
        uploads = [upload for upload in uploads if upload.pk not in twins]
    if len(job.ids) > 1 and not batch.replaces and not any(upload.games_read for upload in uploads):
        yield from _read_small(batch, uploads, job.priority)
    else:
        for upload in uploads:
            for place in _read_in_steps(upload, job):
                yield place if len(job.ids) == 1 else None


@transaction.atomic
def _repeat(upload: Upload, twin: Upload) -> None:
    lock("intake")
    found = {name: getattr(twin, name) for name in _FOUND}
    unread = Upload.objects.filter(pk=upload.pk, done=False, games_read=0)
    if not unread.update(**found, games_read=twin.games_found, done=True):
        return
    earlier = twin.entries.select_related("game").iterator(500)
    while some := list(islice(earlier, 500)):
        ImportEntry.objects.bulk_create(
            ImportEntry(
                upload=upload,
                line=e.line,
                game=e.game,
                revision=e.revision,
                outcome=repeats.outcome_of_repeat(e.game),
            )
            for e in some
        )
        if upload.batch.collection:
            upload.batch.collection.games.add(*(entry.game for entry in some))


def _read_small(batch: Import, uploads: list[Upload], priority: int) -> Steps:
    """Read several files, and store all their games in one transaction."""
    contents = dict(UploadChunk.objects.filter(upload__in=uploads).values_list("upload", "data"))
    read: dict[int, list[Read]] = {}
    for upload in uploads:
        file = GameFile(BytesIO(contents.get(upload.pk, b"")), Choices(**upload.choices))
        try:
            games = list(file.split())
        except LawError as error:
            upload.error, games = {"law": error.law, "facts": error.facts}, []
        for game in games:
            _note_remarks(upload, game)
        read[upload.pk] = [_read(upload, game) for game in games]
        upload.games_found = upload.games_read = len(games)
        upload.encoding, upload.done = file.form, True
        yield None
    with transaction.atomic():
        lock("intake")  # Another worker may have been given the same job.
        unread = set(Upload.objects.filter(pk__in=read, done=False).values_list("pk", flat=True))
        mine = [upload for upload in uploads if upload.pk in unread]
        Upload.objects.bulk_create(
            mine,
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=[*_FOUND, "games_read", "error", "done"],
        )
        games_read = (each for upload in mine for each in read[upload.pk])
        while some := list(islice(games_read, 500)):
            _store(batch, some, priority)


def _read_in_steps(upload: Upload, job: Job) -> Steps:
    """Count the games, then store them batch by batch."""
    counted, stored = (Place(*place) for place in job.place or ((), ()))
    with tempfile.SpooledTemporaryFile(max_size=2**22) as copy:
        for chunk in upload.content():
            copy.write(chunk)
            yield None
        file = GameFile(copy, Choices(**upload.choices))
        try:
            if not upload.games_found:
                for place in _count_games(upload, file, counted):
                    yield place and [place, stored]
            if upload.batch.replaces:
                _replace(upload, upload.batch.replaces, file)
            else:
                yield from _store_games(upload, file, stored, job.priority)
        except LawError as error:
            upload.error = {"law": error.law, "facts": error.facts}
    upload.done = True
    upload.save(update_fields=["error", "done"])


def _count_games(upload: Upload, file: GameFile, place: Place) -> Iterator[Place | None]:
    """This comes first, so that a file past a limit is refused whole."""
    start = place
    for game, place in games_from(file, start):
        if game:
            _note_remarks(upload, game)
        yield None if game is None or isinstance(game, Record) else place
    upload.games_found, upload.encoding = place.games, file.form
    upload.save(update_fields=_FOUND)


def _note_remarks(upload: Upload, game: Passage | Record) -> None:
    """What is noticed of a sheet is not in the text that is stored, so the upload keeps it."""
    for _code, law, facts, *_place in game.remarks if isinstance(game, Record) else ():
        if law.startswith("sheet-"):
            upload.skipped.append(facts["recorded"])
        remark = {"law": law, "facts": facts}
        if (
            law in _OF_THE_FILE
            and remark not in upload.remarks
            and len(upload.remarks) < _MOST_REMARKS
        ):
            upload.remarks.append(remark)


def _store_games(upload: Upload, file: GameFile, start: Place, priority: int) -> Steps:
    batch, turns = list[Read](), 0
    for game, place in games_from(file, start._replace(games=upload.games_read)):
        if game is None:
            yield None
            continue
        batch.append(_read(upload, game))
        turns += len(batch[-1][0].source)
        if len(batch) == queue.GAMES_A_JOB or turns >= _TURNS_A_BATCH:
            _store_next(upload, batch, priority)
            batch, turns = [], 0
            yield [(), place]
    if batch:
        _store_next(upload, batch, priority)


def _read(upload: Upload, game: Passage | Record, credits: dict[str, str] | None = None) -> Read:
    """A game that crashes the reader is stored all the same, and set aside when it is judged."""
    batch = upload.batch
    revision = Revision(number=1, author_id=batch.owner_id, upload=upload)
    given = {"Transcription": batch.transcriber, "Licence": batch.licence}
    try:
        record = sent = game if isinstance(game, Record) else read_passage(game)
        source = list(sent.source)
        if (credited := with_tags(source, credits or given)) is not source:
            record, revision.uncredited_digest = read_passage(credited), revisions.digest(sent)
        revision.digest = revisions.digest(record)
    except Exception:
        record = game if isinstance(game, Record) else Record(source=tuple(game))
        log.exception("Crash in reading line %d of upload %d", record.source[0][1], upload.pk)
        revision.digest = hashlib.sha256(record.text.encode()).hexdigest()
    revision.text, revision.lines = record.text, Revision.runs(record.line_numbers)
    return record, revision


def _is_next(upload: Upload, count: int) -> bool:
    """Claim the next games of the file. Another worker may have been given the same job."""
    start, upload.games_read = upload.games_read, upload.games_read + count
    unread = Upload.objects.filter(pk=upload.pk, games_read=start)
    return bool(unread.update(games_read=upload.games_read))


@transaction.atomic
def _store_next(upload: Upload, read: list[Read], priority: int) -> None:
    lock("intake")
    if _is_next(upload, len(read)):
        _store(upload.batch, read, priority)


def store_records(upload: Upload, records: list[Record]) -> list[Game]:
    """Store games at once, and give the game that each is. The caller holds the lock on intake."""
    return _store(upload.batch, [_read(upload, each) for each in records], Job.Priority.SINGLE)


def _store(batch: Import, read: list[Read], priority: int) -> list[Game]:
    known = repeats.known_games(batch, [text for _record, text in read])
    entries, added = [], []
    for record, text in read:
        if found := known.get(text.digest) or known.get(text.uncredited_digest):
            game, number = found
            outcome = repeats.outcome_of_repeat(game)
        else:
            text.game = _new_game(batch, record)
            game, number = known[text.digest] = text.game, 1
            outcome = Outcome.ADDED
            added.append(text)
        entries.append(
            ImportEntry(
                upload_id=text.upload_id,
                line=text.lines[0][0],
                game=game,
                outcome=outcome,
                revision=number,
            )
        )
    games = Game.objects.bulk_create(text.game for text in added)
    Revision.objects.bulk_create(added)
    ImportEntry.objects.bulk_create(entries)
    if batch.collection:
        batch.collection.games.add(*(entry.game for entry in entries))
    queue.enqueue(Job.Kind.JUDGE, priority, [game.pk for game in games], batch=batch)
    Stamp.renew(change_by(priority))
    return [entry.game for entry in entries]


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


@transaction.atomic
def _replace(upload: Upload, game: Game, file: GameFile) -> None:
    """A corrected file keeps the credits that it does not give itself."""
    if upload.games_found != 1:
        raise LawError("not-one-game", count=upload.games_found)
    batch, before = upload.batch, game.current_revision().record()
    credits = {
        "Transcription": batch.transcriber or before.tag("Transcription"),
        "Licence": batch.licence or before.tag("Licence"),
    }
    _record, text = _read(upload, next(file.split()), credits)
    if _is_next(upload, 1):
        try:
            added = revisions.add_revision(game, text, batch.base_revision, batch)
        except Conflict as conflict:
            raise conflict.__cause__ or conflict from None
        outcome = Outcome.REVISED if added else Outcome.REPEAT
        upload.entries.create(
            line=text.lines[0][0], game=game, outcome=outcome, revision=game.revision
        )
