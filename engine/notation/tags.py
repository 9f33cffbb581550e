"""The tags that have a meaning, and how a tag is written."""

import re

from engine.notation.folding import fold

KNOWN_TAGS = (
    *("White", "Black", "Event", "Site", "Source", "Page", "Transcription", "Licence"),
    *("Date", "Result", "Termination", "Throws", "Rules", "Variant", "Match", "Round"),
    *("Position", "Score", "Numbering", "Simulated"),
    *("Title", "Kind", "Diagram", "Thrower", "Chances", "Final"),
)
KINDS = ("game", "lesson", "exercise", "position", "result")
INSIDE_QUOTES = r'(?:[^"\\\n]|\\.)*+'

_STACK = re.compile(r"(?<![\w'])(?:[bn]?[0-9]{1,2}|[a-z])'? ?[-:;.x=] ?[0-9]{1,2}\b")
_CLAIM = re.compile(r"[a-z][-a-z_ ]{0,40}+[ :=]*+[0-9]++(?: ?/ ?36)?")
_TWO_FIGURES = re.compile(r"(?:[0-9]{1,3}|\?)(?:[-:/ ]|a|to){1,4}(?:[0-9]{1,3}\b|\?)")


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


def read_tag_value(written: str) -> str:
    """Return a tag's value, given what stands between its quotes."""
    return re.sub(r'\\(["\\])', r"\1", written) if "\\" in written else written


def on_one_line(value: str) -> str:
    return re.sub(r"\r\n|[\r\n]", " ", value)


def write_tag(name: str, value: str) -> str:
    escaped = on_one_line(value).replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]'
