"""The rollup of positions near the talons, which every relevé passes through."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from games.database import execute_values
from games.models import Opening

# The position, whether the game is simulated, the dice and the play.
Key = tuple[str, bool, str, str]

_UPSERT = """
    INSERT INTO games_opening (position, simulated, dice, play, "after", turns, won, lost)
    {values}
    ON CONFLICT (position, simulated, dice, play) DO UPDATE SET
        turns = games_opening.turns + excluded.turns,
        won = games_opening.won + excluded.won,
        lost = games_opening.lost + excluded.lost
"""


def is_opening(key: str) -> bool:
    """Both talons still hold thirteen checkers or more."""
    return key[0] in "mno" and key[-1] in "MNO"


def openings_of(turns: Iterable[Sequence[str]], result: str) -> list[list[Any]]:
    """From a game's (side, dice, play, before, after), the rows that its tally keeps."""
    return [
        [
            before,
            dice,
            play,
            after,
            0 if result not in ("white", "black") else 1 if result == side else -1,
        ]
        for side, dice, play, before, after in turns
        if is_opening(before)
    ]


class Change:
    def __init__(self) -> None:
        self.rows: dict[Key, list[int]] = defaultdict(lambda: [0, 0, 0])
        self.after: dict[Key, str] = {}

    def add(self, openings: list[list[Any]], simulated: bool, sign: int) -> None:
        for before, dice, play, after, outcome in openings:
            key = before, simulated, dice, play[:100]
            row, self.after[key] = self.rows[key], after
            row[0] += sign
            row[1] += sign * (outcome > 0)
            row[2] += sign * (outcome < 0)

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
