"""Where waitress falls short on one connection: a stalled reader, a full disk, and HEAD."""

import logging
import time
from contextlib import suppress
from typing import Any

from django.conf import settings
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.task import WSGITask
from waitress.utilities import Error

from games.database import is_disk_full

log = logging.getLogger(__name__)


class _DiskFull(Error):  # type: ignore[misc]
    code, reason = 507, "Insufficient Storage"


class _Nowhere(bytes):
    def append(self, data: bytes) -> None:
        pass

    def close(self) -> None:
        pass


class _Parser(HTTPRequestParser):  # type: ignore[misc]
    """A large body goes to a temporary file before Django sees any of it."""

    def received(self, data: bytes) -> Any:
        try:
            return super().received(data)
        except OSError as error:
            if not is_disk_full(error):
                raise
            log.error("The disk is full: %s", error)
            with suppress(OSError):
                self.close()
            self.error = _DiskFull("The disk is full. Nothing of this was stored.")
            self.body_rcv.buf = _Nowhere()  # A client reads no answer until it has sent it all.
            return super().received(data)


class _Task(WSGITask):  # type: ignore[misc]
    """An answer to HEAD that gives no length must not end with a last chunk."""

    chunked_response: bool

    def build_response_header(self) -> Any:
        header = super().build_response_header()
        self.chunked_response = self.chunked_response and self.request.command != "HEAD"
        return header


class Channel(HTTPChannel):  # type: ignore[misc]
    """waitress would wait for ever on a client that asks for an answer and never reads it."""

    parser_class, task_class = _Parser, _Task
    _drained = 0.0

    def writable(self) -> Any:
        now = time.time()
        if not self.total_outbufs_len:
            self._drained = now
        elif now - max(self._drained, self.last_activity) > settings.STALL_SECONDS:
            self.handle_close()
        return super().writable()
