"""The wording of findings. A caller may translate it and choose the numbering of points."""

from collections.abc import Callable, Mapping
from typing import Any

from engine.findings import Finding
from engine.laws.moves import Move
from engine.laws.side import WHITE
from engine.notation.numbering import OWN, Numbering
from engine.notation.writer import write_play
from engine.wording import LAWS, WORDS

_LONGEST_QUOTE = 80


def describe(
    finding: Finding, numbering: Numbering = OWN, translate: Callable[[str], str] = str
) -> str:
    """A sentence that names the law and what it required."""
    message = translate(LAWS[finding.law]).format_map(spelled_facts(finding, numbering, translate))
    if finding.code == "fausse-case":
        return f"{message} {translate(WORDS['left-to-stand'])}"
    return message


def spelled_facts(
    finding: Finding, numbering: Numbering = OWN, translate: Callable[[str], str] = str
) -> Mapping[str, Any]:
    """The facts as text and numbers. A fact's name tells what it is."""
    thrower = finding.thrower or WHITE

    def spell(name: str, value: Any) -> Any:
        if name.endswith("play"):
            return write_play(tuple(Move(*move) for move in value), thrower, numbering)
        if name == "point":
            return numbering.label(value, thrower)
        if name == "points":
            return translate(WORDS["and"]).join(numbering.label(point, thrower) for point in value)
        if name == "jan" or name.endswith("side"):
            return translate(WORDS[value])
        if name == "recorded" and isinstance(value, str) and len(value) > _LONGEST_QUOTE:
            return value[:_LONGEST_QUOTE] + "…"
        return value

    return {name: spell(name, value) for name, value in finding.facts.items()}
