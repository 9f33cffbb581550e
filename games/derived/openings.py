"""The sums of the turns played near the talons, which every relevé passes through."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _

from engine.laws.board import OFF, TALON, Board
from engine.notation.writer import write_play
from games.database import execute_values, insert_rows, lock_sums
from games.derived.derivation import Sum, Text
from games.models import Game, Opening, OpeningTurns

# The position, whether the game is simulated, the dice and the play.
Key = tuple[str, bool, str, str]

Summed = OpeningTurns.Summed

_UPSERT = """
    INSERT INTO games_opening (position, simulated, dice, play, "after", turns, won, lost)
    {values}
    ON CONFLICT (position, simulated, dice, play) DO UPDATE SET
        turns = games_opening.turns + excluded.turns,
        won = games_opening.won + excluded.won,
        lost = games_opening.lost + excluded.lost
"""


def is_opening(board: Board) -> bool:
    """Both talons still hold thirteen checkers or more."""
    return board.mine[TALON] >= 13 and board.theirs[OFF - TALON] >= 13


class Openings(Sum[str]):
    name, title, version, needs = "openings", _("Sums for the explorer"), 1, ("verdict",)

    def compute(self, text: Text) -> str:
        """As JSON, each turn's position, dice, play, what it left, and how its side fared."""
        turns, winner = [], text.game.winner
        for turn, before, after, _jans, _marks, _findings, _played in text.game.turns:
            if is_opening(board := before.board):
                left = after.board if after.thrower is turn.side else after.board.turned()
                outcome = 0 if not winner else 1 if winner is turn.side else -1
                play = write_play(turn.play, turn.side)
                turns.append([board.key, str(turn.dice), play, left.key, outcome])
        return json.dumps(turns)

    def store(self, results: Mapping[int, str]) -> None:
        rows = [(pk, turns, Summed.NO.value) for pk, turns in results.items()]
        insert_rows(OpeningTurns, ("game_id", "turns", "summed"), rows)

    def clear(self, ids: Sequence[int]) -> None:
        lock_sums()
        _move(dict.fromkeys(ids, Summed.NO))
        OpeningTurns.objects.filter(game_id__in=ids).delete()

    def recount(self, games: Sequence[Game]) -> None:
        _move({game.pk: _due(game) for game in games})

    def verify(self, results: Mapping[int, str], games: Mapping[int, Game]) -> set[int]:
        rows = OpeningTurns.objects.filter(game_id__in=results)
        stored = {row.game_id: (row.turns, row.summed) for row in rows}
        return {
            pk for pk in results if stored.get(pk) != (json.loads(results[pk]), _due(games[pk]))
        }

    def adds_up(self) -> bool:
        expected = _Amounts()
        for row in OpeningTurns.objects.iterator(500):
            expected.add(row.turns, row.summed, +1)
        columns = ("position", "simulated", "dice", "play", "turns", "won", "lost")
        return expected.rows == {r[:4]: list(r[4:]) for r in Opening.objects.values_list(*columns)}

    def empty(self) -> None:
        Opening.objects.all().delete()
        OpeningTurns.objects.update(summed=Summed.NO)


def _due(game: Game) -> Summed:
    if not game.is_counted("simulated"):
        return Summed.NO
    return Summed.AS_SIMULATED if game.simulated else Summed.AS_PLAYED


def _move(due: Mapping[int, Summed]) -> None:
    amounts, moved = _Amounts(), defaultdict(list)
    rows = OpeningTurns.objects.filter(game_id__in=due)
    for pk, turns, summed in rows.values_list("game_id", "turns", "summed"):
        if summed != due[pk]:
            amounts.add(turns, summed, -1)
            amounts.add(turns, due[pk], +1)
            moved[due[pk]].append(pk)
    for summed, ids in moved.items():
        OpeningTurns.objects.filter(game_id__in=ids).update(summed=summed)
    amounts.save()


class _Amounts:
    """What to add to each Opening's turns, wins and losses."""

    def __init__(self) -> None:
        self.rows: dict[Key, list[int]] = defaultdict(lambda: [0, 0, 0])
        self.after: dict[Key, str] = {}

    def add(self, turns: list[list[Any]], summed: str, sign: int) -> None:
        simulated = summed == Summed.AS_SIMULATED
        for before, dice, play, after, outcome in turns if summed else ():
            key = before, simulated, dice, play[:100]
            row, self.after[key] = self.rows[key], after
            row[0] += sign
            if outcome:
                row[1 if outcome > 0 else 2] += sign

    def save(self) -> None:
        rows: list[tuple[Any, ...]] = [
            (*key, self.after[key], *amounts)
            for key, amounts in sorted(self.rows.items())
            if any(amounts)
        ]
        execute_values(_UPSERT, rows)
        emptied = sorted({row[0] for row in rows if row[5] < 0})
        for start in range(0, len(emptied), 500):
            Opening.objects.filter(position__in=emptied[start : start + 500], turns=0).delete()
