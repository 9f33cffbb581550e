"""Keep a failure that lasts, such as a full disk, from filling the log."""

import logging
import time

from games.database import is_disk_full

_SECONDS = 60
# A worker that cannot use its broker tries again without a pause, and says so through these.
_REPEATERS = ("celery.worker.consumer.consumer", "py.warnings")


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
        is_down = getattr(record, "status_code", None) in (503, 507)
        if not (full or is_down or record.name in _REPEATERS):
            return True
        kind, now = (record.name, str(record.msg)), time.monotonic()
        if now - self._logged.get(kind, -_SECONDS) < _SECONDS:
            return False
        self._logged[kind] = now
        return True
