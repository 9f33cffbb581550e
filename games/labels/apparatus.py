"""The markers in a comment or a note: whose it is, its language, italics, pages and links.

They are all in `[%…]`, as in chess's PGN, so that plain text stays as it was typed.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from engine.findings import Finding
from engine.laws.side import Side
from engine.referee.edition import FaultKind

# Who signs a comment, by its marker.
VOICES = {
    "author": gettext_lazy("The author"),
    "editor": gettext_lazy("The editor"),
    "ai": gettext_lazy("Note written by AI for this archive"),
}
# What a finding is called when no player is to blame for it.
FAULT_TITLES = {
    FaultKind.SILENT: gettext_lazy("Points that the book passes over"),
    FaultKind.SLIP: gettext_lazy("The book departs from the rules"),
}
_DOUBT = gettext_lazy("Uncertain reading:")

_LANGUAGE = re.compile(r"\[%(en|fr)\]")
_VOICE = re.compile(rf"\[%({'|'.join(VOICES)})\]")
_FLAG = re.compile(r"\[%(?:doubt|silent|slip|answer)\]")
_INLINE = re.compile(r"\[%(i|page|see (?:[a-z0-9-]++|https://[^\s\[\]]++)) ([^\[\]]*+)\]")

# From a page's number to its address in the facsimile, if there is one.
Facsimile = Callable[[str], str]


class Comment(NamedTuple):
    html: SafeString
    voice: str
    language: str

    @property
    def signature(self) -> str:
        return str(VOICES.get(self.voice, ""))


def told_of_the_book(
    finding: Finding, kind: FaultKind, names: Mapping[Side, str]
) -> dict[str, str]:
    """Return the `title` and `message` that replace a finding's own when no player is to blame."""
    if kind is FaultKind.RELATED:
        return {}
    told = {"title": str(FAULT_TITLES[kind])}
    if finding.code not in ("marked-too-few", "marked-too-many"):
        return told
    if kind is FaultKind.SILENT and not finding.facts["recorded"]:
        sentence = _(
            "The rules give %(name)s %(expected)d points here. The book does not count them."
        )
    else:
        sentence = _(
            "The book gives %(name)s %(recorded)d points here, but the rules give %(expected)d."
        )
    return told | {"message": sentence % {**finding.facts, "name": names[finding.facts["side"]]}}


def without_marks(text: str) -> str:
    """Return the words alone, in all their languages."""
    if "[%" not in text:
        return text
    return _INLINE.sub(r"\2", _LANGUAGE.sub(" ", _FLAG.sub("", _VOICE.sub("", text))))


def in_language(text: str) -> tuple[str, str]:
    """Return the part for the reader's language, or else the first; and which language that is."""
    common, *parts = _LANGUAGE.split(text)
    languages = parts[::2]
    chosen = get_language() if get_language() in languages else next(iter(languages), "")
    own = (
        part for language, part in zip(languages, parts[1::2], strict=True) if language == chosen
    )
    return (common + "".join(own)).strip() if parts else text, chosen or ""


def plain_text(text: str) -> str:
    """Return the words of a tag or a note in the reader's language, with no marker."""
    return without_marks(in_language(text)[0])


def as_html(text: str, facsimile: Facsimile | None = None) -> SafeString:
    first, *parts = _INLINE.split(text)
    pieces = [escape(first)]
    for marker, inside, after in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        pieces += [_inline(marker, inside, facsimile), escape(after)]
    return mark_safe("".join(pieces))


def _inline(marker: str, inside: str, facsimile: Facsimile | None) -> SafeString:
    if marker == "i":
        return format_html("<em>{}</em>", inside)
    if marker == "page":
        page = _("p. %(page)s") % {"page": inside}
        if facsimile and (address := facsimile(inside)):
            link = '<a class="page" href="{}" target="_blank" rel="noopener nofollow">[{}]</a>'
            return format_html(link, address, page)
        return format_html('<span class="page">[{}]</span>', page)
    target = marker.removeprefix("see ")
    if target.startswith("https://"):
        return format_html('<a href="{}" rel="noopener nofollow">{}</a>', target, inside)
    return format_html('<a href="{}">{}</a>', reverse("library-record", args=[target]), inside)


def comments_shown(comments: Sequence[str], facsimile: Facsimile | None = None) -> list[Comment]:
    """A comment in the other language gives way to one of the same voice in the reader's."""
    shown = []
    for comment in comments:
        voice = _VOICE.search(comment)
        text, language = in_language(_FLAG.sub("", _VOICE.sub("", comment)))
        html = as_html(text, facsimile)
        if "[%doubt]" in comment:
            html = format_html("<strong>{}</strong> {}", _DOUBT, html)
        shown.append(Comment(html, voice[1] if voice else "", language))
    translated = {each.voice for each in shown if each.language == get_language()}
    return [c for c in shown if c.language in ("", get_language()) or c.voice not in translated]
