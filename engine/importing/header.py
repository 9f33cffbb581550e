"""A game's tags, wherever they stand, and what becomes of one that is given twice."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from engine.findings import NOTICE, Finding, LawError
from engine.importing.dates import is_ambiguous, settle_date
from engine.importing.tags import STAND_INS, canonical_value
from engine.notation.dates import read_date
from engine.notation.numbering import NUMBERINGS, OWN, Numbering
from engine.notation.record import Tag

# The verdict depends on these, so a second value cannot be put aside as a comment.
_DECISIVE = {"Position", "Score", "Numbering", "Rules", "Variant", "Result"}


class FoundTag(NamedTuple):
    """A tag as it was typed. `place` is the index of its statement or row in the game.

    The tags at places before `title_ends` are a title block, and give way to this one.
    """

    tag: Tag
    place: int
    title_ends: int = -1


class Header:
    """The tags that hold. `comments` and `faults` are what the others became, by their place."""

    def __init__(self, found: Iterable[FoundTag], date_order: str = "") -> None:
        self.tags: dict[str, Tag] = {}
        self.comments: dict[int, list[str]] = defaultdict(list)
        self.faults: dict[int, LawError] = {}
        self.notices: list[Finding] = []
        self._places: dict[str, int] = {}
        self._listed: set[str] = set()
        found = list(found)
        given = {each.tag.name for each in found}
        for (name, typed, line), place, title_ends in found:
            if name in STAND_INS and STAND_INS[name] not in given:
                name = STAND_INS[name]
            if name == "Date" and date_order and is_ambiguous(typed):
                typed = settle_date(typed, date_order).text
            self.add(Tag(name, canonical_value(name, typed), line), place, title_ends)
        if (date := self.tags.get("Date")) and (doubt := read_date(date.value).doubt):
            self.notices.append(doubt.at(NOTICE, date.line))

    def value(self, name: str) -> str:
        return tag.value if (tag := self.tags.get(name)) else ""

    @property
    def numbering(self) -> Numbering:
        return NUMBERINGS.get(self.value("Numbering"), OWN)

    def add(self, tag: Tag, place: int, title_ends: int = -1) -> None:
        """The first value holds, unless it stands in a title block."""
        unsaid = ("", "*") if tag.name == "Result" else ("",)
        first = self.tags.get(tag.name)
        if not first or first.value in unsaid:
            self.tags[tag.name], self._places[tag.name] = tag, place
        elif tag.value in (first.value, *unsaid):
            return
        elif tag.name in _DECISIVE:
            facts = {"tag": tag.name, "recorded": tag.value, "expected": first.value}
            self.faults[place] = LawError("tag-twice", **facts)
        else:
            self._keep_both(first, tag, place, title_ends)

    def _keep_both(self, first: Tag, second: Tag, place: int, title_ends: int) -> None:
        """Each value is kept in a comment at its own place, so the first is listed once too."""
        name = first.name
        if name not in self._listed:
            self.comments[self._places[name]].append(f"{name}: {first.value}")
        if self._places[name] < title_ends:
            self.tags[name], self._places[name] = second, place
            self._listed.discard(name)
        else:
            self.comments[place].append(f"{name}: {second.value}")
            self._listed.add(name)
        repeated = LawError("tag-repeated", tag=name, recorded=self.tags[name].value)
        self.notices.append(repeated.at(NOTICE, second.line))
