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
            label = (
                date_format(days[0], "YEAR_MONTH_FORMAT")
                if self.months == 1
                else f"{days[0].year}–{year}"
            )
            yield Span(*days, label)


def scale_for(days: Sequence[date]) -> Scale:
    years = (max(days) - min(days)).days / 365 if days else 0
    if years > 15:
        return Scale(1200 if years > 100 else 120)
    return Scale(12, 8) if years > 1.5 else Scale(1)
