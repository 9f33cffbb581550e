"""An editor's marks in a comment or a note: whose it is, its language, italics and pages.

They are all in `[%…]`, as in chess's PGN, so that plain text stays as it was typed.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

_LANGUAGE = re.compile(r"\[%(en|fr)\]")
_VOICE = re.compile(r"\[%(author|editor)\]")
_INLINE = re.compile(r"\[%(i|page) ([^\[\]]*+)\]")

# From a page's number to its address in the facsimile, if there is one.
Facsimile = Callable[[str], str]


class Comment(NamedTuple):
    html: SafeString
    voice: str
    language: str


def without_marks(text: str) -> str:
    return _INLINE.sub(r"\2", _LANGUAGE.sub(" ", _VOICE.sub("", text))) if "[%" in text else text


def in_language(text: str) -> tuple[str, str]:
    """The part for the reader's language, or else the first; and which language that is."""
    common, *parts = _LANGUAGE.split(text)
    languages = parts[::2]
    chosen = get_language() if get_language() in languages else next(iter(languages), "")
    own = (
        part for language, part in zip(languages, parts[1::2], strict=True) if language == chosen
    )
    return (common + "".join(own)).strip() if parts else text, chosen or ""


def as_html(text: str, facsimile: Facsimile | None = None) -> SafeString:
    first, *parts = _INLINE.split(text)
    pieces = [escape(first)]
    for mark, inside, after in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        page = _("p. %(page)s") % {"page": inside}
        if mark == "i":
            pieces.append(format_html("<em>{}</em>", inside))
        elif facsimile and (address := facsimile(inside)):
            link = '<a class="page" href="{}" target="_blank" rel="noopener nofollow">[{}]</a>'
            pieces.append(format_html(link, address, page))
        else:
            pieces.append(format_html('<span class="page">[{}]</span>', page))
        pieces.append(escape(after))
    return mark_safe("".join(pieces))


def comments_shown(comments: Sequence[str], facsimile: Facsimile | None = None) -> list[Comment]:
    """One in the other language gives way to one of the same voice in the reader's."""
    shown = []
    for comment in comments:
        voice = _VOICE.search(comment)
        text, language = in_language(_VOICE.sub("", comment))
        shown.append(Comment(as_html(text, facsimile), voice[1] if voice else "", language))
    translated = {each.voice for each in shown if each.language == get_language()}
    return [c for c in shown if c.language in ("", get_language()) or c.voice not in translated]
