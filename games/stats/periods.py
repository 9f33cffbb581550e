"""Periods that suit a selection: centuries for books, seasons and months for a club."""

from calendar import monthrange
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from django.utils.formats import date_format


class Span(NamedTuple):
    first: date
    last: date
    label: str


class Scale(NamedTuple):
    """Periods of so many months. A season is `shifted` to begin in September."""

    months: int
    shifted: int = 0

    def spans(self, first: date, last: date) -> Iterator[Span]:
        start, end = (
            (12 * day.year + day.month - 1 - self.shifted) // self.months for day in (first, last)
        )
        for n in range(start, end + 1):
            opens = max(n * self.months + self.shifted, 12)
            year, month = divmod(min((n + 1) * self.months + self.shifted, 120_000) - 1, 12)
            days = (
                date(opens // 12, opens % 12 + 1, 1),
                date(year, month + 1, monthrange(year, month + 1)[1]),
            )
            years = str(year) if year == days[0].year else f"{days[0].year}–{year}"
            yield Span(
                *days, date_format(days[0], "YEAR_MONTH_FORMAT") if self.months == 1 else years
            )


_MONTH, SEASON, _YEAR, _DECADE, _CENTURY = (
    Scale(1),
    Scale(12, 8),
    Scale(12),
    Scale(120),
    Scale(1200),
)


def scale_for(dates: Sequence[tuple[date, date, int]]) -> Scale:
    """`dates` are a first and a last day, and how many games have them.

    A period is no shorter than most dates are exact: games dated by year are not told by month.
    """
    days = [day for first, last, _count in dates for day in (first, last)]
    years = (max(days) - min(days)).days / 365 if days else 0
    if years > 15:
        return _CENTURY if years > 100 else _DECADE
    most = sum(count for *_days, count in dates) / 10
    for scale in (_MONTH, SEASON, _YEAR)[years > 1.5 :]:
        if sum(n for first, last, n in dates if len([*scale.spans(first, last)]) > 1) <= most:
            return scale
    return _DECADE
