"""The web server: waitress, in a process for each core."""

import gc
import os
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import django
import waitress
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from games.database import release_connection
from trictrac_site.launcher import children, database, proxies
from trictrac_site.launcher.connections import Channel

_MOST_PROCESSES = 8
_MOST_CONNECTIONS = 1000


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family)
    if sys.platform == "linux":  # Behind megabytes of buffer, a slow reader would look stalled.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, 2**16)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    local = {"0.0.0.0": "127.0.0.1", "::": "[::1]", "::1": "[::1]"}.get(host, host)
    return settings.SITE_URL or f"http://{local}:{port}"


def serve(listener: socket.socket) -> None:
    """Serve in this process until Ctrl-C."""
    application = proxies.behind_proxies(get_wsgi_application())
    get_resolver().url_patterns  # noqa: B018 (Load the views before the first visitor does.)
    release_connection()  # This thread only watches the sockets from now on.
    # A page gives up Python's lock at each query, and beside a costly request it would wait 5 ms
    # each time to get it back.
    sys.setswitchinterval(0.001)
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
    server = waitress.create_server(
        application,
        sockets=[listener],
        threads=settings.WEB_THREADS,
        ident="trictrac",
        max_request_body_size=2 * settings.MAX_UNPACKED_BYTES,
        clear_untrusted_proxy_headers=False,
        connection_limit=_connection_limit(),
        asyncore_use_poll=True,  # select() fails on a descriptor past 1,023.
        outbuf_high_watermark=2**19,  # An export is made only as fast as it is read.
    )
    server.channel_class = Channel
    server.run()


def _connection_limit() -> int:
    """Each open page of a live game keeps a connection, which may need several open files."""
    if sys.platform == "win32":
        return 300
    import resource

    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 4 * _MOST_CONNECTIONS
    if ceiling != resource.RLIM_INFINITY:
        wanted = min(wanted, ceiling)
    if 0 <= allowed < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
    return wanted // 4


def cores() -> int:
    """Windows cannot hand a socket to a child in this way."""
    if sys.platform == "win32":
        return 1
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_PROCESSES)


@contextmanager
def more_processes(listener: socket.socket, count: int) -> Iterator[None]:
    """Keep so many others serving on the same socket, until the block ends."""
    stop = threading.Event()

    def keep_one() -> None:
        while not stop.is_set():
            with children.start("server", [listener.fileno()]) as process:
                while not stop.wait(1) and process.poll() is None:
                    pass
                process.kill()

    keepers = [threading.Thread(target=keep_one, daemon=True) for _ in range(count)]
    for keeper in keepers:
        keeper.start()
    try:
        yield
    finally:
        stop.set()
        for keeper in keepers:
            keeper.join(timeout=10)


if __name__ == "__main__":
    children.end_with_parent()
    django.setup()
    database.prepare_for_threads()
    serve(socket.socket(fileno=int(sys.argv[1])))
