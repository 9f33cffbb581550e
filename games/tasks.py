"""The Celery tasks. The ids to work on are in the database, so the messages carry nothing."""

import threading
import time
from contextlib import suppress
from typing import Any

from celery import shared_task, signals
from django.db import Error, close_old_connections

from games.jobs import runner, workers
from games.operations import sweeper


@shared_task(name="games.work")
def work() -> None:
    if runner.work():  # While workers are busy, a sweep may expire in the broker's queue.
        sweeper.list_lost_work()


@shared_task(name="games.sweep")
def sweep() -> None:
    sweeper.sweep()


@signals.worker_init.connect
def _collect_less_often(**kwargs: Any) -> None:
    runner.collect_less_often()


@signals.worker_ready.connect
def _start_heartbeat(**kwargs: Any) -> None:
    threading.Thread(target=_beat, name="heartbeat", daemon=True).start()


@signals.worker_shutdown.connect
def _sign_off(**kwargs: Any) -> None:
    with suppress(Error):
        workers.sign_off()


def _beat() -> None:
    while True:
        with suppress(Error):
            close_old_connections()
            workers.sign_on()
        time.sleep(workers.HEARTBEAT_SECONDS)
