"""What a cell may have held before a spreadsheet took it for a date or a time."""

import re
from datetime import date, timedelta
from itertools import permutations

from engine.files.cells import ERROR, UNCOMPUTED
from engine.findings import LawError
from engine.importing.dates import DAY_FIRST, SERIAL_EPOCH
from engine.notation.dates import month_named
from engine.notation.folding import fold

Figures = tuple[int, ...]

_MIDNIGHT = r"(?:[t ]0?0:00(?::00)?)?"
_SERIAL = re.compile(r"[3-6][0-9]{4}")
_ISO = re.compile(rf"([0-9]{{4}})[-/.]([0-9]{{1,2}})[-/.]([0-9]{{1,2}}){_MIDNIGHT}")
_YEAR_LAST = re.compile(
    rf"([0-9]{{1,2}})[-/.]([0-9]{{1,2}})[-/.]([0-9]{{4}}|2[5-9]|[3-9][0-9]){_MIDNIGHT}"
)
_TIME = re.compile(r"([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}))?(?: ?[ap]m)?", re.IGNORECASE)
_NAMED = re.compile(
    r"(?:([0-9]{1,2})[-/. ]+)?([a-z]{3,9})\.?(?:[-/ ]+([0-9]{1,4}))?(?:, ([0-9]{4}))?"
)
# Only a French spreadsheet writes these months, and it takes the first figure for the day.
_FRENCH_MONTH = re.compile(r"janv|févr|mars|avr|mai|juin|juil|août|déc|\w\.", re.IGNORECASE)


def figures_behind(cell: str) -> list[Figures]:
    """Return each run of figures that typing could have turned into this date or time."""
    text = _as_date(cell)
    if match := _TIME.fullmatch(text):
        return [tuple(int(part) for part in match.groups() if part and int(part))]
    if match := _ISO.fullmatch(text):
        year, month, day = map(int, match.groups())
        if year <= 1900:
            return _figure_behind(month, day)
        return _in_any_order(day, month, year, is_month_alone=day == 1)
    if match := _YEAR_LAST.fullmatch(text):
        one, other, year = map(int, match.groups())
        if year == 1900:
            return _figure_behind(one, other) + _figure_behind(other, one)
        return _in_any_order(min(one, other), max(one, other), year, min(one, other) == 1)
    if (match := _NAMED.fullmatch(text)) and (month := month_named(match[2]) or 0):
        figures = [int(part) % 100 for part in (match[1], match[3], match[4]) if part]
        groups = [(month, *figures[:count]) for count in (1, 2) if len(figures) >= count]
        return sorted({order for group in groups for order in permutations(group)})
    return []


def score_behind(cell: str, order: str) -> str:
    """Return the two figures that became this date, as they were typed, if that can be told.

    It depends on the `order` of day and month in the spreadsheet, unless the cell shows it.
    """
    text = _as_date(cell)
    if match := _YEAR_LAST.fullmatch(text):
        return f"{int(match[1])}-{int(match[2])}" if match[3] != "2000" else ""
    if match := _ISO.fullmatch(text):
        year, month, day = map(int, match.groups())
        if (year, day) == (2000, 1):
            return f"{month}-0"  # `12-0` is December 2000.
    elif (match := _NAMED.fullmatch(text)) and (month := month_named(match[2]) or 0):
        if not match[1]:
            return f"{month}-0" if match[3] == "00" else ""
        day, order = int(match[1]), DAY_FIRST if _FRENCH_MONTH.search(cell) else order
    else:
        return ""
    if not order:
        return ""
    return f"{day}-{month}" if order == DAY_FIRST else f"{month}-{day}"


def spoilt(address: str, cell: str) -> LawError | None:
    """Return the fault of a cell that holds a spreadsheet's error, a date or a time."""
    if cell == UNCOMPUTED:
        law = "cell-formula"
    elif ERROR.fullmatch(cell):
        law = "cell-error"
    elif _TIME.fullmatch(cell):
        law = "spreadsheet-time"
    elif figures_behind(cell):
        law = "spreadsheet-date"
    else:
        return None
    return LawError(law, cell=address, recorded=cell)


def _as_date(cell: str) -> str:
    text = fold(cell[:40])
    return (SERIAL_EPOCH + timedelta(int(text))).isoformat() if _SERIAL.fullmatch(text) else text


def _in_any_order(day: int, month: int, year: int, is_month_alone: bool) -> list[Figures]:
    """A month and a year alone are shown as the first day of that month."""
    groups = [(day, month), (day, month, year % 100)]
    if is_month_alone:
        groups.append((month, year % 100))
    return sorted({order for group in groups for order in permutations(group)})


def _figure_behind(month: int, day: int) -> list[Figures]:
    """A figure is shown as a day of 1900. Excel and LibreOffice differ by one until March."""
    try:
        figure = (date(1900, month, day) - SERIAL_EPOCH).days
    except ValueError:
        return []
    return [(figure,)] if month > 2 else [(figure - 1,), (figure,)]
