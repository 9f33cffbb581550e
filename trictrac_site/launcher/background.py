"""The worker and the sweeper that `serve` brings along."""

import logging
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import DatabaseError, close_old_connections, connection

from games.jobs import workers
from games.operations import sweeper
from trictrac_site.launcher import embedded_broker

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


def _start_worker() -> "subprocess.Popen[bytes]":
    # -P keeps a games.py in the user's folder from shadowing the package. In a session of
    # its own, the child is ended by us and not by the terminal's Ctrl-C.
    command = [sys.executable, "-P", "-m", "trictrac_site.launcher.worker"]
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=sys.stderr, start_new_session=True
    )


def _supervise(stop: threading.Event) -> None:
    worker = _start_worker()
    while not stop.is_set():
        try:
            close_old_connections()
            if worker.poll() is not None:
                log.warning("The worker ended with status %s; starting another.", worker.returncode)
                ended, worker = worker, _start_worker()
                workers.sign_off(ended.pid, crashed=True)
            sweeper.sweep()
            embedded_broker.prune()
        except Exception as error:
            log.warning("The sweep failed and will be tried again: %s", error)
        stop.wait(settings.SWEEP_SECONDS)
    # Jobs are transactions, so nothing is lost by not waiting for the one in hand.
    worker.kill()
    worker.communicate()
    with suppress(DatabaseError):
        workers.sign_off(worker.pid)
    connection.close()
