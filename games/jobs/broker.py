"""The broker, whose only use is to wake workers."""

import logging
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string

log = logging.getLogger(__name__)

_PAUSE_AFTER_FAILURE = 2.0
_silent_until = 0.0


@cache
def _app() -> Any:
    return import_string(settings.CELERY_APP)


@contextmanager
def connect() -> Iterator[Any]:
    options = settings.HASTY_BROKER_OPTIONS
    with _app().connection_for_write(transport_options=options) as connection:
        channel = connection.default_channel
        try:
            yield connection
        finally:
            # kombu's SQLAlchemy channel never closes its session, and the pool would run out.
            if connection.transport.driver_type == "sql":
                channel.session.close()


def wake(workers: int = 1) -> None:
    """Ask workers to look at the work list. If the broker is down, the sweeper asks again."""
    global _silent_until
    if time.monotonic() < _silent_until:
        return
    try:
        with connect() as connection:
            for _ in range(workers):
                _app().send_task("games.work", connection=connection, retry=False)
    except Exception as error:
        _silent_until = time.monotonic() + _PAUSE_AFTER_FAILURE
        log.warning("The broker cannot be reached, so the work waits: %s", error)


def wake_nobody() -> None:
    """For a process that runs its own jobs, and so needs no broker."""
    global _silent_until
    _silent_until = math.inf


def is_reachable() -> bool:
    try:
        with connect() as connection:
            connection.default_channel.queue_declare(_app().conf.task_default_queue)
    except Exception:
        return False
    return True
