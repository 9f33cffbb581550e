"""The labels over White's and Black's columns: a colour, a name, or both."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.files.cells import Row
from engine.importing.sheets.blocks import Block
from engine.importing.sheets.columns import PLAYED_ROLES
from engine.importing.sheets.headings import role_named
from engine.notation.folding import fold

_COLOUR = re.compile(r"\b(?:les? )?(?:(white|blanc)|black|noir)s?\b", re.IGNORECASE)
_PART = re.compile(r"[0-9]|\b(?:page|partie|game|suite|releve)\b")
_ANYONE = re.compile(r"(?:joueur|player) ?[12ab]?")


class Label(NamedTuple):
    """`side` is what a turn may begin with. `name` is the player's, if a colour goes with it."""

    side: str
    name: str = ""


def _read_labels(texts: list[str]) -> list[Label]:
    """Return a label for each of two blocks, or none for texts such as `Page 1` and `Page 2`."""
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


class Labels(NamedTuple):
    """The labels of two blocks, and how many of the rows above the headings they take up.

    `rest` has the other cells of those rows, each after its column's index.
    """

    labels: Sequence[Label] = ()
    rows_taken: int = 0
    rest: Sequence[tuple[int, str]] = ()


def labels_above(blocks: list[Block], above: list[Row]) -> Labels:
    """Return the labels that stand over two blocks, in up to three rows."""
    texts, found = ["", ""], Labels()
    for count, row in enumerate(reversed(above[-3:]), 1):
        if not row.cells:
            continue
        cells = {place: text for place, text in row.cells.items() if not role_named(text)}
        over = [_places_over(block, cells) for block in blocks]
        texts = [
            " ".join([*(cells[place] for place in places), text]).strip()
            for places, text in zip(over, texts, strict=True)
        ]
        labels = _read_labels(texts) if all(over) else []
        if not labels or (found.labels and not labels[0].name):
            break
        rest = [cell for cell in row.cells.items() if cell[0] not in over[0] + over[1]]
        found = Labels(labels, count, [*found.rest, *rest])
    return found


def _places_over(block: Block, cells: Mapping[int, str]) -> list[int]:
    """A label stands over a block's dice or play, or else over its numbers."""
    played = sorted(c.place for c in block if c.role in PLAYED_ROLES and c.place in cells)
    return played or sorted(c.place for c in block if c.role == "turn" and c.place in cells)
