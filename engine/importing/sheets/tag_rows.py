"""Rows that hold tags, above a sheet's headings or under its turns."""

import re
from itertools import pairwise

from engine.files.cells import ERROR, Row
from engine.importing.sheets.headings import is_dice
from engine.importing.tags import canonical_value, read_tags, tag_name
from engine.notation.record import Tag
from engine.notation.tags import KNOWN_TAGS
from engine.notation.tokens import SIDES

_LABEL = re.compile(r"(?:joueur (?=blanc|noir))?([^\W\d]++\s?:)", re.IGNORECASE)
_SECOND_PLAYER = re.compile(r"\b(?:white|black|blancs?|noirs?)\s?:", re.IGNORECASE)


def tags_in(row: Row) -> tuple[Tag, ...]:
    """Return a row's tags: `[White "Damon"]`, `Blanc : Damon`, or names and values in cells."""
    cells = list(row.cells.values())
    if not cells or cells[0][0].isdigit():
        return ()
    if cells[0].startswith("["):
        line = (" " if cells[0].endswith("]") else ", ").join(cells)
        return tuple(Tag(tag_name(name), value, row.line) for name, value in read_tags(line))
    parts = _labels_and_values(cells)
    if len(parts) % 2:
        return ()
    names = (tag_name(label[:40].rstrip(": \xa0")) for label in parts[::2])
    tags = tuple(Tag(name, value, row.line) for name, value in zip(names, parts[1::2], strict=True))
    return tags if _are_tags(tags) else ()


def foot_tags(row: Row) -> tuple[Tag, ...]:
    """Return the tags of a row under a game.

    There, `Score` is no starting score, and `Résultat 12-7` names no winner.
    """

    def fits(tag: Tag) -> bool:
        if tag.name == "Result":
            return canonical_value(tag.name, tag.value) in (*SIDES, "Refait", "*")
        return tag.name not in (*SIDES, "Score", "Position") and not ERROR.fullmatch(tag.value)

    tags = tags_in(row)
    return tags if not row.notes and all(map(fits, tags)) else ()


def _labels_and_values(cells: list[str]) -> list[str]:
    """A label that the next one follows was left blank, and is passed over."""
    parts = [part.strip() for cell in cells for part in _split_after_colon(cell) if part.strip()]
    pairs = pairwise([*parts, ":"])
    return [part for part, after in pairs if not (part.endswith(":") and after.endswith(":"))]


def _split_after_colon(cell: str) -> list[str]:
    """Both players may be in one cell: `Blanc : Damon - Noir : Cloris`."""
    if not (label := _LABEL.match(cell)):
        return [cell]
    if other := _SECOND_PLAYER.search(cell, label.end()):
        value = cell[label.end() : other.start()].rstrip(" \xa0-–—,;/")
        return [label[1], value, other[0], cell[other.end() :]]
    return [label[1], cell[label.end() :]]


def _are_tags(tags: tuple[Tag, ...]) -> bool:
    """A turn such as `Blanc | 65`, and headings such as `Blanc | Noir`, are no tags."""
    for name, value, _ in tags:
        if name in SIDES and (is_dice(value) or tag_name(value[:40]) in SIDES):
            return False
    known = sum(tag.name in KNOWN_TAGS for tag in tags)
    return known == len(tags) or (known >= 2 and all(tag.name.isalpha() for tag in tags))
