"""Findings in words, with their points and plays in the reader's numbering."""

from typing import Any

from engine.findings import Finding
from engine.findings.sentences import Names, Translate, sentence, sentence_with_names
from engine.findings.wording import WORDS
from engine.laws.moves import Move
from engine.laws.side import WHITE, Side
from engine.notation.numbering import OWN, Numbering
from engine.notation.writer import write_play


def describe(
    finding: Finding,
    numbering: Numbering = OWN,
    translate: Translate = str,
    names: Names | None = None,
) -> str:
    """Return a sentence that names the law and what it required.

    It speaks to the thrower as "you", unless the players' `names` are given.
    """
    facts = numbered_facts(finding, numbering, translate)
    if names:
        thrower = Side(finding.thrower or WHITE)
        message = sentence_with_names(finding.law, facts, thrower, names, translate)
    else:
        message = sentence(finding.law, facts, translate)
    if finding.code == "fausse-case":
        return f"{message} {translate(WORDS['left-to-stand'])}"
    if "since" in finding.facts:
        words = WORDS[
            "arose-between" if finding.facts["earliest"] != finding.facts["since"] else "arose"
        ]
        return f"{message} {translate(words).format_map(finding.facts)}"
    return message


def numbered_facts(
    finding: Finding, numbering: Numbering = OWN, translate: Translate = str
) -> dict[str, Any]:
    """The facts, with points and plays as text. A fact's name tells what it is."""
    thrower = Side(finding.thrower or WHITE)

    def spell(name: str, value: Any) -> Any:
        if name.endswith("play"):
            return write_play(tuple(Move(*move) for move in value), thrower, numbering)
        if name == "plays":
            return ", ".join(spell("play", play) for play in value)
        if name == "point":
            return numbering.label(value, thrower)
        if name == "points":
            return translate(WORDS["and"]).join(numbering.label(point, thrower) for point in value)
        return value

    return {name: spell(name, value) for name, value in finding.facts.items()}
