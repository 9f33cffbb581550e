"""A figure: a count, or a rate with its denominator and its interval."""

from math import sqrt
from typing import NamedTuple

from games.derived.measures import IN_WHOLE_GAMES
from games.stats.selection import Selection

# The 97.5th centile of Student's t, by degrees of freedom.
_T = {
    1: 12.71,
    2: 4.30,
    3: 3.18,
    4: 2.78,
    5: 2.57,
    6: 2.45,
    8: 2.31,
    10: 2.23,
    15: 2.13,
    20: 2.09,
    30: 2.04,
}
FEW_GAMES = FEW_EVENTS = 10


class Measure(NamedTuple):
    """A count of `key` or, with `per`, its rate. A share is a percentage that cannot pass 100."""

    key: str
    per: str = ""
    scale: int = 1
    is_share: bool = False


def share(key: str, of: str) -> Measure:
    return Measure(key, of, 100, is_share=True)


def per_game(key: str, per: str = "games") -> Measure:
    """Return the rate of `key` in whole games only, since a fragment would lower it."""
    return Measure(IN_WHOLE_GAMES[key], IN_WHOLE_GAMES[per])


class Figure(NamedTuple):
    measure: Measure
    events: int
    denominator: int | None = None
    value: float | None = None
    low: float | None = None
    high: float | None = None
    thin: bool = False


def figure(measure: Measure, selection: Selection) -> Figure:
    """The interval is a 95% one from the spread between groups of whole games.

    Throws of one game are not independent, and keeping each game in one group allows for that.
    """
    tops = selection.by_group(measure.key, measure.per)
    events = sum(tops)
    if not measure.per:
        return Figure(measure, events, value=events)
    pairs = [
        pair
        for pair in zip(tops, selection.by_group(measure.per, measure.key), strict=True)
        if any(pair)
    ]
    if not (total := sum(bottom for _, bottom in pairs)):
        return Figure(measure, events, 0, thin=True)
    rate, groups = events / total, len(pairs)
    thin = groups < FEW_GAMES or events < FEW_EVENTS
    spread = sum((top - rate * bottom) ** 2 for top, bottom in pairs)
    if groups < 3 or spread < 1e-9:
        return Figure(measure, events, total, rate * measure.scale, thin=thin)
    t = _T[max(freedom for freedom in _T if freedom < groups)]
    margin = t * sqrt(spread * groups / (groups - 1)) / total
    low, high = max(rate - margin, 0), min(rate + margin, 1) if measure.is_share else rate + margin
    scale = measure.scale
    return Figure(measure, events, total, rate * scale, low * scale, high * scale, thin)
