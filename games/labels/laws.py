"""The text of the page of rules, read from laws.toml in the reader's language."""

import re
import tomllib
from functools import cache
from importlib import resources
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from games.labels.treatises import TREATISES, Translations, in_readers_language

TERM_LINK = re.compile(r"\[([^\[\]]+)\]\(([a-z-]+)\)")


class Rule(NamedTuple):
    """A section of the rules. `diagram` names the term of the glossary whose diagram it shows."""

    anchor: str
    title: str
    paragraphs: list[SafeString]
    diagram: str


class View(NamedTuple):
    """What one treatise holds on a question. `place` is where, and `address` leads there."""

    treatise: str
    holds: SafeString
    place: str
    address: str


class Example(NamedTuple):
    """A record of the library, by its Key, and the turn at which to open it, if any."""

    key: str
    turn: int | None
    title: str


class Dispute(NamedTuple):
    """A rule on which the treatises differ. `ruling` is what the engine does."""

    anchor: str
    title: str
    summary: SafeString
    views: list[View]
    ruling: SafeString
    examples: list[Example]


@cache
def source() -> dict[str, Any]:
    return tomllib.loads((resources.files("games.labels") / "laws.toml").read_text("utf-8"))


def rules() -> list[Rule]:
    return [
        Rule(
            entry["anchor"],
            in_readers_language(entry["title"]),
            [_as_html(line) for line in in_readers_language(entry["text"]).splitlines()],
            entry.get("diagram", ""),
        )
        for entry in source()["rule"]
    ]


def disputes() -> list[Dispute]:
    return [
        Dispute(
            entry["anchor"],
            in_readers_language(entry["title"]),
            _translated_html(entry["summary"]),
            [_view(view) for view in entry["view"]],
            _translated_html(entry["ruling"]),
            [
                Example(example["key"], example.get("turn"), in_readers_language(example["title"]))
                for example in entry.get("example", ())
            ],
        )
        for entry in source()["dispute"]
    ]


def _view(entry: dict[str, Any]) -> View:
    treatise, place = TREATISES[entry["treatise"]], entry["place"]
    return View(
        str(treatise.title),
        _translated_html(entry["holds"]),
        place if isinstance(place, str) else in_readers_language(place),
        treatise.link(entry.get("passage", "")),
    )


def _translated_html(text: Translations) -> SafeString:
    return _as_html(in_readers_language(text))


def _as_html(text: str) -> SafeString:
    """Make `[words](anchor)` a link to the glossary."""
    linked = TERM_LINK.sub(rf'<a class="word" href="{reverse("glossary")}#\2">\1</a>', escape(text))
    return mark_safe(linked)
