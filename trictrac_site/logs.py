"""Keep a failure that lasts, such as a full disk, from filling the log."""

import logging
import time

from games.database import is_disk_full

_SECONDS = 60


class OnceAMinute(logging.Filter):
    def __init__(self) -> None:
        super().__init__()
        self._logged: dict[tuple[str, str], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        causes = [
            *(record.args if isinstance(record.args, tuple) else ()),
            *(record.exc_info or ()),
        ]
        full = any(isinstance(cause, BaseException) and is_disk_full(cause) for cause in causes)
        if not full and getattr(record, "status_code", None) not in (503, 507):
            return True
        kind, now = (record.name, str(record.msg)), time.monotonic()
        if now - self._logged.get(kind, -_SECONDS) < _SECONDS:
            return False
        self._logged[kind] = now
        return True
