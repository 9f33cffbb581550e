"""Tags as people type them: their names, their quotes and their values."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from engine.importing.remarks import has_open_comment
from engine.notation.comments import BRACED
from engine.notation.dates import read_date
from engine.notation.folding import INVISIBLE, fold, tidy
from engine.notation.tags import INSIDE_QUOTES, KINDS, KNOWN_TAGS, read_tag_value

_NAMES = {name.lower(): name for name in KNOWN_TAGS} | {
    "blanc": "White",
    "noir": "Black",
    "lieu": "Site",
    "resultat": "Result",
    "regles": "Rules",
    "variante": "Variant",
    "numerotation": "Numbering",
    "license": "Licence",
}
# These names stand in for a tag only where the game does not have the tag itself.
STAND_INS = {"Blancs": "White", "Noirs": "Black"}
_STAND_IN_NAMES = {name.lower(): name for name in STAND_INS}
_VALUES = {
    "Result": dict.fromkeys(("white", "blanc", "blancs", "1-0"), "White")
    | dict.fromkeys(("black", "noir", "noirs", "0-1"), "Black")
    | {"refait": "Refait", "*": "*"},
    "Kind": {kind: kind for kind in KINDS},
    "Throws": dict.fromkeys(("composed", "compose", "composes"), "composed"),
    "Variant": {"ordinaire": "ordinaire", "a-ecrire": "a-ecrire", "a ecrire": "a-ecrire"},
}

_GAP = rf"[\s{INVISIBLE}]*+"
_NAME = rf"(\w[-\w\u0300-\u036f{INVISIBLE}]{{0,200}}+)"
_OPEN = rf"{_GAP}\[{_GAP}{_NAME}{_GAP}[:=]?+{_GAP}"
_CLOSE = rf"{_GAP}\]{_GAP}"
_IN_STRAIGHT_QUOTES = re.compile(rf'{_OPEN}"({INSIDE_QUOTES})"{_CLOSE}')
_IN_OTHER_QUOTES = re.compile(
    rf"""{_OPEN}(?:«\s?(.*?)\s?»|["“”„](.*)["“”]|['‘’](.*)['‘’]){_CLOSE}"""
)
_WITHOUT_QUOTES = re.compile(rf'{_OPEN}(?<=[\s:=])([^"\[\]]*+)\]{_GAP}')
_BEGUN = re.compile(rf"""{_OPEN}["“”„«]""")
_BETWEEN_TAGS = re.compile(rf"(?<=\]){_GAP}(?=\[)")


class TypedTag(NamedTuple):
    name: str
    value: str


class TagLine(NamedTuple):
    """The tags on a line, and the text of the comments that follow them."""

    tags: tuple[TypedTag, ...] = ()
    comments: str = ""


@lru_cache(maxsize=256)
def _spelt(typed: str) -> str:
    """Return the usual spelling of a known name or a stand-in. Any other stays as typed."""
    known = _NAMES.get(fold(typed)) or _STAND_IN_NAMES.get(fold(typed))
    return known or unicodedata.normalize("NFC", tidy(typed))


def tag_name(typed: str) -> str:
    """Return the canonical name of the tag that a label names."""
    return STAND_INS.get(name := _spelt(typed), name)


def looks_like_tag(line: str) -> bool:
    return "[" in line and bool(_BEGUN.match(line) or read_tags(line))


@lru_cache(maxsize=64)  # The splitter and the reader each ask about the same few lines.
def read_tag_line(line: str) -> TagLine:
    """Return a line's tags and comments, or neither if it holds anything else."""
    if (tags := read_tags(line)) or not line.rstrip().endswith("}"):
        return TagLine(tags)
    end = line.rfind("]", 0, line.find("{")) + 1
    if has_open_comment(line[end:]) or BRACED.sub("", line[end:]).strip():
        return TagLine()
    return TagLine(read_tags(line[:end]), line[end:])


@lru_cache(maxsize=64)
def read_tags(line: str) -> tuple[TypedTag, ...]:
    """Return the tags on a line that holds nothing else, and none for any other line."""
    found, end = [], 0
    while match := _IN_STRAIGHT_QUOTES.match(line, end):
        found.append((match[1], match[2]))
        end = match.end()
    for typed in _BETWEEN_TAGS.split(line[end:]) if end < len(line) else ():
        if match := _IN_OTHER_QUOTES.fullmatch(typed):
            found.append((match[1], match[match.lastindex or 0]))
        elif (match := _WITHOUT_QUOTES.fullmatch(typed)) and tag_name(match[1]) in KNOWN_TAGS:
            found.append((match[1], match[2].strip()))
        else:
            return ()
    tags = tuple(TypedTag(_spelt(name), read_tag_value(value)) for name, value in found)
    return tags if all(tag.name for tag in tags) else ()


def canonical_value(name: str, value: str) -> str:
    """Return the one spelling of a value that has a meaning. Any other value stays as it is."""
    if name in _VALUES:
        return _VALUES[name].get(fold(value), value)
    if name == "Date":
        return read_date(value).text
    if name == "Rules":
        return fold(value.replace(",", " ")).replace("pile de misere", "pile-de-misere")
    if name in ("Numbering", "Position", "Score"):
        return fold(tidy(value))
    return value
