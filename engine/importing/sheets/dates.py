"""The dates of a sheet, whose order of day and month is settled for the whole column."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.findings import NOTICE, Finding
from engine.importing.choices import Survey
from engine.importing.dates import is_ambiguous, order_shown_by, settle_date
from engine.notation.record import Tag


class SettledTag(NamedTuple):
    tag: Tag
    notices: tuple[Finding, ...] = ()


class SheetDates:
    """`order` is the one that the user chose, or else the one that the dates `typed` show."""

    def __init__(self, typed: Iterable[str], chosen: str, survey: Survey) -> None:
        shown = order_shown_by(typed)
        self.order, self._survey = chosen or shown, survey
        survey.date_order = survey.date_order or shown

    def ask_about(self, text: str, line: int) -> None:
        """Note that what a cell means depends on the order."""
        self._survey.ask_about_date(text, line, self.order)

    def settled(self, tag: Tag) -> SettledTag:
        """Return a Date tag with its day told for sure, if it can be. Any other is unchanged."""
        if tag.name != "Date":
            return SettledTag(tag)
        if is_ambiguous(tag.value):
            self.ask_about(tag.value, tag.line)
        text, notice = settle_date(tag.value, self.order)
        return SettledTag(
            tag._replace(value=text), (notice.at(NOTICE, tag.line),) if notice else ()
        )
