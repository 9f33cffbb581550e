"""The labels over White's and Black's columns: a colour, a name, or both."""

import re
from typing import NamedTuple

from engine.notation.folding import fold

_COLOUR = re.compile(r"\b(?:les? )?(?:(white|blanc)|black|noir)s?\b", re.IGNORECASE)
_PART = re.compile(r"[0-9]|\b(?:page|partie|game|suite|releve)\b")
_ANYONE = re.compile(r"(?:joueur|player) ?[12ab]?")


class Label(NamedTuple):
    """`side` is what a turn may begin with. `name` is the player's, if a colour goes with it."""

    side: str
    name: str = ""


def read_labels(texts: list[str]) -> list[Label]:
    """One for each of two blocks; none if they name no sides, as `Page 1` and `Page 2` do."""
    colours = [_COLOUR.findall(text) for text in texts]
    if len(texts) != 2 or not all(texts) or texts[0] == texts[1]:
        return []
    if [len(found) for found in colours] == [1, 1] and bool(colours[0][0]) != bool(colours[1][0]):
        return [
            Label("White" if white else "Black", _name_in(text))
            for (white,), text in zip(colours, texts, strict=True)
        ]
    return [] if any(_PART.search(fold(text)) for text in texts) else [*map(Label, texts)]


def _name_in(text: str) -> str:
    name = " ".join(_COLOUR.sub("", text).split()).strip(" :()-–—,")
    return "" if _ANYONE.fullmatch(fold(name)) else name
