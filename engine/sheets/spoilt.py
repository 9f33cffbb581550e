"""What a cell may have held before a spreadsheet took it for a date."""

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
_NAMED = re.compile(
    r"(?:([0-9]{1,2})[-/. ]+)?([a-z]{3,9})\.?(?:[-/ ]+([0-9]{1,4}))?(?:, ([0-9]{4}))?"
)


def figures_behind(cell: str) -> list[tuple[int, ...]]:
    """Each run of figures that typing could have turned into this date; none if it is no date."""
    text = fold(cell)
    if re.fullmatch(r"[3-6][0-9]{4}", text):
        text = (_SERIAL_EPOCH + timedelta(int(text))).isoformat()
    if match := _ISO.fullmatch(text):
        year, month, day = map(int, match.groups())
        groups = [(day, month), (day, month, year % 100)]
        if day == 1:
            groups.append((month, year % 100))
    elif match := _YEAR_LAST.fullmatch(text):
        one, other, year = map(int, match.groups())
        groups = [(one, other), (one, other, year % 100)]
        if min(one, other) == 1:
            groups.append((max(one, other), year % 100))
    elif (match := _NAMED.fullmatch(text)) and (named := month_named(match[2])):
        figures = [int(part) % 100 for part in (match[1], match[3], match[4]) if part]
        groups = [(named, *figures[:count]) for count in (1, 2) if len(figures) >= count]
    else:
        return []
    return sorted({order for group in groups for order in permutations(group)})
