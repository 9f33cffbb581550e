"""Periods that suit a selection: centuries for books, seasons and months for a club."""

from calendar import monthrange
from datetime import date
from typing import Any, NamedTuple

import numpy as np
from django.utils.formats import date_format
from numpy.typing import NDArray

# The ordinals of days. Dates are rows of two: the first and the last day that each may mean.
Days = NDArray[np.integer[Any]]

_DAY_ZERO, _MONTH_ZERO = np.datetime64("0000-12-31"), np.datetime64("0000-01")


class Span(NamedTuple):
    first: date
    last: date
    label: str


class Scale(NamedTuple):
    """Periods of so many months. A season is `shifted` to begin in September."""

    months: int
    shifted: int = 0

    def numbers(self, days: Days) -> NDArray[np.int64]:
        """Return the number of each day's period."""
        months = (_DAY_ZERO + days.astype(np.int64)).astype("datetime64[M]") - _MONTH_ZERO
        return np.asarray((months.astype(np.int64) - self.shifted) // self.months)

    def span(self, number: int) -> Span:
        opens = max(number * self.months + self.shifted, 12)
        year, month = divmod(min((number + 1) * self.months + self.shifted, 120_000) - 1, 12)
        first = date(opens // 12, opens % 12 + 1, 1)
        last = date(year, month + 1, monthrange(year, month + 1)[1])
        if self.months == 1:
            return Span(first, last, date_format(first, "YEAR_MONTH_FORMAT"))
        return Span(first, last, str(year) if year == first.year else f"{first.year}–{year}")

    def games_in(self, dates: Days) -> dict[Span, int]:
        """Return how many of the dates may fall in each period that has any."""
        first, last = self.numbers(dates).T
        size = last.max(initial=0) + 2
        counts = np.cumsum(np.bincount(first, None, size) - np.bincount(last + 1, None, size))
        return {
            self.span(number): int(counts[number]) for number in np.flatnonzero(counts).tolist()
        }


_MONTH, SEASON, _YEAR, _DECADE, _CENTURY = (
    Scale(1),
    Scale(12, 8),
    Scale(12),
    Scale(120),
    Scale(1200),
)


def scale_for(dates: Days) -> Scale:
    """Return periods that most of the dates fit in: games dated by year are not told by month."""
    years = (int(dates.max()) - int(dates.min())) / 365 if len(dates) else 0
    if years > 15:
        return _CENTURY if years > 100 else _DECADE
    for scale in (_MONTH, SEASON, _YEAR)[years > 1.5 :]:
        first, last = scale.numbers(dates).T
        if np.count_nonzero(first != last) <= len(dates) / 10:
            return scale
    return _DECADE
