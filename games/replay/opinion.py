"""The evaluator's review as the replay shows it, always apart from what the record says."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from engine.evaluation.advice import check_terms
from engine.findings import LawError
from engine.findings.wording import WORDS
from engine.importing.turns import read_play
from engine.laws.side import Side
from engine.notation.numbering import OWN
from engine.notation.record import Action
from engine.notation.writer import write_play
from engine.referee.game import Replay
from engine.referee.turn import JudgedTurn
from games.board.marks import Marks
from games.derived.reviews import MOST_TURNS
from games.errors import in_words
from games.labels.opinions import GRADES, GRADES_COUNTED, MISTAKES, percent
from games.labels.turns import in_readers_words
from games.models import Review
from games.replay.chart import chances_graph
from games.replay.timeline import Timeline

Row = dict[str, Any]


def obstacle(game: Replay) -> str:
    """Why the game can have no review, if it cannot."""
    try:
        check_terms(game.terms)
    except LawError as error:
        return in_words(error)
    if not 0 < len(game.turns) <= MOST_TURNS:
        return _("The evaluator reviews only games of 1 to %(limit)d turns.") % {
            "limit": MOST_TURNS
        }
    return ""


def note(game: Replay) -> str:
    return _(WORDS["optional-jans"]) if game.terms.rules else ""


def of_turn(timeline: Timeline, judged: JudgedTurn, row: Row) -> Row:
    """`row` is a turn of a review. `marks` draws the better play, if there is one."""
    side, names, reason = judged.turn.side, timeline.narrator.names, row["reason"]
    best = read_play(row["best"], OWN, side)
    wins = row["white_wins"] if side is Side.WHITE else 1 - row["white_wins"]
    players = {"name": names[side], "other": names[side.other]}
    told = {
        "row": row,
        "name": names[side],
        "wins": wins,
        # The loss supposes the right marks, so after a fault it cannot be added to the real chance.
        "best_wins": None if judged.findings else min(wins + row["loss"], 1),
        # Wrong marks may also have taken the choice away.
        "could_leave": row["leaves"] is not None
        and any(m.singles or m.doubles for m in judged.marks),
        "grade": GRADES.get(row["grade"]),
        "should_leave": best is Action.LEAVES,
        "best": in_readers_words(write_play(best, side, timeline.numbering)),
        "reason": reason and str(MISTAKES[reason["kind"]].reason) % (reason | players),
    }
    drawn = best if row["grade"] and isinstance(best, tuple) else ()
    return {
        "html": render_to_string("replay/_opinion.html", told),
        "grade": row["grade"],
        "loss": row["loss"],
        "marks": Marks(timeline.table, judged.before.board, side).of_moves(drawn, "better"),
    }


def of_game(timeline: Timeline, review: Review) -> Row:
    pairs = zip(timeline.game.turns, review.turns, strict=False)
    return {
        "summary": summary(timeline, review.turns, {side: getattr(review, side) for side in Side}),
        "steps": [None, *(of_turn(timeline, *pair) for pair in pairs)],
    }


def summary(timeline: Timeline, rows: Sequence[Row], rates: Mapping[Side, Row]) -> str:
    """Return the HTML of the graph of the chances, and of each side's errors and luck."""
    errors = [step for step, row in enumerate(rows, 1) if row["grade"] in ("?", "??")]
    levels = [percent(share, 0) for share in (0, 0.5, 1)]
    counts = Counter((row["side"], row["grade"]) for row in rows)
    names = timeline.narrator.names
    told = {
        "white": names[Side.WHITE],
        "graph": chances_graph(timeline.game, [row["white_wins"] for row in rows], errors, levels),
        "sides": [{"side": side, "name": name, **rates[side]} for side, name in names.items()],
        "grades": [
            {"sign": sign, "title": title, "counts": [counts[side, sign] for side in Side]}
            for sign, title in GRADES_COUNTED.items()
        ],
        "note": note(timeline.game),
        "composed": timeline.game.record.tag("Throws") == "composed",
    }
    return render_to_string("replay/_review.html", told)
