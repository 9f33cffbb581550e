"""The job that reads uploads. Every file takes this path: small or large, repeat or correction."""

import tempfile
from collections.abc import Generator, Iterator
from copy import copy as shallow_copy
from itertools import islice
from typing import IO, NamedTuple

from engine.findings import LawError
from engine.importing.choices import Choices
from engine.importing.file import Found, GameFile
from engine.notation.record import Record
from games.intake import repeats
from games.intake.decisions import NOTICE_PREFIX, FileResults
from games.intake.places import Place, games_from
from games.intake.storing import Sent, Store, credits_of, read_game
from games.jobs.runner import Steps
from games.models import Job, Upload

_IN_MEMORY_BYTES = 2**22


class _Step(NamedTuple):
    """A step through a file. It may give a game to store, and a place to go on from later.

    A place is how far the games were counted, and how far they were stored.
    """

    sent: Sent | None = None
    place: tuple[Place, Place] | None = None


def read_uploads(job: Job) -> Steps:
    """Read a job's files. Several small ones are stored together, and a large one in parts."""
    uploads = list(Upload.objects.filter(pk__in=job.ids, done=False))
    if not uploads:
        return
    batch = uploads[0].batch
    store, credits = Store(batch, job.priority), credits_of(batch)
    twins = {} if batch.replaces or job.place else repeats.twins(batch, uploads)
    for upload in uploads:
        upload.batch = batch
        twin = twins.get(upload.pk)
        steps = _steps_of_twin(upload, twin) if twin else _steps_of_file(upload, job, credits)
        try:
            for sent, place in steps:
                is_saved = store.add(sent) if sent else True
                yield place if is_saved and len(job.ids) == 1 else None
        except LawError as error:
            upload.refuse(error)
        store.finish(upload)
    store.save()


def _steps_of_twin(upload: Upload, twin: Upload) -> Iterator[_Step]:
    """The same bytes were read before, so their games are known without reading them again."""
    for name in Upload.FOUND:
        setattr(upload, name, getattr(twin, name))
    upload.remarks = [each for each in twin.remarks if not each["law"].startswith(NOTICE_PREFIX)]
    earlier = twin.entries.select_related("game").iterator(500)
    for entry in islice(earlier, upload.games_read, None):
        yield _Step(Sent(upload, entry.line, known=repeats.Known(entry.game, entry.revision)))


def _steps_of_file(upload: Upload, job: Job, credits: dict[str, str]) -> Iterator[_Step]:
    """The games are counted first, so that a file past a limit is refused whole."""
    counted, stored = (Place(*place) for place in job.place or ((), ()))
    with tempfile.SpooledTemporaryFile(max_size=_IN_MEMORY_BYTES) as copy:
        for chunk in upload.content():
            copy.write(chunk)
            yield _Step()
        file = GameFile(copy, Choices(**upload.choices))
        if not upload.games_found:
            for found, counted in games_from(file, counted):  # noqa: B020
                # Only a text can be taken up again in the middle.
                is_text = found and not isinstance(found, Record)
                yield _Step(place=(counted, stored) if is_text else None)
            upload.games_found, upload.encoding = counted.games, file.survey.form
        if upload.batch.replaces and upload.games_found != 1:
            raise LawError("not-one-game", count=upload.games_found)
        results = None
        for found, place in games_from(file, stored._replace(games=upload.games_read)):
            upload.note(file.survey.take_notices())
            if not found:
                yield _Step()
                continue
            sent = read_game(upload, file, found, credits)
            if sent.record.kind == "result" and not results and not upload.batch.replaces:
                results = yield from _gather_results(upload, file, copy)
            sent.results, sent.place = results, place.games - 1
            yield _Step(sent, (Place(), place))
        upload.note(file.survey.take_notices())


def _gather_results(
    upload: Upload, file: GameFile, content: IO[bytes]
) -> Generator[_Step, None, FileResults]:
    """Go through the whole file for its results, and leave it where it was.

    The copy of `file` shares its parsed workbook, and has a survey of its own.
    """
    results, position, again = FileResults(upload), content.tell(), shallow_copy(file)
    for place, found in enumerate(again.split()):
        if _may_be_result(found):
            record = (
                read_game(upload, again, found, {}).record if isinstance(found, list) else found
            )
            if record.kind == "result":
                results.add(place, record)
        yield _Step()
    content.seek(position)
    results.compare()
    return results


def _may_be_result(found: Found) -> bool:
    return isinstance(found, Record) or any(t.name == "Kind" for each in found for t in each.tags)
