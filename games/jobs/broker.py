"""The broker, whose only use is to wake workers."""

import logging
import time
from functools import cache
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string

log = logging.getLogger(__name__)

_PAUSE_AFTER_FAILURE = 2.0
_failed_at = -_PAUSE_AFTER_FAILURE


@cache
def _app() -> Any:
    return import_string(settings.CELERY_APP)


def _connect() -> Any:
    return _app().connection_for_write(transport_options=settings.HASTY_BROKER_OPTIONS)


def wake(workers: int = 1) -> None:
    """Ask workers to look at the work list. If the broker is down, the sweeper asks again."""
    global _failed_at
    if time.monotonic() - _failed_at < _PAUSE_AFTER_FAILURE:
        return
    try:
        with _connect() as connection:
            for _ in range(workers):
                _app().send_task("games.work", connection=connection, retry=False)
    except Exception as error:
        _failed_at = time.monotonic()
        log.warning("The broker cannot be reached, so the work waits: %s", error)


def is_reachable() -> bool:
    try:
        with _connect() as connection:
            connection.default_channel.queue_declare(_app().conf.task_default_queue)
    except Exception:
        return False
    return True
