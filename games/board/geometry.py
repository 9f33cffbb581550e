"""Where everything lies on the table. Unless it is turned, White's talon is at the bottom left."""

from functools import cache
from math import floor
from typing import NamedTuple

from engine.laws.board import OFF
from engine.laws.side import WHITE, Side

XY = tuple[int, int]

POINT_WIDTH, POINT_LENGTH = 58, 208
TRAY, BAR, EDGE, RAIL = 68, 22, 22, 54
FIELD_WIDTH, FIELD_HEIGHT = 6 * POINT_WIDTH, 536
WIDTH = TRAY + 2 * FIELD_WIDTH + BAR + EDGE
HEIGHT = 2 * RAIL + FIELD_HEIGHT
RADIUS = 26
# From the first checker's centre to the last's. A taller stack closes up and shows its count.
STACK_LENGTH = 3 * 2 * RADIUS


class Foot(NamedTuple):
    """Where a stack begins, and which way it grows: 1 is down the page."""

    x: int
    y: int
    grows: int

    def at(self, distance: float) -> XY:
        return self.x, floor(self.y + self.grows * distance + 0.5)  # As a browser rounds.

    def checker(self, index: int, count: int) -> XY:
        spacing = min(2 * RADIUS, STACK_LENGTH / max(count - 1, 1))
        return self.at(RADIUS + 2 + index * spacing)

    @cache  # noqa: B019 (There are a hundred feet, and fifteen checkers a side.)
    def top(self, count: int) -> XY:
        return self.checker(max(count - 1, 0), count)


class Table(NamedTuple):
    turned: bool = False

    def place(self, x: float, y: float) -> XY:
        return (round(WIDTH - x), round(HEIGHT - y)) if self.turned else (round(x), round(y))

    @cache  # noqa: B019 (There are only two tables.)
    def foot(self, side: Side, point: int) -> Foot:
        """The foot of a point in `side`'s own numbering. Point 25 is that side's tray."""
        if point == OFF:
            x, near = TRAY / 2, side is WHITE
        else:
            fixed = point if side is WHITE else OFF - point
            column, near = (fixed - 1, True) if fixed <= 12 else (24 - fixed, False)
            x = TRAY + (column + 0.5) * POINT_WIDTH + (BAR if column >= 6 else 0)
        return Foot(
            *self.place(x, HEIGHT - RAIL if near else RAIL), 1 if near == self.turned else -1
        )

    def hole(self, side: Side, trous: int) -> XY:
        """A side's holes run along its rail, from one of repose beside its talon."""
        return self.foot(side, min(trous, 12) or OFF).at(-15)

    def box(self, side: Side, points: range) -> tuple[int, int, int, int]:
        """The x, y, width and height of neighbouring points in one table."""
        first, last = self.foot(side, points[0]), self.foot(side, points[-1])
        length = POINT_LENGTH + 8
        top = min(first.y, first.y + first.grows * length)
        return min(first.x, last.x) - POINT_WIDTH // 2, top, len(points) * POINT_WIDTH, length
