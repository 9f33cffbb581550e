"""What a cell may have held before a spreadsheet took it for a date or a time."""

import re
from datetime import date, timedelta
from itertools import permutations

from engine.notation.dates import month_named
from engine.notation.folding import fold

_SERIAL_EPOCH = date(1899, 12, 30)
_TIME = r"(?:[t ]0?0:00(?::00)?)?"
_ISO = re.compile(rf"([0-9]{{4}})[-/.]([0-9]{{1,2}})[-/.]([0-9]{{1,2}}){_TIME}")
_YEAR_LAST = re.compile(
    rf"([0-9]{{1,2}})[-/.]([0-9]{{1,2}})[-/.]([0-9]{{4}}|2[5-9]|[3-9][0-9]){_TIME}"
)
TIME = re.compile(r"([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}))?(?: ?[ap]m)?", re.IGNORECASE)
_NAMED = re.compile(
    r"(?:([0-9]{1,2})[-/. ]+)?([a-z]{3,9})\.?(?:[-/ ]+([0-9]{1,4}))?(?:, ([0-9]{4}))?"
)


def figures_behind(cell: str) -> list[tuple[int, ...]]:
    """Each run of figures that typing could have turned into this date; none if it is no date."""
    text = fold(cell[:40])
    if match := TIME.fullmatch(text):
        hours, minutes, seconds = (int(part or 0) for part in match.groups())
        return [tuple(part for part in (hours, minutes, seconds) if part)]
    if re.fullmatch(r"[3-6][0-9]{4}", text):
        text = (_SERIAL_EPOCH + timedelta(int(text))).isoformat()
    if match := _ISO.fullmatch(text):
        year, month, day = map(int, match.groups())
        if year <= 1900:
            return _figure_behind(month, day)
        groups = [(day, month), (day, month, year % 100)]
        if day == 1:
            groups.append((month, year % 100))
    elif match := _YEAR_LAST.fullmatch(text):
        one, other, year = map(int, match.groups())
        if year == 1900:
            return _figure_behind(one, other) + _figure_behind(other, one)
        groups = [(one, other), (one, other, year % 100)]
        if min(one, other) == 1:
            groups.append((max(one, other), year % 100))
    elif (match := _NAMED.fullmatch(text)) and (named := month_named(match[2])):
        figures = [int(part) % 100 for part in (match[1], match[3], match[4]) if part]
        groups = [(named, *figures[:count]) for count in (1, 2) if len(figures) >= count]
    else:
        return []
    return sorted({order for group in groups for order in permutations(group)})


def _figure_behind(month: int, day: int) -> list[tuple[int, ...]]:
    """A figure shown as a day of 1900. Excel and LibreOffice differ by one until March."""
    try:
        figure = (date(1900, month, day) - _SERIAL_EPOCH).days
    except ValueError:
        return []
    return [(figure,)] if month > 2 else [(figure - 1,), (figure,)]
