"""What a game and its players are called."""

import re

from engine.findings.sentences import Translate
from engine.findings.wording import WORDS
from engine.laws.side import BLACK, WHITE, Side
from engine.notation.folding import fold

_LONGEST_NAME = 200


def player_name(tagged: str, side: Side, translate: Translate = str) -> str:
    """A player whom no tag names goes by his colour."""
    return tagged or translate(WORDS[side])


def game_title(white: str, black: str, translate: Translate = str) -> str:
    return f"{player_name(white, WHITE, translate)} – {player_name(black, BLACK, translate)}"


def short_names(tagged: str) -> frozenset[str]:
    """What a turn may call a player, folded: his name, how it ends, or one word of it."""
    name = fold(tagged[:_LONGEST_NAME])
    parts = [] if re.search("[0-9]", name) else name.replace(",", " ").split()[:8]
    endings = (" ".join(parts[n:]) for n in range(len(parts)))
    short = {word for word in (*parts, *endings) if len(word) > 2 and word[0].isalpha()}
    return frozenset({name, name.strip(" :,.-"), name.partition(",")[0], *short} - {""})
