"""The shape of a player's rating over time, which stats/_rating.html draws."""

import math
from datetime import date
from typing import NamedTuple

from games.stats.ratings import DayRating

_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 372, 10, 160
_MOST_POINTS = 200
_MOST_LEVELS = 6


class RatingChart(NamedTuple):
    """`line` and `band` are SVG points. Each of the `levels` is a rating and its height."""

    line: str
    band: str
    levels: list[tuple[int, int]]
    first_day: date
    last_day: date


def rating_chart(history: list[DayRating]) -> RatingChart | None:
    """Return None unless the player was rated on two dates or more."""
    dated = [(each.day, each) for each in history if each.day]
    if len(dated) < 2:
        return None
    first_day, last_day = dated[0][0], dated[-1][0]
    drawn = [*dated[: -1 : math.ceil(len(dated) / _MOST_POINTS)], dated[-1]]
    lowest = min(each.value - each.margin for _day, each in drawn)
    highest = max(each.value + each.margin for _day, each in drawn)
    step = 100 * max(math.ceil((highest - lowest) / (100 * (_MOST_LEVELS - 1))), 1)
    levels = range(lowest // step * step, highest + step, step)

    def height(rating: int) -> int:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (rating - levels[0]) / (levels[-1] - levels[0]))

    def points(margins: int) -> list[str]:
        return [
            f"{_LEFT + (_RIGHT - _LEFT) * ((day - first_day) / (last_day - first_day)):.1f},"
            f"{height(each.value + margins * each.margin)}"
            for day, each in drawn
        ]

    band = " ".join([*points(1), *reversed(points(-1))])
    heights = [(level, height(level)) for level in levels]
    return RatingChart(" ".join(points(0)), band, heights, first_day, last_day)
