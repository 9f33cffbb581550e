"""The folder of kept pages that the processes of one `serve` share."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from django.core.cache.backends.filebased import FileBasedCache
from django.core.files import locks

MOST_BYTES = 64 * 2**20
# Listing the folder is slow, so a process looks at its size only after writing so much.
_BYTES_BETWEEN_CULLS = 2**20
_DISK_BLOCK = 4096
_PREFIX = "trictrac-pages-"
_LOCK_FILE = "in-use"


class Folder(FileBasedCache):
    """Django's cache in files, bounded in bytes. The oldest entries go first."""

    # Django makes an instance for each thread, and this count is the process's.
    _written = 0

    def _write_content(self, file: IO[bytes], timeout: Any, value: Any) -> None:
        super()._write_content(file, timeout, value)  # type: ignore[misc]
        Folder._written += _on_disk(file.tell())

    def _cull(self) -> None:
        if Folder._written < _BYTES_BETWEEN_CULLS:
            return
        Folder._written = 0
        entries = []
        for name in self._list_cache_files():  # type: ignore[attr-defined]
            with suppress(FileNotFoundError):  # Another process may be culling too.
                found = os.stat(name)
                entries.append((found.st_mtime_ns, found.st_size, name))
        total = 0
        for _written_at, size, name in sorted(entries, reverse=True):
            total += _on_disk(size)
            if total > MOST_BYTES:
                self._delete(name)  # type: ignore[attr-defined]


def _on_disk(size: int) -> int:
    return (size // _DISK_BLOCK + 1) * _DISK_BLOCK


@contextmanager
def temporary_folder() -> Iterator[str]:
    """Give a new folder until the block ends, and remove those that killed servers left.

    A server holds a lock in its folder, which the system frees however the server ends.
    """
    for lock_file in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*/{_LOCK_FILE}"):
        with suppress(OSError):  # It may be another user's.
            if _is_abandoned(lock_file):
                shutil.rmtree(lock_file.parent)
    with (
        tempfile.TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True) as folder,
        Path(folder, _LOCK_FILE).open("wb", buffering=0) as lock,
    ):
        locks.lock(lock, locks.LOCK_EX)
        with suppress(OSError):  # The site must start on a full disk too.
            lock.write(str(os.getpid()).encode())
        yield folder


def _is_abandoned(lock_file: Path) -> bool:
    """A server writes in the file once it has the lock, so an empty one is just starting."""
    with lock_file.open("rb") as lock:
        return lock_file.stat().st_size > 0 and locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB)
