"""From a law and its facts to a sentence."""

from collections.abc import Callable, Mapping
from typing import Any

from engine.findings.wording import ABOUT_A_PLAYER, LAWS, WORDS

Translate = Callable[[str], str]
# What each side is called.
Names = Mapping[Any, str]

_LONGEST_QUOTE = 80


def sentence(law: str, facts: Mapping[str, Any], translate: Translate = str) -> str:
    """Return the sentence of a law. One about a play speaks to whoever made it."""
    return translate(LAWS[law]).format_map(worded(facts, translate))


def sentence_with_names(
    law: str, facts: Mapping[str, Any], thrower: str, names: Names, translate: Translate = str
) -> str:
    """Return the sentence of a law as a spectator reads it, with the players' names."""
    named = worded(facts, translate, names) | {"player": names[thrower]}
    return translate(ABOUT_A_PLAYER.get(law) or LAWS[law]).format_map(named)


def worded(
    facts: Mapping[str, Any], translate: Translate = str, names: Names | None = None
) -> dict[str, Any]:
    """Return the facts with sides, jans and chances by name, and with long quotations cut."""

    def word(name: str, value: Any) -> Any:
        if names and name.endswith("side"):
            return names[value]
        if name in ("jan", "claim") or name.endswith("side"):
            return translate(WORDS[value])
        if name == "recorded" and isinstance(value, str) and len(value) > _LONGEST_QUOTE:
            return value[:_LONGEST_QUOTE] + "…"
        return value

    return {name: word(name, value) for name, value in facts.items()}
