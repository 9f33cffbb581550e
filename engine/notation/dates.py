"""Dates as historians give them: a day, a month, a year, about a year, or a span."""

import calendar
import re
from datetime import date
from typing import NamedTuple

from engine.findings import LawError
from engine.notation.folding import fold, tidy

CIRCA_YEARS = 5
_MONTHS = (
    ("january", "janvier"),
    ("february", "fevrier"),
    ("march", "mars"),
    ("april", "avril"),
    ("may", "mai"),
    ("june", "juin"),
    ("july", "juillet"),
    ("august", "aout"),
    ("september", "septembre"),
    ("october", "octobre"),
    ("november", "novembre"),
    ("december", "decembre"),
)
_YEAR = r"(?P<year>(?!0000)\d{4})"
_DAY = r"(?P<day>\d\d?)(?:er|st|nd|rd|th)?"
_FORMS = [
    re.compile(form, re.ASCII)
    for form in (
        rf"{_YEAR}(?:[-./](?:(?P<month>\d\d?)|\?\?)(?:[-./](?:(?P<day>\d\d?)|\?\?))?)?",
        rf"(?:(?:le )?{_DAY}[ -])?(?P<month>[a-z]+)\.?,?[ -]{_YEAR}",
        rf"(?P<month>[a-z]+)\.? {_DAY},? {_YEAR}",
        rf"(?P<month>\d\d?)[-./]{_YEAR}",
        rf"(?P<one>\d\d?)[-./](?P<other>\d\d?)[-./]{_YEAR}",
    )
]
_CIRCA = re.compile(rf"(?:c|ca|circa|vers|v|about|around|env|environ|~)\.? ?{_YEAR}", re.ASCII)
_WEEKDAY = re.compile(
    r"^(?:le )?(?:(?:lun|mar|mercre|jeu|vendre|same)di|dimanche"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|(?:lun|mer|jeu|ven|sam|dim|mon|tue|wed|thu|fri|sat|sun)\.?"
    r"|mar\.(?= [0-9]+ [a-z])),? (?:the )?"
)
_SPAN = re.compile(rf"{_YEAR} ?[-/] ?(?P<last>\d{{4}})", re.ASCII)


class Period(NamedTuple):
    """A date's canonical text, the first and last day that it may mean, and any doubt about it."""

    text: str
    first: date | None = None
    last: date | None = None
    doubt: LawError | None = None


def month_named(word: str) -> int | None:
    """The month that a folded English or French name, or three letters or more of it, names."""
    found = [n for n, names in enumerate(_MONTHS, 1) if any(m.startswith(word) for m in names)]
    return found[0] if len(word) >= 3 and len(found) == 1 else None


def read_date(text: str) -> Period:
    """Text that is doubtful is kept as it stands, with as much of the date as is certain."""
    plain = re.sub(r"[t ]00:00(:00)?$", "", _WEEKDAY.sub("", fold(tidy(text))))
    if not plain.strip("?.-/ "):
        return Period(text)
    if match := _CIRCA.fullmatch(plain):
        year = int(match["year"])
        return _years(
            f"c. {match['year']}", max(year - CIRCA_YEARS, 1), min(year + CIRCA_YEARS, 9999)
        )
    if (match := _SPAN.fullmatch(plain)) and match["year"] <= match["last"]:
        return _years(f"{match['year']}/{match['last']}", int(match["year"]), int(match["last"]))
    for form in _FORMS:
        if (match := form.fullmatch(plain)) and (period := _from_parts(text, match.groupdict())):
            return period
    return Period(text, doubt=LawError("date-unread", recorded=text))


def _years(text: str, first: int, last: int, doubt: LawError | None = None) -> Period:
    return Period(text, date(first, 1, 1), date(last, 12, 31), doubt)


def _from_parts(text: str, parts: dict[str, str | None]) -> Period | None:
    year = int(parts["year"] or 0)
    named, day = parts.get("month"), parts.get("day")
    if (one := parts.get("one")) and (other := parts.get("other")):
        if int(one) != int(other) and max(int(one), int(other)) <= 12:
            return _years(text, year, year, LawError("date-ambiguous", recorded=text, year=year))
        named, day = sorted((one, other), key=int)
    if not named:
        return _years(text if day else f"{year:04}", year, year)
    month = int(named) if named.isdigit() else month_named(named)
    if month is None:
        return None
    impossible = LawError("date-impossible", recorded=text)
    if not 1 <= month <= 12:
        return _years(text, year, year, impossible)
    first, last = date(year, month, 1), date(year, month, calendar.monthrange(year, month)[1])
    if not day:
        return Period(f"{year:04}-{month:02}", first, last)
    if not 1 <= int(day) <= last.day:
        return Period(text, first, last, impossible)
    exact = first.replace(day=int(day))
    return Period(exact.isoformat(), exact, exact)
