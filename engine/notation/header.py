"""A game's tags, wherever they stand, and what becomes of one that is given twice."""

from collections import defaultdict

from engine.findings import NOTICE, Finding, LawError
from engine.notation.dates import read_date
from engine.notation.record import Tag
from engine.notation.splitting import Passage
from engine.notation.statements import BLANK, TAG, TURN
from engine.notation.tags import canonical_value, split_tag_line

# The verdict depends on these, so a second value cannot be put aside as a comment.
_DECISIVE = {"Position", "Score", "Numbering", "Rules", "Variant", "Result"}


class Header:
    """`aside` and `faults` are by the place of a tag's line in the passage."""

    def __init__(self, passage: Passage) -> None:
        self.tags: dict[str, Tag] = {}
        self.aside: dict[int, list[str]] = defaultdict(list)
        self.faults: dict[int, LawError] = {}
        self.notices: list[Finding] = []
        self._places: dict[str, int] = {}
        self._listed: set[str] = set()
        last_blank, in_play = -1, False
        for place, (kind, line, text, _, _) in enumerate(passage):
            if kind == TURN:
                in_play = True
            elif kind == BLANK and not in_play:
                last_blank = place
            elif kind == TAG:
                if not (pairs := split_tag_line(text)[0]):
                    self.faults[place] = LawError("tag-form", recorded=text.strip())
                for name, typed in pairs:
                    tag = Tag(name, canonical_value(name, typed), line)
                    self.add(tag, place, -1 if in_play else last_blank)
        if (date := self.tags.get("Date")) and (doubt := read_date(date.value).doubt):
            self.notices.append(doubt.at(NOTICE, date.line))

    def value(self, name: str) -> str:
        return tag.value if (tag := self.tags.get(name)) else ""

    def add(self, tag: Tag, place: int, title_ends: int = -1) -> None:
        """The first value holds, unless it stands in a title block, above `title_ends`."""
        name, unsaid = tag.name, ("", "*") if tag.name == "Result" else ("",)
        if not (first := self.tags.get(name)) or first.value in unsaid:
            self.tags[name], self._places[name] = tag, place
        elif tag.value in (first.value, *unsaid):
            return
        elif name in _DECISIVE:
            self.faults[place] = LawError(
                "tag-twice", tag=name, recorded=tag.value, expected=first.value
            )
        else:
            # Each value is kept in a comment at its own place, so the first is listed once too.
            if name not in self._listed:
                self.aside[self._places[name]].append(f"{name}: {first.value}")
            if self._places[name] < title_ends:
                self.tags[name], self._places[name] = tag, place
                self._listed.discard(name)
            else:
                self.aside[place].append(f"{name}: {tag.value}")
                self._listed.add(name)
            repeated = LawError("tag-repeated", tag=name, recorded=self.tags[name].value)
            self.notices.append(repeated.at(NOTICE, tag.line))
