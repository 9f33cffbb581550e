"""The ways in which books name the 24 points."""

from collections.abc import Callable

from engine.laws.board import OFF, POINTS, TALON
from engine.laws.side import WHITE, Side

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVXY"


def _from_white(point: int, thrower: Side) -> int:
    return point if thrower is WHITE else OFF - point


def _guiton(point: int, thrower: Side) -> str:
    return f"{point - 1 or 'T'}" if point <= 12 else f"{24 - point or 'T'}'"


def _blanc_noir(point: int, thrower: Side) -> str:
    fixed = _from_white(point, thrower)
    return f"B{fixed}" if fixed <= 12 else f"N{OFF - fixed}"


class Numbering:
    """Names for the points, given a point in the thrower's own numbering and the thrower."""

    def __init__(self, name: str, *spellings: Callable[[int, Side], str]) -> None:
        """The first spelling is written. All are read, and `T` for the talon if it is free."""
        self.name = name
        self._spell = spellings[0]
        self._points = {
            side: {"t": TALON} | {spell(p, side).lower(): p for spell in spellings for p in POINTS}
            for side in Side
        }

    def label(self, point: int, thrower: Side) -> str:
        return "off" if point == OFF else self._spell(point, thrower)

    def point(self, label: str, thrower: Side) -> int | None:
        """The point that a lower-case label names, if any."""
        return self._points[thrower].get(label.lstrip("0"))


OWN = Numbering("own", lambda point, _: str(point), _blanc_noir)
NUMBERINGS = {
    numbering.name: numbering
    for numbering in (
        OWN,
        Numbering("guiton", _guiton),
        Numbering("lepeintre", lambda point, side: _LETTERS[_from_white(point, side) - 1]),
        Numbering("white", lambda point, side: str(_from_white(point, side))),
        Numbering("black", lambda point, side: str(OFF - _from_white(point, side))),
    )
}
