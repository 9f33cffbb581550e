"""The graphs under the board. Each has one unit of width for each step of the replay."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from engine.laws.score import GAME, TROU
from engine.laws.side import Side
from engine.referee.game import Replay

_HEIGHT = 100
_MOST_TURN_TICKS = 6


class Tick(NamedTuple):
    """A label on a scale. `at` is a percentage of the graph, from its top or its left."""

    label: str
    at: str


class Graph(NamedTuple):
    """What replay/_graph.html draws. `paths` has an SVG outline for each CSS class."""

    width: int
    paths: dict[str, str]
    levels: list[Tick]
    turns: list[Tick]


def score_graph(game: Replay) -> Graph:
    """Each side's trous after each turn. Its points count as twelfths of a trou."""
    scores = [game.start.score, *(turn.after.score for turn in game.turns)]
    trous = {s: [score.of(s).trous + score.of(s).points / TROU for score in scores] for s in Side}
    top = max(GAME, *(max(values) for values in trous.values()))
    starts = (n for n, turn in enumerate(game.turns, 1) if not turn.before.throws and n > 1)
    paths = {"releves": "M0 0" + "".join(f"M{n} 0V{_HEIGHT}" for n in starts)}
    for side, values in trous.items():
        paths[side.value] = _staircase([value / top for value in values])
    middle = int(top) // 2
    levels = [Tick(str(count), _from_top(count / top)) for count in (0, middle, 2 * middle)]
    return Graph(len(scores), paths, levels, _turn_ticks(game))


def chances_graph(
    game: Replay, white_wins: Sequence[float], errors: Sequence[int], labels: Sequence[str]
) -> Graph:
    """White's chance of winning after each turn.

    `errors` are the steps to flag. `labels` name no chance, an even one and a certainty.
    """
    chances = [white_wins[0], *white_wins]
    paths = {
        "area": f"{_staircase(chances)}V{_HEIGHT}H0z",
        "errors": "M0 0" + "".join(f"M{step}.5 0v9" for step in errors),
    }
    levels = [Tick(label, _from_top(n / 2)) for n, label in enumerate(labels)]
    return Graph(len(chances), paths, levels, _turn_ticks(game))


def _staircase(shares: Sequence[float]) -> str:
    """An outline that stands at each share of the height for one step."""
    heights = [f"{_HEIGHT * (1 - share):.1f}" for share in shares]
    steps = "".join(f"H{n}V{y}" for n, y in enumerate(heights) if n and y != heights[n - 1])
    return f"M0 {heights[0]}{steps}H{len(shares)}"


def _from_top(share: float) -> str:
    return f"{100 * (1 - share):.1f}%"


def _turn_ticks(game: Replay) -> list[Tick]:
    count = len(game.turns)
    every = ceil(count / _MOST_TURN_TICKS)
    if every > 2:
        every = 5 * ceil(every / 5)
    return [
        Tick(str(game.turns[step - 1].turn.number), f"{100 * (step + 0.5) / (count + 1):.1f}%")
        for step in range(every, count + 1, every)
    ]
