"""Write a backup, and restore one."""

import base64
import hashlib
import json
import os
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.models import Field, Model
from django.utils import timezone

from games.database import lock, snapshot
from games.derived import revalidation
from games.errors import Refusal
from games.intake import uploads
from games.migrations._readings import read_old_revisions
from games.migrations._spellings import join_old_spellings
from games.models import Event, Import, Player, Revalidation, Revision, Upload
from games.operations.backup_format import FORMAT, MANIFEST, PARTS, VERSION, Part, parts_of

_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    KeyError,
    ValueError,
    TypeError,
    NotImplementedError,
    RuntimeError,
)


def _batch_size(part: Part) -> int:
    return 8 if "data" in part.fields else 500


def _plain(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    raise TypeError(f"{type(value)} has no place in a backup")


def _is_empty() -> bool:
    return not any(part.model._default_manager.exists() for part in PARTS)


def write_backup(path: Path) -> dict[str, int]:
    """Returns the rows in each part. The file appears only once it is whole."""
    if path.exists() and _is_empty():
        raise Refusal(f"The archive is empty, so {path} is left as it is. Check TRICTRAC_DATA_DIR.")
    with tempfile.TemporaryDirectory(dir=path.absolute().parent) as folder:
        draft = Path(folder, "backup")
        draft.touch(mode=0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive, snapshot():
            parts = {part.name: _write_part(archive, part) for part in PARTS}
            manifest = {
                "format": FORMAT,
                "version": VERSION,
                "made": timezone.now(),
                "parts": parts,
            }
            archive.writestr(MANIFEST, json.dumps(manifest, indent=1, default=_plain))
        with draft.open("r+b") as file:  # Windows syncs only a file that may be written.
            os.fsync(file.fileno())
        draft.replace(path)
    return {name: part["rows"] for name, part in parts.items()}


def _write_part(archive: zipfile.ZipFile, part: Part) -> dict[str, Any]:
    rows, digest = 0, hashlib.sha256()
    with archive.open(part.file, "w", force_zip64=True) as file:
        stored = part.model._default_manager.order_by("pk").values(*part.fields)
        for row in stored.iterator(_batch_size(part)):
            line = json.dumps(row, ensure_ascii=False, default=_plain).encode() + b"\n"
            file.write(line)
            digest.update(line)
            rows += 1
    return {"rows": rows, "sha256": digest.hexdigest()}


def restore(path: Path) -> Revalidation:
    """Fill an empty archive, all at once or not at all. Returns the run that judges its games."""
    try:
        with zipfile.ZipFile(path) as archive, transaction.atomic():
            version = _check(archive, path)
            lock("intake")
            if not _is_empty():
                raise Refusal(
                    "The archive is not empty. Restore into a new data folder or database."
                )
            for part in parts_of(version):
                _load(archive, part)
            read_old_revisions(Revision)
            if version < 3:
                join_old_spellings(Player, Event)
            with connection.cursor() as cursor:
                for statement in connection.ops.sequence_reset_sql(
                    no_style(), [p.model for p in PARTS]
                ):
                    cursor.execute(statement)
            for upload in Upload.objects.filter(digest="").iterator():
                upload.digest = _digest(upload.content())
                upload.save(update_fields=["digest"])
            for batch in Import.objects.filter(held=False, uploads__done=False).distinct():
                uploads.queue_reading(batch)
            return revalidation.start()
    except (*_DAMAGE, ValidationError, IntegrityError, DataError) as error:
        raise Refusal(f"{path} is damaged, or is not a backup: {error}") from None


def _digest(pieces: Iterator[bytes]) -> str:
    digest = hashlib.sha256()
    for piece in pieces:
        digest.update(piece)
    return digest.hexdigest()


def _check(archive: zipfile.ZipFile, path: Path) -> int:
    """Returns the backup's version."""
    manifest = json.loads(archive.read(MANIFEST))
    if manifest["format"] != FORMAT:
        raise ValueError(f"its format is “{manifest['format']}”")
    if manifest["version"] > VERSION:
        raise Refusal(
            f"{path} is a backup of version {manifest['version']}. Upgrade trictrac to read it."
        )
    for part in parts_of(manifest["version"]):
        with archive.open(part.file) as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()  # type: ignore[call-overload]
        if digest != manifest["parts"][part.name]["sha256"]:
            raise ValueError(f"{part.file} does not match its checksum")
    return int(manifest["version"])


def _load(archive: zipfile.ZipFile, part: Part) -> None:
    fields: dict[str, Field[Any, Any]] = {
        field.attname: field for field in part.model._meta.concrete_fields
    }

    def rows() -> Iterator[Model]:
        with archive.open(part.file) as file:
            for row in map(json.loads, file):
                yield part.model(
                    **{name: fields[name].to_python(row[name]) for name in part.fields}
                )

    # A column that stamps itself on creation has to be put back afterwards.
    stamped = [name for name in part.fields if getattr(fields[name], "auto_now_add", False)]
    unread = rows()
    while batch := list(islice(unread, _batch_size(part))):
        part.model._default_manager.bulk_create(batch)
    if stamped:
        part.model._default_manager.bulk_update(list(rows()), stamped)
