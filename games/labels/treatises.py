"""The treatises that the glossary and the rules cite, and the links to their passages."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

_COMPILATION = (
    "https://github.com/nmatavka/hermes-trictrac/blob/afc4320eff26ace076d89f2f2d97f34f81476093/"
    "gamedocs/mybook.md?plain=1#L{line}"
)
_CHAPTER = "https://github.com/mmai/%s/blob/%s/src/{file}.md?plain=1#L{line}"

# A text in each language, by the language's code.
Translations = Mapping[str, str]


def in_readers_language(text: Translations) -> str:
    return text.get(get_language() or "", text["en"])


class Treatise(NamedTuple):
    """`address` leads to a public transcription, with `{file}` and `{line}` left to fill in."""

    title: str | Promise
    address: str

    def link(self, passage: str) -> str:
        """Return the address of a passage, which is written `line` or `file:line`."""
        file, _colon, line = passage.rpartition(":")
        return self.address.format(file=file, line=line)


# In order of first edition. The compilation merges the books of 1749 and 1776, so one entry has
# both. Guiton is dated by the edition that we read.
TREATISES = {
    "book-1698": Treatise(_("Anonymous, 1698"), _COMPILATION),
    "soumille": Treatise("Soumille, 1738", _COMPILATION),
    "books-1749-1776": Treatise(
        _("Either the anonymous book of 1749 or Fallavel’s of 1776"), _COMPILATION
    ),
    "guiton": Treatise(
        "Guiton, 1822",
        _CHAPTER % ("traiteCompletTrictrac", "d14b4c79b718bc751619c00ffb656ba8c6429a22"),
    ),
    "lepeintre": Treatise(
        "Lepeintre, 1818",
        _CHAPTER % ("coursCompletdeTrictrac", "975bd1bc8699b85a563aecd4034f267054011e11"),
    ),
    "lelasseux": Treatise(
        "Lelasseux, 1852",
        _CHAPTER % ("leJeuDeTrictracRenduFacile", "d4eb57c50499889be3582bcffad8fc71d7934525"),
    ),
    "malfilatre": Treatise("Malfilâtre, 2013", "https://www.trictrac.org/"),
    "compilation": Treatise(_("The modern compilation"), _COMPILATION),
}
