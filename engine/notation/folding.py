"""Text without the differences that typing makes: case, accents, quotes, dashes and spaces."""

import re
import unicodedata

INVISIBLE = (
    "\u00ad\u034f\u061c\u180e\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e"
    "\u2060\u2061\u2062\u2063\u2064\u2066\u2067\u2068\u2069\ufe0f\ufeff"
)
# Raised, lowered and ringed figures, and daggers. Folded, `4¹` would be 41.
FOOTNOTE_SIGN = re.compile("[¹²³⁰⁴-⁹⁽⁾₀-₉①-⒛†‡]+")

_UNSEEN = str.maketrans(dict.fromkeys(INVISIBLE, ""))
_PLAIN = _UNSEEN | str.maketrans(
    {"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d"}
    | dict.fromkeys("‘’‚‛′´`ʼ", "'")
    | dict.fromkeys("“”„«»″", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
)


def fold(text: str) -> str:
    """`Abbé  Lebœuf` becomes `abbe leboeuf`."""
    text = text.casefold()
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text.translate(_PLAIN))
        text = "".join(c for c in letters if not unicodedata.combining(c)).casefold()
    return " ".join(text.split())


def tidy(text: str) -> str:
    """The words as they are seen: single spaces, and no invisible character or footnote sign."""
    if not text.isascii():
        text = FOOTNOTE_SIGN.sub("", text.translate(_UNSEEN))
    return " ".join(text.split())
