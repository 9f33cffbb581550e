"""The evaluator's review as the replay shows it, always apart from what the record says."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from engine.evaluation.advice import check_terms
from engine.findings import LawError
from engine.findings.wording import WORDS
from engine.laws.side import Side
from engine.notation.numbering import OWN
from engine.notation.turns import read_play
from engine.notation.writer import write_play
from engine.referee.game import Replay
from engine.referee.turn import JudgedTurn
from games.board.marks import Marks
from games.derived.reviews import MOST_TURNS
from games.errors import in_words
from games.labels.opinions import GRADES, MISTAKES
from games.labels.turns import in_readers_words
from games.models import Review
from games.replay.timeline import Timeline

Row = dict[str, Any]


def obstacle(game: Replay) -> str:
    """Why the game can have no review, if it cannot."""
    try:
        check_terms(game.terms)
    except LawError as error:
        return in_words(error)
    if not 0 < len(game.turns) <= MOST_TURNS:
        return _("Only a game of 1 to %(limit)d turns is reviewed.") % {"limit": MOST_TURNS}
    return ""


def note(game: Replay) -> str:
    return _(WORDS["optional-jans"]) if game.terms.rules else ""


def of_turn(timeline: Timeline, judged: JudgedTurn, row: Row) -> Row:
    """`row` is a turn of a review. `marks` draws the better play, if there is one."""
    side, reason = judged.turn.side, row["reason"]
    best = read_play(row["best"], OWN, side)
    told = {
        "row": row,
        "name": timeline.narrator.names[side],
        "wins": row["white_wins"] if side is Side.WHITE else 1 - row["white_wins"],
        # The evaluator supposes the right marks, and wrong ones may have taken the choice away.
        "could_leave": row["leaves"] is not None
        and any(m.singles or m.doubles for m in judged.marks),
        "grade": GRADES.get(row["grade"]),
        "best": in_readers_words(write_play(best, side, timeline.numbering)),
        "reason": reason and MISTAKES[reason["kind"]][1] % reason,
    }
    drawn = best if row["grade"] and isinstance(best, tuple) else ()
    return {
        "html": render_to_string("replay/_opinion.html", told),
        "grade": row["grade"],
        "marks": Marks(timeline.table, judged.before.board, side).of_moves(drawn, "better"),
    }


def of_game(timeline: Timeline, review: Review) -> Row:
    pairs = zip(timeline.game.turns, review.turns, strict=False)
    return {
        "summary": summary(timeline, review.turns, {side: getattr(review, side) for side in Side}),
        "steps": [None, *(of_turn(timeline, *pair) for pair in pairs)],
    }


def summary(timeline: Timeline, rows: Sequence[Row], rates: Mapping[Side, Row]) -> str:
    """The graph of the chances, and each side's error rate and luck."""
    chances = [rows[0]["white_wins"], *(row["white_wins"] for row in rows)]
    outline = "".join(f"V{100 - 100 * wins:.1f}H{n}" for n, wins in enumerate(chances, 1))
    told = {
        "sides": [
            {"side": side, "name": name, **rates[side], "grades": _grades(rows, side)}
            for side, name in timeline.narrator.names.items()
        ],
        "note": note(timeline.game),
        "composed": timeline.game.record.tag("Throws") == "composed",
        "width": len(chances),
        "outline": f"M0 100{outline}V100z",
        "errors": "".join(
            f"M{n}.5 0v9" for n, r in enumerate(rows, 1) if r["grade"] in ("?", "??")
        ),
    }
    return render_to_string("replay/_review.html", told)


def _grades(rows: Sequence[Row], side: Side) -> list[int]:
    return [sum(r["side"] == side and r["grade"] == sign for r in rows) for sign in GRADES]
