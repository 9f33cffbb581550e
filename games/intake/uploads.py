"""Store files as they were sent, and queue them to be read."""

import zipfile
import zlib
from collections.abc import Iterable
from datetime import timedelta
from importlib import resources
from io import BytesIO
from pathlib import PurePosixPath
from typing import IO

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.sheets.tables import check_compression
from games.errors import Refusal, TooFast, TooLarge
from games.jobs import queue
from games.models import Import, Job, UploadChunk

File = tuple[str, IO[bytes]]

_CHUNK_BYTES = 2**20
_SINGLE_BYTES = 2**16
_SYSTEM_FILES = {"__MACOSX", ".DS_Store", "Thumbs.db"}


@transaction.atomic
def receive(batch: Import, files: Iterable[File], *, limited: bool = True) -> Import:
    """Store all the files or none. Each must be seekable.

    The command line is not `limited` in a file's size or in its rate.
    """
    if limited and batch.owner:
        _check_rate(batch)
    batch.save()
    room = settings.MAX_UNPACKED_BYTES
    for name, file in files:
        size = file.seek(0, 2)
        if limited and size > settings.MAX_FILE_BYTES:
            message = _("“%(name)s” is larger than the limit of %(limit)d MB.")
            raise TooLarge(
                message % {"name": name, "limit": settings.MAX_FILE_BYTES >> 20}, "files"
            )
        if _is_zip_of_files(file):
            room -= _unpack(batch, name, file, room)
        else:
            file.seek(0)
            _store(batch, name, file)

    if not (unread := list(batch.uploads.filter(done=False))) and limited:
        raise Refusal(_("Choose a file, or paste a game."), "files")
    small = sum(upload.size for upload in unread) <= _SINGLE_BYTES
    priority = Job.Priority.SINGLE if small else Job.Priority.BULK
    if batch.origin == Import.Origin.BASELINE:
        priority = Job.Priority.IDLE
    Job.objects.bulk_create(
        Job(kind=Job.Kind.READ, priority=priority, ids=[upload.pk], batch=batch)
        for upload in unread
    )
    transaction.on_commit(lambda: queue.wake_for(len(unread)))
    return batch


def historical_files() -> list[File]:
    """The games that come with the package."""
    files = sorted((resources.files("games") / "historical").iterdir(), key=lambda f: f.name)
    return [(file.name, BytesIO(file.read_bytes())) for file in files]


def _check_rate(batch: Import) -> None:
    lately = Import.objects.filter(
        owner=batch.owner, created__gte=timezone.now() - timedelta(minutes=1)
    )
    if lately.count() >= settings.IMPORTS_A_MINUTE:
        message = _("The limit is %(limit)d imports a minute. Wait a moment, or send a zip.")
        raise TooFast(message % {"limit": settings.IMPORTS_A_MINUTE})


def _store(batch: Import, name: str, file: IO[bytes], *, is_zip: bool = False) -> None:
    readable = "".join(letter if letter.isprintable() else " " for letter in name)
    upload = batch.uploads.create(
        name=readable[-255:], done=is_zip, encoding="zip" if is_zip else ""
    )
    for index, data in enumerate(iter(lambda: file.read(_CHUNK_BYTES), b"")):
        UploadChunk.objects.create(upload=upload, index=index, data=data)
        upload.size += len(data)
    upload.save(update_fields=["size"])


def _is_zip_of_files(file: IO[bytes]) -> bool:
    """Workbooks and word-processor documents are zips too."""
    try:
        names = zipfile.ZipFile(file).namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return False
    return not {"[Content_Types].xml", "mimetype"} & set(names)


def _unpack(batch: Import, name: str, file: IO[bytes], room: int) -> int:
    """Store a zip and each file in it. Returns their unpacked size."""
    archive = zipfile.ZipFile(file)
    members = [
        member
        for member in archive.infolist()
        if not member.is_dir() and not _SYSTEM_FILES & set(PurePosixPath(member.filename).parts)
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
    _store(batch, name, file, is_zip=True)
    try:
        check_compression(archive)
        for member in members:
            with archive.open(member) as unpacked:
                _store(batch, f"{name}/{member.filename}", unpacked)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError):
        message = _("“%(name)s” is damaged, needs a password, or is not an ordinary zip.")
        raise Refusal(message % {"name": name}, "files") from None
    return size
