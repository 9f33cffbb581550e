"""Links from trictrac's own words, inside a sentence, to their entries in the glossary."""

import re
from collections.abc import Iterable

from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import pgettext_lazy

# Each entry's anchor, and its word exactly as the narrator's sentences have it.
WORDS = {
    "talon": pgettext_lazy("in a sentence", "talon"),
    "coin": pgettext_lazy("in a sentence", "rest corner"),
    "small-table": pgettext_lazy("in a sentence", "small table"),
    "big-table": pgettext_lazy("in a sentence", "big table"),
    "doublet": pgettext_lazy("in a sentence", "doublet"),
    "passage": pgettext_lazy("in a sentence", "by way of"),
    "bredouille": pgettext_lazy("in a sentence", "bredouille"),
    "leaving": pgettext_lazy("in a sentence", "chooses to hold"),
}


class TermLinker:
    """Turns plain sentences into HTML. A word inside a player's name is left alone."""

    def __init__(self, names: Iterable[str]) -> None:
        self._glossary = reverse("glossary")
        self._anchors = {str(word): anchor for anchor, word in WORDS.items()}
        words = "|".join(map(re.escape, [*names, *self._anchors]))
        self._pattern = re.compile(rf"\b({words})\b")

    def __call__(self, sentence: str) -> SafeString:
        """Escape the sentence, and link the first use of each term."""
        unlinked, pieces = dict(self._anchors), []
        for piece in self._pattern.split(sentence):
            if anchor := unlinked.pop(piece, None):
                link = '<a class="word" href="{}#{}">{}</a>'
                pieces.append(format_html(link, self._glossary, anchor, piece))
            else:
                pieces.append(escape(piece))
        return mark_safe("".join(pieces))
