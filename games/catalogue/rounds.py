"""The Round tags of a match's marqués: `3`, `III`, `3/8` or `2.3`, and the gaps between them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from engine.notation.folding import fold

Number = tuple[int, ...]

_OUT_OF = re.compile(r"\D*+([0-9]{1,3}) ?(?:/|sur|of) ?([0-9]{1,2})\D*+")
_ROMAN = re.compile(r"\b(?=[ivx])(x{0,3})(ix|iv|v?i{0,3})\b")
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


def number_of(text: str) -> Number:
    """Empty if the tag gives none."""
    if match := _OUT_OF.fullmatch(folded := fold(text)):
        return (int(match[1]),)
    if figures := re.findall(r"[0-9]{1,9}", folded):
        return tuple(map(int, figures))
    return tuple(10 * len(tens) + _UNITS.index(unit) for tens, unit in _ROMAN.findall(folded))


def gaps(tags: Iterable[str]) -> Iterator[str]:
    """The numbers that are missing, up to the last or to the total that a tag gives."""
    present: dict[Number, set[int]] = defaultdict(lambda: {0})
    for tag in tags:
        if not (number := number_of(tag)):
            return
        present[number[:-1]].add(number[-1])
        if match := _OUT_OF.fullmatch(fold(tag)):
            present[()].add(int(match[2]) + 1)
    for series, numbers in present.items():
        prefix = "".join(f"{part}." for part in series)
        for one, other in pairwise(sorted(numbers)):
            if other > one + 1:
                yield f"{prefix}{one + 1}" + (f"–{other - 1}" if other > one + 2 else "")
