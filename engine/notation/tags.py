"""Tags: their names and values, as typed and as written."""

import re
from functools import lru_cache

from engine.notation.dates import read_date
from engine.notation.folding import fold

KNOWN_TAGS = (
    *("White", "Black", "Event", "Site", "Source", "Page", "Transcription", "Licence"),
    *("Date", "Result", "Termination", "Throws", "Rules", "Variant", "Match", "Round"),
    *("Position", "Score", "Numbering", "Simulated"),
)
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
_VALUES = {
    "Result": dict.fromkeys(("white", "blanc", "blancs", "1-0"), "White")
    | dict.fromkeys(("black", "noir", "noirs", "0-1"), "Black")
    | {"refait": "Refait", "*": "*"},
    "Throws": dict.fromkeys(("composed", "compose", "composes"), "composed"),
    "Variant": {"ordinaire": "ordinaire", "a-ecrire": "a-ecrire", "a ecrire": "a-ecrire"},
}

_OPEN = r"\[\s*(\w[\w-]*)\s*[:=]?\s*"
_STRICT = re.compile(rf'\s*{_OPEN}"((?:[^"\\]|\\.)*+)"\s*\]')
_LOOSE = re.compile(rf"""\s*{_OPEN}(?:«\s?(.*?)\s?»|["“”„](.*)["“”]|['‘’](.*)['‘’])\s*\]\s*""")
_BARE = re.compile(r'\s*\[\s*(\w+)\s*[\s:=]\s*+([^"\[\]]*)\]\s*')
_BEGUN = re.compile(rf"""\s*{_OPEN}["“”„«]""")


@lru_cache(maxsize=256)
def tag_name(typed: str) -> str:
    """The canonical name of a known tag; an unknown one stays as typed."""
    return _NAMES.get(fold(typed), typed)


def looks_like_tag(line: str) -> bool:
    return bool(_BEGUN.match(line) or read_tags(line))


def read_tags(line: str) -> list[tuple[str, str]]:
    """The names and values on a line that holds only tags; nothing for any other line."""
    pairs, end = [], 0
    while match := _STRICT.match(line, end):
        pairs.append((match[1], match[2]))
        end = match.end()
    if line[end:].strip():
        if not line.rstrip().endswith("]"):
            return []
        if match := _LOOSE.fullmatch(line):
            pairs = [(match[1], match[match.lastindex or 0])]
        elif (match := _BARE.fullmatch(line)) and tag_name(match[1]) in KNOWN_TAGS:
            pairs = [(match[1], match[2].strip())]
        else:
            return []
    return [(tag_name(name), _unescaped(value)) for name, value in pairs]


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
        return fold(value)
    return value


def write_tag(name: str, value: str) -> str:
    escaped = " ".join(re.split(r"\r\n|[\r\n]", value)).replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]'
