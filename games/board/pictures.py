"""A board as a PNG, for link previews and for programs that take no SVG."""

from importlib import resources

import resvg_py

WIDTH = 1200


def png(svg: str) -> bytes:
    """The font comes with the package, so a picture is the same on every machine."""
    font = resources.files("games") / "static/vendor/fonts/source-sans-3-board.ttf"
    return bytes(
        resvg_py.svg_to_bytes(svg, width=WIDTH, skip_system_fonts=True, font_files=[str(font)])
    )
