"""What is drawn over the table to show why a throw scores, or what a play does."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from math import hypot

from engine.laws.board import COIN, JAN_NAMES, OFF, Board
from engine.laws.jans import HITS, Jan, Kind, Route
from engine.laws.moves import Moves
from engine.laws.side import Side
from games.board.geometry import HEIGHT, RADIUS, XY, Foot, Table

_HEAD, _TAIL = 17, 19


class Marks:
    """Shapes for one board, whose points are named in the thrower's numbering."""

    def __init__(self, table: Table, board: Board, thrower: Side) -> None:
        self.table, self.board, self.thrower = table, board, thrower

    def of_jans(self, jans: tuple[Jan, ...]) -> str:
        return "".join([*map(self._lit, jans), *map(self._ways, jans), *map(self._price, jans)])

    def of_moves(self, moves: Moves, style: str = "move") -> str:
        """Arrows for moves that are still to be made on this board."""
        mine, arrows = bytearray(self.board.mine), list[str]()
        for start, end, _ in moves:
            source = self._foot(start).top(mine[start])
            mine[start] = max(mine[start] - 1, 0)
            mine[end] += 1
            count = 15 - sum(mine[:OFF]) if end == OFF else mine[end]
            arrows.append(_arrow((source, self._foot(end).top(count)), len(arrows)))
        return _group(style, "".join(arrows)) if arrows else ""

    def of_points(self, points: Iterable[int]) -> str:
        """A light on each of these points."""
        boxes = (self.table.box(self.thrower, range(point, point + 1)) for point in points)
        return "".join(map(_light, boxes))

    def _foot(self, point: int) -> Foot:
        return self.table.foot(self.thrower, point)

    def _top(self, point: int, arriving: int = 0) -> XY:
        return self._foot(point).top(self.board.mine[point] + self.board.theirs[point] + arriving)

    def _landing(self, point: int) -> XY:
        return self._top(point, arriving=bool(self.board.mine[point]))

    def _lit(self, jan: Jan) -> str:
        for points, name in JAN_NAMES.items():
            if jan.kind.startswith(name):
                return _light(self.table.box(self.thrower, points))
        return ""

    def _ways(self, jan: Jan) -> str:
        if not jan.routes:
            return ""
        shapes = [self._route(jan, route, n) for n, route in enumerate(jan.routes)]
        for end in sorted({route.end for route in jan.routes}):
            style, radius = (
                ("target", RADIUS + 3) if self.board.theirs[end] else ("landing", RADIUS - 2)
            )
            shapes.append(_circle(style, self._landing(end), radius))
        return _group("way" if jan.pays_thrower else "way given", "".join(shapes))

    def _route(self, jan: Jan, route: Route, nth: int) -> str:
        end = self._landing(route.end)
        rests = [self._top(rest) for rest in route.rests]
        if jan.kind is Kind.FALSE_HIT:
            return _arrow((self._top(route.start), end), nth) + "".join(map(_cross, rests))
        arrow = _arrow((self._top(route.start), *rests[:1], end), nth)
        return arrow + "".join(_circle("rest", rest, 10) for rest in rests)

    def _price(self, jan: Jan) -> str:
        if jan.kind in HITS or (jan.target and not self.board.mine[jan.target]):
            foot = self._foot(jan.target or 0)
            x, y = foot.x, foot.top(1)[1]
        elif points := next(
            (p for p, name in JAN_NAMES.items() if jan.kind.startswith(name)), None
        ):
            left, _, width, _ = self.table.box(self.thrower, points)
            x, y = left + width // 2, self._foot(points[0]).at(186)[1]
        elif jan.routes:
            x, y = self._top(jan.routes[-1].end)
        elif jan.kind.startswith("pile"):
            x, y = self._foot(COIN).top(1)
        else:
            x, y = self._foot(11 if jan.kind is Kind.HELPLESS else 8).at(242)
        style = "price" if jan.pays_thrower else "price given"
        return _group(
            style, _circle("", (x, y), 22) + f'<text x="{x}" y="{y + 7}">+{jan.points}</text>'
        )


def _light(box: tuple[int, int, int, int]) -> str:
    x, y, width, height = box
    return f'<rect class="lit" x="{x}" y="{y}" width="{width}" height="{height}" rx="8"/>'


def _group(style: str, shapes: str) -> str:
    return f'<g class="{style}">{shapes}</g>'


def _circle(style: str, centre: XY, radius: int) -> str:
    return f'<circle class="{style}" cx="{centre[0]}" cy="{centre[1]}" r="{radius}"/>'


def _cross(centre: XY) -> str:
    outline = f"M{centre[0] - 12} {centre[1] - 12}l24 24m0 -24l-24 24"
    return f'<path class="halo" d="{outline}"/><path class="closed" d="{outline}"/>'


@lru_cache(maxsize=4096)
def _arrow(stops: tuple[XY, ...], nth: int) -> str:
    """Hops that bow toward the middle of the table, each later way a little further."""
    path = ""
    for (x1, y1), (x2, y2) in pairwise(stops):
        cx, cy = (x1 + x2) / 2, (y1 + y2) / 2
        if (y1 < HEIGHT / 2) == (y2 < HEIGHT / 2):
            cy += (45 + abs(x2 - x1) / 4 + 26 * nth) * (1 if y1 < HEIGHT / 2 else -1)
        else:
            cx += 18 * (nth - 1)
        if not path:  # Begin near the rim, so that a stack's count stays legible.
            out = _TAIL / (hypot(cx - x1, cy - y1) or 1)
            path = f"M{x1 + (cx - x1) * out:.0f} {y1 + (cy - y1) * out:.0f}"
        length = hypot(x2 - cx, y2 - cy) or 1
        dx, dy = (x2 - cx) / length, (y2 - cy) / length
        short = RADIUS + _HEAD if (x2, y2) == stops[-1] else 0
        x, y = x2 - dx * short, y2 - dy * short
        path += f"Q{cx:.0f} {cy:.0f} {x:.0f} {y:.0f}"
    head = (
        f"M{x + dx * _HEAD:.0f} {y + dy * _HEAD:.0f}L{x - dy * 10:.0f} {y + dx * 10:.0f} "
        f"{x + dy * 10:.0f} {y - dx * 10:.0f}z"
    )
    layers = {"halo": path + head, "line": path, "head": head}
    return "".join(f'<path class="{style}" d="{outline}"/>' for style, outline in layers.items())
