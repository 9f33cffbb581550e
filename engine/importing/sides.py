"""Which side a word names: a colour in any game, or a player's name in his own."""

import re
from collections.abc import Iterator, Mapping, Sequence

from engine.findings import LawError
from engine.importing import patterns
from engine.laws.side import BLACK, Side
from engine.notation.folding import fold
from engine.notation.titles import short_names
from engine.notation.tokens import SIDES, TYPED_SIDES

# The folded names by which a line may call the players.
Names = frozenset[str]

_COLOUR = re.compile(rf"(?:les? )?{patterns.COLOUR}\b")
_AROUND_NAME = re.compile(
    rf"^{patterns.FORM_OF_ADDRESS}| (?:amene|joue|fait|throw|roll|play)(?:s|nt)?$"
)
_USES_W = re.compile(
    rf"^w\b(?!\.? *[^\W\d])|^w {patterns.DICE}|^w b[eé][sz]|(?:[eé]cole|trous?) w\b", re.IGNORECASE
)
_CANONICAL = {word.lower() for word in SIDES}


def after_side(folded: str, names: Names) -> Iterator[str]:
    """Yield what is left of a text after each colour or player's name that it begins with."""
    if colour := _COLOUR.match(folded):
        yield folded[colour.end() :]
    yield from (folded[len(name) :] for name in names if _begins_with(folded, name))


def _begins_with(folded: str, word: str) -> bool:
    return folded.startswith(word) and not folded[len(word) : len(word) + 1].isalpha()


class SideNames:
    """The words that name a side in one game."""

    def __init__(self, players: Mapping[Side, str], turns: Sequence[str]) -> None:
        """`turns` are the game's turns as typed, each from its side on."""
        called = {side: short_names(players[side]) for side in Side}
        own = {
            name: side
            for side in Side
            for name in called[side] - called[side.other] - TYPED_SIDES.keys()
        }
        if any(_USES_W.search(turn) for turn in turns):
            own["b"] = BLACK  # Elsewhere it is Blanc.
        # A whole name is its bearer's, even if it is part of the other's or is one of our words.
        whole = {fold(players[side]): side for side in Side}
        for name, side in whole.items() if len(whole) == 2 else ():
            if name in called[side] - _CANONICAL and not _is_colour(name, side, own, turns):
                own[name] = side
        self._own = dict(sorted(own.items(), key=lambda pair: (-len(pair[0]), pair[0])))
        self._known = TYPED_SIDES | own
        self.names: Names = frozenset(own)

    def find(self, word: str) -> Side | None:
        """Return the side that a folded word names, as in `noir` or `m. damon joue`."""
        return self._known.get(word) or self._known.get(_AROUND_NAME.sub("", word))

    def side(self, word: str) -> Side:
        """As `find`, but raises LawError if the word names no side."""
        if side := self.find(word):
            return side
        raise LawError("unknown-side", recorded=word)

    def split_name(self, text: str) -> tuple[Side, str] | None:
        """Return the side whose player's name begins a text, and the rest of the text, folded."""
        folded = fold(text)
        for name, side in self._own.items():
            if folded.startswith((f"{name} ", f"{name}:")):
                return side, folded[len(name) :]
        return None


def _is_colour(name: str, bearer: Side, others: Mapping[str, Side], turns: Sequence[str]) -> bool:
    """Return whether a player's name, such as `Le Noir`, stands for his opponent's colour.

    It does if the turns call the player something else, and have no other word for the opponent.
    """
    if TYPED_SIDES.get(name) is not bearer.other:
        return False
    words = {word: side for word, side in {**TYPED_SIDES, **others}.items() if word != name}
    starts = {fold(turn[:80]) for turn in turns}
    named = {
        side
        for start in starts
        for word, side in words.items()
        if _begins_with(start, word) and not (_begins_with(start, name) and word in name)
    }
    return named == {bearer}
