"""The numbers of a match's marqués (`3`, `III`, `3/8`, `2.3`, `troisième`), and their gaps."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from engine.notation.folding import fold
from engine.notation.record import Record

Number = tuple[int, ...]

_OUT_OF = re.compile(r"\D*+([0-9]{1,3}) ?(?:/|sur|of) ?([0-9]{1,2})\D*+")
_ROMAN = re.compile(r"\b(?=[ivx])(x{0,3})(ix|iv|v?i{0,3})\b")
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
# The names that the tag goes by, folded. The first that a record has is used.
_TAGS = ("round", "ronde", "manche", "marque")
# The words for 1, for 2, and so on. French says 17 as 10 and 7, so the words of a tag add up.
_SPELLINGS = (
    "premier premiere unieme un une first one",
    "deuxieme second seconde deux two",
    "troisieme trois third three",
    "quatrieme quatre fourth four",
    "cinquieme cinq fifth five",
    "sixieme six sixth",
    "septieme sept seventh seven",
    "huitieme huit eighth eight",
    "neuvieme neuf ninth nine",
    "dixieme dix tenth ten",
    "onzieme onze eleventh eleven",
    "douzieme douze twelfth twelve",
    "treizieme treize thirteenth thirteen",
    "quatorzieme quatorze fourteenth fourteen",
    "quinzieme quinze fifteenth fifteen",
    "seizieme seize sixteenth sixteen",
    "seventeenth seventeen",
    "eighteenth eighteen",
    "nineteenth nineteen",
    "vingtieme vingt twentieth twenty",
)
_WORDS = {word: n for n, words in enumerate(_SPELLINGS, 1) for word in words.split()}
_WORD = rf"\b(?:{'|'.join(_WORDS)})\b"
_SPELT_OUT = re.compile(rf"{_WORD}(?:[- ](?:et[- ])?{_WORD})*")


def round_of(record: Record) -> str:
    """Return the marqué's number as the record writes it, or an empty string."""
    given = {fold(tag.name): tag.value for tag in reversed(record.tags) if tag.value}
    return next((given[name] for name in _TAGS if name in given), "")


def in_figures(text: str) -> str:
    """Return the text folded, with its numbers in figures: `Dix-septième` gives `17`."""

    def figure(match: re.Match[str]) -> str:
        return str(sum(_WORDS.get(word, 0) for word in re.split("[- ]", match[0])))

    return _SPELT_OUT.sub(figure, fold(text))


def number_of(text: str) -> Number:
    """Return the parts of a marqué's number, or an empty tuple if the text gives none."""
    if match := _OUT_OF.fullmatch(folded := in_figures(text)):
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
        if match := _OUT_OF.fullmatch(in_figures(tag)):
            present[()].add(int(match[2]) + 1)
    for series, numbers in present.items():
        prefix = "".join(f"{part}." for part in series)
        for one, other in pairwise(sorted(numbers)):
            if other > one + 1:
                yield f"{prefix}{one + 1}" + (f"–{other - 1}" if other > one + 2 else "")
