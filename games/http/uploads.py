"""Receive all the files of a request into one temporary file, however many they are.

Django opens one for each, and a thousand would use up a process's descriptors.
"""

import io
import tempfile
from typing import IO, Any

from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import FileUploadHandler


class _Part(io.RawIOBase):
    def __init__(self, whole: IO[bytes], start: int, size: int) -> None:
        self._whole, self._start, self._size, self._at = whole, start, size, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._at = max((0, self._at, self._size)[whence] + offset, 0)
        return self._at

    def readinto(self, buffer: Any) -> int:
        self._whole.seek(self._start + self._at)
        data = self._whole.read(max(min(len(buffer), self._size - self._at), 0))
        buffer[: len(data)] = data
        self._at += len(data)
        return len(data)

    def close(self) -> None:
        """Django closes a request's files together, at its end."""
        self._whole.close()


class OneFileHandler(FileUploadHandler):
    _whole: IO[bytes] | None = None

    def new_file(self, *args: Any, **kwargs: Any) -> None:
        super().new_file(*args, **kwargs)
        self._whole = self._whole or tempfile.TemporaryFile()  # noqa: SIM115
        self._start = self._whole.tell()

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        assert self._whole
        self._whole.write(raw_data)

    def file_complete(self, file_size: int) -> "UploadedFile[Any]":
        assert self._whole
        self._whole.flush()
        part: Any = _Part(self._whole, self._start, file_size)
        return UploadedFile(part, self.file_name, self.content_type, file_size)
