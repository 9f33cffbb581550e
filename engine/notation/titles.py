"""What a game and its players are called."""

from engine.findings.sentences import Translate
from engine.findings.wording import WORDS
from engine.laws.side import BLACK, WHITE, Side


def player_name(tagged: str, side: Side, translate: Translate = str) -> str:
    """A player whom no tag names goes by his colour."""
    return tagged or translate(WORDS[side])


def game_title(white: str, black: str, translate: Translate = str) -> str:
    return f"{player_name(white, WHITE, translate)} – {player_name(black, BLACK, translate)}"
