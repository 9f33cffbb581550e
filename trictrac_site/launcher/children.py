"""Processes that live as long as the one that started them."""

import os
import subprocess
import sys
import threading
from collections.abc import Sequence


def start(module: str, descriptors: Sequence[int] = ()) -> "subprocess.Popen[bytes]":
    # -P keeps a games.py in the user's folder from shadowing the package. In a session of
    # its own, the child is ended by us and not by the terminal's Ctrl-C.
    command = [
        sys.executable,
        "-P",
        "-m",
        f"trictrac_site.launcher.{module}",
        *map(str, descriptors),
    ]
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=sys.stderr,
        start_new_session=True,
        pass_fds=descriptors,
    )


def end_with_parent() -> None:
    """The parent holds our standard input open, so it closes however the parent ends."""

    def wait() -> None:
        os.read(sys.stdin.fileno(), 1)
        os._exit(0)

    threading.Thread(target=wait, daemon=True).start()


def give_way_to_pages() -> None:
    """When the cores are busy, judging waits and readers do not."""
    if sys.platform != "win32":
        os.nice(10)
