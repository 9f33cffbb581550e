"""Store files as they were sent, and queue them to be read."""

import hashlib
import re
import zipfile
import zlib
from collections.abc import Iterable
from datetime import timedelta
from io import BytesIO
from typing import IO

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.files.workbooks import check_compression
from engine.importing.choices import Choices
from games.errors import Refusal, TooFast, TooLarge
from games.jobs import queue
from games.models import Import, Job, Upload, UploadChunk

File = tuple[str, IO[bytes]]

PASTED = Upload.PASTED
_CHUNK_BYTES = 2**20
_SINGLE_BYTES = 2**16
_BYTES_A_JOB = 2**18
# What systems and office programs leave beside a user's files.
_LITTER = ("__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", "._", "~$", ".~lock.")


@transaction.atomic
def receive(
    batch: Import, files: Iterable[File], choices: Choices = Choices(), *, limited: bool = True
) -> Import:
    """Store all the files or none. Each must be seekable.

    The command line is not `limited` in a file's size or in its rate.
    """
    if limited and batch.owner:
        _check_rate(batch)
    batch.save()
    room, storing = settings.MAX_UNPACKED_BYTES, _Storing(batch, choices)
    for name, file in files:
        size = file.seek(0, 2)
        if limited and size > settings.MAX_FILE_BYTES:
            message = _("“%(name)s” is larger than the limit of %(limit)d MB.")
            raise TooLarge(
                message % {"name": name, "limit": settings.MAX_FILE_BYTES >> 20}, "files"
            )
        if _is_zip_of_files(file):
            room -= _unpack(storing, name, file, room)
        else:
            file.seek(0)
            storing.add(name, file)
    storing.flush()
    if limited and not batch.uploads.filter(done=False).exists():
        raise Refusal(_("Choose a file, or paste a game."), "files")
    if batch.replaces and (count := batch.uploads.filter(done=False).count()) > 1:
        message = _("A correction is one file with one game, and these are %(count)d files.")
        raise Refusal(message % {"count": count}, "files")
    if not batch.held:
        queue_reading(batch)
    return batch


@transaction.atomic
def release(batch: Import) -> None:
    """Read the files that were held. A second click on the button does nothing."""
    if Import.objects.filter(pk=batch.pk, held=True).update(held=False):
        queue_reading(batch)


def queue_reading(batch: Import) -> None:
    """Small files share a job, since a job costs more than reading one of them."""
    unread = list(batch.uploads.filter(done=False).values_list("pk", "size"))
    small = sum(size for _pk, size in unread) <= _SINGLE_BYTES
    priority = Job.Priority.SINGLE if small else Job.Priority.BULK
    if batch.origin == Import.Origin.BASELINE:
        priority = Job.Priority.IDLE
    groups, room = list[list[int]](), 0
    for pk, size in unread:
        if size > room or not groups or len(groups[-1]) == queue.GAMES_A_JOB:
            groups.append([])
            room = _BYTES_A_JOB
        groups[-1].append(pk)
        room -= size
    Job.objects.bulk_create(
        Job(kind=Job.Kind.READ, priority=priority, ids=ids, batch=batch) for ids in groups
    )
    transaction.on_commit(lambda: queue.wake_for(len(groups)))


def _check_rate(batch: Import) -> None:
    lately = Import.objects.filter(
        owner=batch.owner, created__gte=timezone.now() - timedelta(minutes=1)
    )
    if lately.count() >= settings.IMPORTS_A_MINUTE:
        message = _("The limit is %(limit)d imports a minute. Wait a moment, or send a zip.")
        raise TooFast(message % {"limit": settings.IMPORTS_A_MINUTE})


class _Storing:
    """Stores files in order, the small ones many at a time."""

    def __init__(self, batch: Import, choices: Choices) -> None:
        self._batch, self._choices = batch, choices.as_json()
        self._small: list[UploadChunk] = []

    def add(self, name: str, file: IO[bytes], *, is_zip: bool = False) -> None:
        readable = "".join(letter if letter.isprintable() else " " for letter in name)
        upload = Upload(batch=self._batch, name=readable[-255:], choices=self._choices)
        if name == PASTED and isinstance(file, BytesIO):
            upload.choices = self._choices | {"encoding": "utf-8"}
        upload.done, upload.encoding = is_zip, "zip" if is_zip else ""
        data = file.read(_CHUNK_BYTES)
        digest = hashlib.sha256(data)
        upload.size, upload.digest = len(data), digest.hexdigest()
        self._small.append(UploadChunk(upload=upload, index=0, data=data))
        if len(data) > _SINGLE_BYTES or len(self._small) == queue.GAMES_A_JOB:
            self.flush()
        if len(data) == _CHUNK_BYTES:
            for index, data in enumerate(iter(lambda: file.read(_CHUNK_BYTES), b""), 1):
                UploadChunk.objects.create(upload=upload, index=index, data=data)
                digest.update(data)
                upload.size += len(data)
            upload.digest = digest.hexdigest()
            upload.save(update_fields=["size", "digest"])

    def flush(self) -> None:
        Upload.objects.bulk_create(chunk.upload for chunk in self._small)
        UploadChunk.objects.bulk_create(self._small)
        self._small = []


def _is_zip_of_files(file: IO[bytes]) -> bool:
    """Workbooks and word-processor documents are zips too."""
    try:
        names = zipfile.ZipFile(file).namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return False
    return not {"[Content_Types].xml", "mimetype"} & set(names)


def _unpack(storing: _Storing, name: str, file: IO[bytes], room: int) -> int:
    """Store a zip and each file in it. Returns their unpacked size."""
    archive = zipfile.ZipFile(file)
    members = [
        member
        for member in archive.infolist()
        if not member.is_dir()
        and not any(p.startswith(_LITTER) for p in re.split(r"[/\\]", member.filename))
    ]
    # zipfile never gives more bytes than a member declares.
    size = sum(member.file_size for member in members)
    most_files = settings.DATA_UPLOAD_MAX_NUMBER_FILES or len(members)
    if size > room or len(members) > most_files:
        message = _("“%(name)s” unpacks to more than the limit of %(limit)d MB or %(files)d files.")
        limits = {"name": name, "limit": settings.MAX_UNPACKED_BYTES >> 20, "files": most_files}
        raise TooLarge(message % limits, "files")
    if not members:
        raise Refusal(_("“%(name)s” holds no file.") % {"name": name}, "files")
    file.seek(0)
    storing.add(name, file, is_zip=True)
    try:
        check_compression(archive)
        for member in members:
            with archive.open(member) as unpacked:
                storing.add(f"{name}/{member.filename}", unpacked)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError):
        message = _("“%(name)s” is damaged, needs a password, or is not an ordinary zip.")
        raise Refusal(message % {"name": name}, "files") from None
    return size
