"""Scoring luck: a throw's net points, less their mean over the 36 throws in that position."""

import json
from collections.abc import Mapping

from django.db.models import Model
from django.utils.translation import gettext_lazy as _

from engine.laws.dice import THROWS
from engine.laws.jans import Jan, totals
from engine.laws.side import Side
from engine.referee.state import Terms
from engine.referee.turn import JudgedTurn, jans_of
from games.derived import summaries
from games.derived.derivation import Derivation, Row, Text
from games.labels.turns import turn_labels
from games.models import Job, Luck

LUCKIEST = 3


def _net(jans: tuple[Jan, ...]) -> int:
    marks, gives = totals(jans)
    return marks - gives


def luck_of_throw(judged: JudgedTurn, terms: Terms) -> float:
    expected = sum(dice.chances * _net(jans_of(judged.before, dice, terms)) for dice in THROWS)
    return _net(judged.jans) - expected / 36


class ScoringLuck(Derivation[list[Row]]):
    name, title, version, needs = "luck", _("Luck"), 1, ("verdict",)
    priority = Job.Priority.IDLE
    tables = {Luck: ("side", "throws", "total", "best")}

    def compute(self, text: Text) -> list[Row]:
        if (
            text.record.tag("Throws") == "composed"
            or text.game.terms.unknown
            or not text.game.turns
        ):
            return []
        game = text.game
        throws: dict[Side, list[tuple[str, str, float]]] = {side: [] for side in Side}
        for label, judged in zip(turn_labels(game), game.turns, strict=True):
            luck = luck_of_throw(judged, game.terms)
            throws[judged.turn.side].append((label, str(judged.turn.dice), luck))
        return [
            (side.value, len(own), sum(throw[2] for throw in own), json.dumps(_luckiest(own)))
            for side, own in throws.items()
        ]

    def rows(self, table: type[Model], pk: int, result: list[Row]) -> list[Row]:
        return [(pk, *row) for row in result]

    def store(self, results: Mapping[int, list[Row]]) -> None:
        super().store(results)
        summaries.renew(results)


def _luckiest(throws: list[tuple[str, str, float]]) -> list[tuple[str, str, float]]:
    return [throw for throw in sorted(throws, key=lambda t: -t[2])[:LUCKIEST] if throw[2] > 0]
