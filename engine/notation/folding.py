"""Text without the differences that typing makes: case, accents, quotes, dashes and spaces."""

import unicodedata

_PLAIN = str.maketrans(
    {"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d"}
    | dict.fromkeys("‘’‚‛′´`ʼ", "'")
    | dict.fromkeys("“”„«»″", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
)


def fold(text: str) -> str:
    """`Abbé  Lebœuf` becomes `abbe leboeuf`."""
    text = text.casefold()
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text.translate(_PLAIN))
        text = "".join(c for c in letters if not unicodedata.combining(c)).casefold()
    return " ".join(text.split())
