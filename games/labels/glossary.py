"""The game's terms, read from glossary.toml."""

import tomllib
from importlib import resources
from typing import Any, NamedTuple

from engine.laws.jans import Kind
from games.labels.treatises import TREATISES, Translations, in_readers_language


class Use(NamedTuple):
    """A treatise that uses a term, and the address of a passage where it does."""

    title: str
    address: str


class Term(NamedTuple):
    """An entry of the glossary. The top of glossary.toml explains the fields of its diagram."""

    anchor: str
    titles: Translations
    meanings: Translations
    used: dict[str, str]
    position: str = ""
    dice: tuple[int, int] | None = None
    play: str = ""
    lit: tuple[int, ...] = ()
    score: str = "0/0 0/0"

    @property
    def title(self) -> str:
        return in_readers_language(self.titles)

    @property
    def meaning(self) -> str:
        return in_readers_language(self.meanings)

    @property
    def uses(self) -> list[Use]:
        return [
            Use(str(TREATISES[name].title), TREATISES[name].link(passage))
            for name, passage in self.used.items()
        ]


class Group(NamedTuple):
    anchor: str
    titles: Translations
    terms: tuple[Term, ...]

    @property
    def title(self) -> str:
        return in_readers_language(self.titles)


def _term(entry: dict[str, Any]) -> Term:
    fields: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value for name, value in entry.items()
    }
    return Term(titles=fields.pop("title"), meanings=fields.pop("meaning"), **fields)


def _read_groups() -> tuple[Group, ...]:
    text = (resources.files("games.labels") / "glossary.toml").read_text("utf-8")
    return tuple(
        Group(group["anchor"], group["title"], tuple(map(_term, group["term"])))
        for group in tomllib.loads(text)["group"]
    )


GROUPS = _read_groups()
TERMS = tuple(term for group in GROUPS for term in group.terms)
TERMS_BY_ANCHOR = {term.anchor: term for term in TERMS}


def glossary_term(kind: Kind) -> str:
    """Return the anchor of the entry that explains a jan."""
    if kind.startswith("pile"):
        return "pile-de-misere"
    if kind.startswith("contre"):
        return "contre-jan"
    if kind.endswith(("_filled", "_conserved")):
        return "filling" if kind.endswith("_filled") else "conserving"
    return kind.replace("_", "-")
