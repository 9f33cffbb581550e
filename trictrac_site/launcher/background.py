"""The worker and the sweeper that `serve` brings along."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import DatabaseError, close_old_connections, connection

from games.database import release_connection
from games.jobs import workers
from games.operations import sweeper
from trictrac_site.launcher import children, embedded_broker

log = logging.getLogger(__name__)


@contextmanager
def worker_and_sweeper() -> Iterator[None]:
    """Keep a worker running in a child process, and sweep, until the block ends."""
    stop = threading.Event()
    supervisor = threading.Thread(target=_supervise, args=(stop,), name="sweeper", daemon=True)
    supervisor.start()
    try:
        yield
    finally:
        stop.set()
        supervisor.join(timeout=10)


def _supervise(stop: threading.Event) -> None:
    worker = children.start("worker")
    while not stop.is_set():
        try:
            close_old_connections()
            if worker.poll() is not None:
                log.warning("The worker ended with status %s; starting another.", worker.returncode)
                ended, worker = worker, children.start("worker")
                workers.sign_off(ended.pid, crashed=True)
            sweeper.sweep()
            embedded_broker.prune()
        except Exception as error:
            log.warning("The sweep failed and will be tried again: %s", error)
        release_connection()
        stop.wait(settings.SWEEP_SECONDS)
    # Jobs are transactions, so nothing is lost by not waiting for the one in hand.
    worker.kill()
    worker.communicate()
    with suppress(DatabaseError):
        workers.sign_off(worker.pid)
    connection.close()
