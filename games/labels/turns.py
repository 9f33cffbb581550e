"""How an address names a turn, and how a page writes one."""

import re
from collections import Counter

from django.utils.translation import pgettext_lazy

from engine.notation.comments import BRACED
from engine.notation.numbering import Numbering
from engine.notation.record import Turn
from engine.notation.writer import write_turn
from engine.referee.game import Replay

_WORDS = {
    "White": pgettext_lazy("notation", "White"),
    "Black": pgettext_lazy("notation", "Black"),
    "off": pgettext_lazy("notation", "off"),
    "leaves": pgettext_lazy("notation", "leaves"),
    "none": pgettext_lazy("notation", "none"),
    "end": pgettext_lazy("notation", "end"),
    "marks": pgettext_lazy("notation", "marks"),
    "gives": pgettext_lazy("notation", "gives"),
    "ecole": pgettext_lazy("notation", "ecole"),
}
_COMMENT_OR_WORD = re.compile(rf"{BRACED.pattern}|\b(?:{'|'.join(_WORDS)})\b", BRACED.flags)


def turn_label(number: int, nth: int) -> str:
    return str(number) if nth == 1 else f"{number}.{nth}"


def turn_labels(game: Replay) -> list[str]:
    """Each turn's own number. Where the source repeats one, the second is `12.2`."""
    numbers = [judged.turn.number for judged in game.turns]
    if len(set(numbers)) == len(numbers):
        return list(map(str, numbers))
    seen = Counter[int]()
    labels = []
    for number in numbers:
        seen[number] += 1
        labels.append(turn_label(number, seen[number]))
    return labels


def in_readers_words(written: str) -> str:
    """Return a play or a turn in the reader's language, which the record format reads too.

    Its comments stay as they are.
    """
    return _COMMENT_OR_WORD.sub(lambda found: str(_WORDS.get(found[0], found[0])), written)


def turn_text(turn: Turn, numbering: Numbering) -> str:
    return in_readers_words(write_turn(turn._replace(comments=()), numbering))
