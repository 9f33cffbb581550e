"""Dates in figures, whose day and month may be in either order and whose year may be short."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from engine.findings import LawError
from engine.notation.dates import read_date

DAY_FIRST, MONTH_FIRST = "day-first", "month-first"
# The day from which spreadsheets count. A number up to LAST_YEAR is a year, not a count of days.
SERIAL_EPOCH, LAST_YEAR = date(1899, 12, 30), 2100

_IN_FIGURES = re.compile(
    r"(?:[^\W\d]++\.?,? )?(?P<one>[0-9]{1,2})[-./](?P<other>[0-9]{1,2})[-./]"
    r"(?P<year>[0-9]{4}|[0-9]{2})(?: [0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?)?"
)
_MONTH_IN_WORDS = re.compile(r"(?P<start>[0-9]{1,2}[- ][^\W\d]++\.?[- ])(?P<year>[0-9]{2})")
_SERIAL = re.compile(r"([0-9]{4,5})(?:[.,][0-9]++)?")


class SettledDate(NamedTuple):
    """A date's text, and a notice if something had to be supposed."""

    text: str
    notice: LawError | None = None


def is_ambiguous(text: str) -> bool:
    """Return whether a date gives two different days by the order of its day and month."""
    if not (match := _IN_FIGURES.fullmatch(text.strip())):
        return False
    one, other = int(match["one"]), int(match["other"])
    return one != other and 1 <= one <= 12 and 1 <= other <= 12


def order_shown_by(dates: Iterable[str]) -> str:
    """Return the order of day and month that these dates show. Empty if none does, or both."""
    orders = set()
    for text in dates:
        if match := _IN_FIGURES.fullmatch(text):
            one, other = int(match["one"]), int(match["other"])
            if min(one, other) <= 12 < max(one, other) <= 31:
                orders.add(DAY_FIRST if one > 12 else MONTH_FIRST)
    return orders.pop() if len(orders) == 1 else ""


def settle_date(text: str, order: str) -> SettledDate:
    """Return a date as `1738-05-12` if it can be told for sure. Any other text stays as it is."""
    if (serial := _SERIAL.fullmatch(text)) and int(serial[1]) > LAST_YEAR:
        return SettledDate((SERIAL_EPOCH + timedelta(int(serial[1]))).isoformat())
    if match := _IN_FIGURES.fullmatch(text.strip()):
        day, month = int(match["one"]), int(match["other"])
        if not order and is_ambiguous(text):
            return SettledDate(text)
        if month > 12 or (order == MONTH_FIRST and day <= 12):
            day, month = month, day
        return _with_year(text, f"{{}}-{month:02}-{day:02}", match["year"])
    if match := _MONTH_IN_WORDS.fullmatch(text):
        return _with_year(text, match["start"] + "{}", match["year"])
    return SettledDate(text)


def _with_year(typed: str, template: str, year: str) -> SettledDate:
    """A year of two figures takes the latest century that does not put the day in the future."""
    today, is_short = date.today(), len(year) == 2
    century = today.year // 100
    for full_year in (f"{century}{year}", f"{century - 1}{year}") if is_short else (year,):
        period = read_date(template.format(full_year))
        if period.doubt or not period.first:
            break
        if not is_short:
            return SettledDate(period.text)
        if period.first <= today:
            notice = LawError("date-century", recorded=typed, year=period.first.year)
            return SettledDate(period.text, notice)
    return SettledDate(typed)
