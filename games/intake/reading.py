"""Read an upload's games into the archive, each text once."""

import hashlib
import logging
import tempfile
from collections.abc import Iterator

from django.db import transaction
from django.db.models import Q

from engine.files import GameFile
from engine.findings import LawError
from engine.notation.reader import read_passage
from engine.notation.record import Record
from engine.notation.splitting import Passage
from engine.notation.statements import TAG
from engine.notation.tags import write_tag
from games.archive import revisions
from games.database import lock
from games.errors import Conflict
from games.intake.places import Place, games_from
from games.jobs import queue
from games.jobs.runner import Steps
from games.models import Game, Import, ImportEntry, Job, Revision, Upload

log = logging.getLogger(__name__)

Outcome = ImportEntry.Outcome
Read = tuple[Record, Revision]
_TURNS_A_BATCH = 15_000


def read_upload(job: Job) -> Steps:
    """Count the games, then store them batch by batch."""
    upload = Upload.objects.select_related("batch").filter(pk=job.ids[0], done=False).first()
    if upload is None:
        return
    counted, stored = (Place(*place) for place in job.place or ((), ()))
    with tempfile.SpooledTemporaryFile(max_size=2**22) as copy:
        for chunk in upload.content():
            copy.write(chunk)
            yield None
        file = GameFile(copy)
        try:
            if not upload.games_found:
                yield from ([place, stored] for place in _count_games(upload, file, counted))
            if upload.batch.replaces:
                _replace(upload, upload.batch.replaces, file)
            else:
                yield from _store_games(upload, file, stored, job.priority)
        except LawError as error:
            upload.error = {"law": error.law, "facts": error.facts}
    upload.done = True
    upload.save(update_fields=["error", "done"])


def _count_games(upload: Upload, file: GameFile, place: Place) -> Iterator[Place]:
    """This comes first, so that a file past a limit is refused whole."""
    start = place
    for game, place in games_from(file, start):
        if isinstance(game, Record):
            upload.skipped += [
                r.facts["recorded"] for r in game.remarks if r.law == "sheet-skipped"
            ]
        elif game:
            yield place
    upload.games_found, upload.encoding = place.games, file.form
    upload.save(update_fields=["games_found", "encoding", "skipped"])


def _store_games(upload: Upload, file: GameFile, start: Place, priority: int) -> Steps:
    batch, turns = list[Read](), 0
    for game, place in games_from(file, start._replace(games=upload.games_read)):
        if game is None:
            yield None
            continue
        batch.append(_read(upload, game))
        turns += len(batch[-1][0].source)
        if len(batch) == queue.GAMES_A_JOB or turns >= _TURNS_A_BATCH:
            _store(upload, batch, priority)
            batch, turns = [], 0
            yield [(), place]
    if batch:
        _store(upload, batch, priority)


def _read(upload: Upload, game: Passage | Record) -> Read:
    """A game that crashes the reader is stored all the same, and set aside when it is judged."""
    revision = Revision(number=1, author_id=upload.batch.owner_id, upload=upload)
    try:
        sent = game if isinstance(game, Record) else read_passage(game)
        record = _with_credits(sent, upload.batch)
        revision.digest = revisions.digest(record)
        revision.uncredited_digest = "" if record is sent else revisions.digest(sent)
    except Exception:
        record = game if isinstance(game, Record) else Record(source=tuple(game))
        log.exception("Crash in reading line %d of upload %d", record.source[0][1], upload.pk)
        revision.digest = hashlib.sha256(record.text.encode()).hexdigest()
    revision.text, revision.lines = record.text, Revision.runs(record.line_numbers)
    return record, revision


def _with_credits(record: Record, batch: Import) -> Record:
    """Add the transcriber and licence that the sender gave, where the game has none."""
    credits = {"Transcription": batch.transcriber, "Licence": batch.licence}
    present = {tag.name for tag in record.tags}
    added = [
        write_tag(name, value) for name, value in credits.items() if value and name not in present
    ]
    if not added:
        return record
    source = list(record.source)
    at = max((n for n, statement in enumerate(source, 1) if statement[0] == TAG), default=0)
    source[at:at] = [(TAG, source[max(at - 1, 0)][1], text, None, "") for text in added]
    return read_passage(source)


def _is_next(upload: Upload, count: int) -> bool:
    """Claim the next games of the file. Another worker may have been given the same job."""
    start, upload.games_read = upload.games_read, upload.games_read + count
    unread = Upload.objects.filter(pk=upload.pk, games_read=start)
    return bool(unread.update(games_read=upload.games_read))


def _store(upload: Upload, read: list[Read], priority: int) -> None:
    batch = upload.batch
    texts = [text for _record, text in read]
    with transaction.atomic():
        lock("intake")
        if not _is_next(upload, len(read)):
            return
        known = _known_games(batch, texts)
        entries, added = [], []
        for record, text in read:
            if game := known.get(text.digest) or known.get(text.uncredited_digest):
                outcome = Outcome.DELETED if game.deleted else Outcome.REPEAT
            else:
                game = known[text.digest] = text.game = _new_game(batch, record)
                outcome = Outcome.ADDED
                added.append(text)
            entries.append(
                ImportEntry(upload=upload, line=text.lines[0][0], game=game, outcome=outcome)
            )
        games = Game.objects.bulk_create(text.game for text in added)
        Revision.objects.bulk_create(added)
        ImportEntry.objects.bulk_create(entries)
        if batch.collection:
            batch.collection.games.add(*(entry.game for entry in entries))
        queue.enqueue(Job.Kind.JUDGE, priority, [game.pk for game in games], batch=batch)


def _new_game(batch: Import, record: Record) -> Game:
    return Game(
        owner_id=batch.owner_id,
        visibility=batch.visibility,
        baseline=batch.origin == Import.Origin.BASELINE,
        white=record.tag("White"),
        black=record.tag("Black"),
        simulated=bool(record.tag("Simulated")),
    )


def _known_games(batch: Import, texts: list[Revision]) -> dict[str, Game]:
    """By digest, the games that already have one of these texts and that the sender may see."""
    digests = {
        digest for text in texts for digest in (text.digest, text.uncredited_digest) if digest
    }
    same = Revision.objects.filter(Q(digest__in=digests) | Q(uncredited_digest__in=digests))
    found = list(same.values_list("game_id", "digest", "uncredited_digest"))
    games = Game.objects.filter(pk__in={game_id for game_id, *_digests in found})
    # Live games come last, so that they win over deleted ones.
    seen = games.editable_by(batch.owner).exclude(deleted=None).in_bulk()
    seen |= games.visible_to(batch.owner).in_bulk()
    found.sort(key=lambda row: row[0] in seen and not seen[row[0]].deleted)
    return {digest: seen[pk] for pk, *pair in found if pk in seen for digest in pair if digest}


@transaction.atomic
def _replace(upload: Upload, game: Game, file: GameFile) -> None:
    if upload.games_found != 1:
        raise LawError("not-one-game", count=upload.games_found)
    _record, text = _read(upload, next(file.split()))
    if _is_next(upload, 1):
        try:
            added = revisions.add_revision(game, text, upload.batch.base_revision, upload.batch)
        except Conflict as conflict:
            raise conflict.__cause__ or conflict from None
        outcome = Outcome.REVISED if added else Outcome.REPEAT
        upload.entries.create(line=text.lines[0][0], game=game, outcome=outcome)
