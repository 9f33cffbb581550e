"""A row for each turn that replays, which the API lists and the explorer searches."""

import json
from collections.abc import Iterator
from functools import lru_cache

from django.db.models import Model
from django.utils.translation import gettext_lazy as _

from engine.laws.dice import THROWS
from engine.laws.jans import Jan
from engine.laws.score import Score
from engine.laws.side import Side
from engine.notation.writer import write_play
from engine.referee.game import Replay
from engine.reports import jan_json
from games.derived.derivation import Derivation, Row, Text
from games.models import Turn

_DICE = {dice: str(dice) for dice in THROWS}
_SIDES = {side: side.value for side in Side}
_score_text = lru_cache(maxsize=8192)(Score.__str__)


class TurnRows(Derivation[list[Row]]):
    name, title, version, needs = "turns", _("Turns"), 1, ("verdict",)
    tables = {
        Turn: (
            *("index", "number", "side", "dice", "play"),
            *("before", "after", "score", "game_block", "jans"),
        )
    }

    def compute(self, text: Text) -> list[Row]:
        return list(_turn_rows(text.revision.game_id, text.game))

    def rows(self, table: type[Model], pk: int, result: list[Row]) -> list[Row]:
        return result


@lru_cache(maxsize=4096)
def _jans_text(jans: tuple[Jan, ...], thrower: Side) -> str:
    return json.dumps([jan_json(jan, thrower) for jan in jans], separators=(",", ":"))


def _turn_rows(pk: int, game: Replay) -> Iterator[Row]:
    key, score, score_text = game.start.board.key, None, ""
    block = pk // Turn.GAMES_A_BLOCK
    for index, (turn, _before, after, jans, _marks, _findings, _played) in enumerate(game.turns):
        number, side, dice, play = turn[:4]
        if after.score is not score:
            score, score_text = after.score, _score_text(after.score)
        before, key = key, after.board.key
        seen_by_thrower = key if after.thrower is side else key[::-1].swapcase()
        yield (
            pk, index, number, _SIDES[side], _DICE[dice], write_play(play, side),
            before, seen_by_thrower, score_text, block, _jans_text(jans, side) if jans else "[]",
        )  # fmt: skip
