"""The laws and the notation of Grand Trictrac.

The names below are the public API, described in docs/python.md. Submodules are internal.
"""

from engine.api import legal_plays, read_file, read_games, score_throw, write_game
from engine.findings import UnreadableFile
from engine.laws.position import Position
from engine.laws.side import Side
from engine.notation.messages import describe
from engine.referee.game import replay

__all__ = [
    "Position",
    "Side",
    "UnreadableFile",
    "describe",
    "legal_plays",
    "read_file",
    "read_games",
    "replay",
    "score_throw",
    "write_game",
]
