"""The story of a reviewed game: its turning points, and what its error rates amount to."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from engine.evaluation.advice import chances_of
from engine.laws.side import WHITE
from engine.notation.record import Action
from engine.referee.turn import JudgedTurn
from games.board.sums import points_text
from games.labels.opinions import percent
from games.replay.timeline import Timeline

# The error rate of each of the computer's levels, from `python -m bench.evaluator levels`.
LEVEL_ERROR_RATES = {1: 0.022, 2: 0.0066, 3: 0.0032, 4: 0.0003}
# With fewer choices than this, an error rate says little about a player.
ENOUGH_CHOICES = 15
_TURNING_POINTS = 4
_LEAST_SWING = 0.03

Row = Mapping[str, Any]


class TurningPoint(NamedTuple):
    """`step` is its place in the timeline, and `label` names it in an address."""

    step: int
    label: str
    number: int
    sentence: str


def level_of(error_rate: float) -> int:
    """Return the level whose error rate is nearest to this one."""
    return min(LEVEL_ERROR_RATES, key=lambda level: abs(LEVEL_ERROR_RATES[level] - error_rate))


def turning_points(timeline: Timeline, rows: Sequence[Row]) -> list[TurningPoint]:
    """Return the turns that moved the chances most, in the order of play."""
    game = timeline.game
    start = chances_of(WHITE, [game.turns[0].before], game.terms)
    white_wins = [*start, *(row["white_wins"] for row in rows)]

    def swing(step: int) -> float:
        """An error may throw away just what the dice gave, and leave the chance where it was."""
        return float(max(abs(white_wins[step] - white_wins[step - 1]), rows[step - 1]["loss"]))

    steps = range(1, min(len(rows), len(game.turns)) + 1)
    greatest = sorted(steps, key=swing, reverse=True)[:_TURNING_POINTS]
    points = []
    for step in sorted(step for step in greatest if swing(step) >= _LEAST_SWING):
        judged = game.turns[step - 1]
        before, after = (
            wins if judged.turn.side is WHITE else 1 - wins
            for wins in white_wins[step - 1 : step + 1]
        )
        sentence = _tell(timeline, judged, rows[step - 1], before, after)
        points.append(TurningPoint(step, timeline.steps[step].label, judged.turn.number, sentence))
    return points


def _tell(timeline: Timeline, judged: JudgedTurn, row: Row, before: float, after: float) -> str:
    """Name the main cause of the swing: the choice, a fault, or else the dice."""
    side, names = judged.turn.side, timeline.narrator.names
    unexplained = after - before - row["luck"] + row["loss"]
    if row["grade"] and row["loss"] >= abs(after - before) / 2:
        cause, before, after = _error(judged, row), row["best_wins"], row["wins"]
    elif judged.findings and abs(unexplained) > abs(row["luck"]):
        cause = _("A rule is broken on %(name)s’s throw of %(dice)s.")
    else:
        cause = _throw(judged)
    if after > before:
        effect = _("%(name)s’s chance rises from %(before)s to %(after)s.")
    else:
        effect = _("%(name)s’s chance falls from %(before)s to %(after)s.")
    points = {mark.reason: mark.points for mark in judged.marks}
    return f"{cause} {effect}" % {
        "name": names[side],
        "other": names[side.other],
        "dice": judged.turn.dice,
        "marked": points_text(points.get("throw", 0)),
        "given": points_text(points.get("gift", 0)),
        "before": percent(before, 0),
        "after": percent(after, 0),
    }


def _error(judged: JudgedTurn, row: Row) -> str:
    if judged.turn.play is Action.LEAVES:
        return _("%(name)s leaves, when it was better to hold.")
    if row["reason"]["kind"] == "held":
        return _("%(name)s holds, when it was better to leave.")
    return _("%(name)s misses a better way to play %(dice)s.")


def _throw(judged: JudgedTurn) -> str:
    marks = {mark.reason: mark for mark in judged.marks if mark.points}
    if "throw" in marks and marks["throw"].pegged > 1:
        return _("%(name)s throws %(dice)s, marks %(marked)s and wins more than one trou.")
    if "throw" in marks and marks["throw"].pegged:
        return _("%(name)s throws %(dice)s, marks %(marked)s and wins a trou.")
    if "gift" in marks:
        return _("%(name)s throws %(dice)s, which gives %(other)s %(given)s.")
    if "throw" in marks:
        return _("%(name)s throws %(dice)s, and marks %(marked)s.")
    return _("%(name)s throws %(dice)s, and marks nothing.")
