"""Scoring luck: a throw's net points, less their mean over the 36 throws in that position."""

from collections.abc import Iterator, Sequence

from django.db import transaction

from engine.laws.dice import THROWS
from engine.laws.jans import Jan, totals
from engine.laws.side import Side
from engine.referee.game import Replay, replay
from engine.referee.state import Terms
from engine.referee.turn import JudgedTurn, jans_of
from games.models import Game, Luck, Revision
from games.replay.addresses import turn_labels

LUCKIEST = 3


def _net(jans: tuple[Jan, ...]) -> int:
    marks, gives = totals(jans)
    return marks - gives


def luck_of_throw(judged: JudgedTurn, terms: Terms) -> float:
    expected = sum(dice.chances * _net(jans_of(judged.before, dice, terms)) for dice in THROWS)
    return _net(judged.jans) - expected / 36


def luck_of_game(game_id: int, game: Replay) -> list[Luck]:
    throws: dict[Side, list[tuple[str, str, float]]] = {side: [] for side in Side}
    for label, judged in zip(turn_labels(game), game.turns, strict=True):
        luck = luck_of_throw(judged, game.terms)
        throws[judged.turn.side].append((label, str(judged.turn.dice), luck))
    return [
        Luck(
            game_id=game_id,
            side=side.value,
            throws=len(own),
            total=sum(luck for *_, luck in own),
            best=[
                list(throw) for throw in sorted(own, key=lambda t: -t[2])[:LUCKIEST] if throw[2] > 0
            ],
        )
        for side, own in throws.items()
    ]


def measure_games(ids: Sequence[int]) -> Iterator[None]:
    for revision in Revision.objects.current().filter(game_id__in=ids, game__composed=False):
        rows = luck_of_game(revision.game_id, replay(revision.record()))
        with transaction.atomic():
            current = Game.objects.filter(pk=revision.game_id, revision=revision.number)
            if current.select_for_update(no_key=True).exists():
                Luck.objects.filter(game_id=revision.game_id).delete()
                Luck.objects.bulk_create(rows)
        yield
