"""The programs that a benchmark runs beside itself."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def running(*arguments: object) -> Iterator["subprocess.Popen[str]"]:
    """Run a Python module until the block ends."""
    pipe = subprocess.PIPE
    command = [sys.executable, "-m", *map(str, arguments)]
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True
    ) as process:
        try:
            yield process
        finally:
            process.terminate()
