"""A board as a PNG, for link previews and for programs that take no SVG."""

import subprocess
import sys
from pathlib import Path

import resvg_py

WIDTH = 1200


def png(svg: str) -> bytes:
    """Return the picture, which a process of its own draws.

    resvg holds Python's lock for the whole drawing, and would stop every other page meanwhile.
    """
    command = [sys.executable, "-P", __file__]
    return subprocess.run(command, input=svg.encode(), stdout=subprocess.PIPE, check=True).stdout


def _draw(svg: str) -> bytes:
    """The font comes with the package, so a picture is the same on every machine."""
    font = Path(__file__).parent.parent / "static/vendor/fonts/source-sans-3-board.ttf"
    return bytes(
        resvg_py.svg_to_bytes(svg, width=WIDTH, skip_system_fonts=True, font_files=[str(font)])
    )


if __name__ == "__main__":
    sys.stdout.buffer.write(_draw(sys.stdin.buffer.read().decode()))
