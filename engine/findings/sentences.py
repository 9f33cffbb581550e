"""From a law and its facts to a sentence."""

from collections.abc import Callable, Mapping
from typing import Any

from engine.findings.wording import LAWS, WORDS

Translate = Callable[[str], str]

_LONGEST_QUOTE = 80


def sentence(law: str, facts: Mapping[str, Any], translate: Translate = str) -> str:
    return translate(LAWS[law]).format_map(worded(facts, translate))


def worded(facts: Mapping[str, Any], translate: Translate = str) -> dict[str, Any]:
    """The facts with sides and jans by name, and long quotations cut."""

    def word(name: str, value: Any) -> Any:
        if name == "jan" or name.endswith("side"):
            return translate(WORDS[value])
        if name == "recorded" and isinstance(value, str) and len(value) > _LONGEST_QUOTE:
            return value[:_LONGEST_QUOTE] + "…"
        return value

    return {name: word(name, value) for name, value in facts.items()}
