"""Written marks that a change to the game has made wrong, and their rewriting.

A record may keep a player's wrong marks on purpose. Those were wrong before the change too.
"""

from typing import NamedTuple

from engine.notation.record import Record, Turn
from engine.referee.game import Replay
from engine.referee.marking import points_due
from engine.referee.turn import JudgedTurn
from games.editor.alignment import slots


class Rewrite(NamedTuple):
    """The turn at the index `at`, as it is written and with the marks that the laws give."""

    at: int
    old: Turn
    new: Turn


def wrong(game: Replay) -> list[Rewrite]:
    """Return a rewrite of each turn whose marks are wrong, unless an école was taken on it."""
    rewrites = []
    for index, judged in enumerate(game.turns):
        if _is_mismarked(judged) and not judged.turn.clauses.ecoles:
            turn = game.record.entries[index]
            assert isinstance(turn, Turn)
            marks, gives = points_due(turn, judged.jans)
            clauses = turn.clauses._replace(marks=marks or None, gives=gives or None)
            rewrites.append(Rewrite(index, turn, turn._replace(clauses=clauses)))
    return rewrites


def upset(before: Replay, game: Replay) -> list[Rewrite]:
    """Return the rewrites of those wrong marks that were the same in `before`, and right."""
    places = slots(before.record, game.record)

    def was_right(rewrite: Rewrite) -> bool:
        origin, added = places[rewrite.at]
        if added or origin >= len(before.turns):
            return False
        earlier = before.turns[origin]
        return not _is_mismarked(earlier) and _marks(earlier.turn) == _marks(rewrite.old)

    return [rewrite for rewrite in wrong(game) if was_right(rewrite)]


def rewritten(record: Record, rewrites: list[Rewrite]) -> Record:
    entries = list(record.entries)
    for rewrite in rewrites:
        entries[rewrite.at] = rewrite.new
    return record._replace(entries=tuple(entries))


def _is_mismarked(judged: JudgedTurn) -> bool:
    return any(finding.code.startswith("marked-") for finding in judged.findings)


def _marks(turn: Turn) -> tuple[int | None, int | None]:
    return turn.clauses.marks, turn.clauses.gives
