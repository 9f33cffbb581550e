"""Tags: their names and values, as typed and as written."""

import re
import unicodedata
from functools import lru_cache

from engine.notation.comments import BRACED, is_open
from engine.notation.dates import read_date
from engine.notation.folding import INVISIBLE, fold, tidy

KNOWN_TAGS = (
    *("White", "Black", "Event", "Site", "Source", "Page", "Transcription", "Licence"),
    *("Date", "Result", "Termination", "Throws", "Rules", "Variant", "Match", "Round"),
    *("Position", "Score", "Numbering", "Simulated"),
    *("Title", "Kind", "Diagram", "Thrower", "Chances", "Final"),
)
KINDS = ("game", "lesson", "exercise", "position", "result")
_NAMES = {name.lower(): name for name in KNOWN_TAGS} | {
    "blanc": "White",
    "blancs": "White",
    "noir": "Black",
    "noirs": "Black",
    "lieu": "Site",
    "resultat": "Result",
    "regles": "Rules",
    "variante": "Variant",
    "numerotation": "Numbering",
    "license": "Licence",
}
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
_STRICT = re.compile(rf'{_OPEN}"((?:[^"\\]|\\.)*+)"{_CLOSE}')
_LOOSE = re.compile(rf"""{_OPEN}(?:«\s?(.*?)\s?»|["“”„](.*)["“”]|['‘’](.*)['‘’]){_CLOSE}""")
_BARE = re.compile(rf'{_OPEN}(?<=[\s:=])([^"\[\]]*+)\]{_GAP}')
_BEGUN = re.compile(rf"""{_OPEN}["“”„«]""")
_BETWEEN_TAGS = re.compile(rf"(?<=\]){_GAP}(?=\[)")

_STACK = re.compile(r"(?<![\w'])(?:[bn]?[0-9]{1,2}|[a-z])'? ?[-:;.x=] ?[0-9]{1,2}\b")
_CLAIM = re.compile(r"[a-z][-a-z_ ]{0,40}+[ :=]*+[0-9]++(?: ?/ ?36)?")
_TWO_FIGURES = re.compile(r"(?:[0-9]{1,3}|\?)(?:[-:/ ]|a|to){1,4}(?:[0-9]{1,3}\b|\?)")

Pairs = tuple[tuple[str, str], ...]


@lru_cache(maxsize=256)
def tag_name(typed: str) -> str:
    """The canonical name of a known tag; an unknown one stays as typed."""
    return _NAMES.get(fold(typed)) or unicodedata.normalize("NFC", tidy(typed))


def looks_like_tag(line: str) -> bool:
    return "[" in line and bool(_BEGUN.match(line) or read_tags(line))


def split_tag_line(line: str) -> tuple[Pairs, str]:
    """A line's tags, and the comments after them. Nothing if it holds anything else."""
    if (pairs := read_tags(line)) or not line.rstrip().endswith("}"):
        return pairs, ""
    end = line.rfind("]", 0, line.find("{")) + 1
    if is_open(line[end:]) or BRACED.sub("", line[end:]).strip():
        return (), ""
    return read_tags(line[:end]), line[end:]


@lru_cache(maxsize=64)  # The splitter and the reader each ask about the same few lines.
def read_tags(line: str) -> Pairs:
    """The names and values on a line that holds only tags; nothing for any other line."""
    pairs, end = [], 0
    while match := _STRICT.match(line, end):
        pairs.append((match[1], match[2]))
        end = match.end()
    for typed in _BETWEEN_TAGS.split(line[end:]) if end < len(line) else ():
        if match := _LOOSE.fullmatch(typed):
            pairs.append((match[1], match[match.lastindex or 0]))
        elif (match := _BARE.fullmatch(typed)) and tag_name(match[1]) in KNOWN_TAGS:
            pairs.append((match[1], match[2].strip()))
        else:
            return ()
    return tuple((tag_name(name), _unescaped(value)) for name, value in pairs)


def _unescaped(value: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", value) if "\\" in value else value


def canonical_value(name: str, value: str) -> str:
    """One spelling for each value that has a meaning. Free text and unknown values are kept."""
    if name in _VALUES:
        return _VALUES[name].get(fold(value), value)
    if name == "Date":
        return read_date(value).text
    if name == "Rules":
        return fold(value.replace(",", " ")).replace("pile de misere", "pile-de-misere")
    if name in ("Numbering", "Position", "Score"):
        return fold(tidy(value))
    return value


def has_its_form(name: str, value: str) -> bool:
    """Return whether a value is meant as what its tag holds, although it may be mistyped.

    `see plate IV` is no Diagram, and `even` is no count of Chances. Records older than these
    tags may use their names for such words.
    """
    folded = fold(value)
    if name == "Diagram":
        stacks = _STACK.findall(folded)
        is_terse = not re.search("[a-z]{3}", folded)
        return len(stacks) > 1 or (is_terse and any(":" in stack for stack in stacks))
    if name == "Chances":
        return any(_CLAIM.fullmatch(claim.strip()) for claim in re.split("[;,]", folded))
    if name == "Final":
        return bool(_TWO_FIGURES.match(folded))
    return True


def write_tag(name: str, value: str) -> str:
    escaped = " ".join(re.split(r"\r\n|[\r\n]", value)).replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]'
