"""The evaluator's review as the replay shows it, always apart from what the record says."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from engine.evaluation.advice import check_terms
from engine.evaluation.review import grade
from engine.findings import LawError
from engine.findings.wording import WORDS
from engine.importing.turns import read_play
from engine.laws.side import Side
from engine.notation.numbering import OWN
from engine.notation.record import Action, Play
from engine.referee.game import Replay
from engine.referee.turn import JudgedTurn
from games.board.marks import Marks
from games.board.sums import points_text
from games.derived.reviews import MOST_TURNS
from games.errors import in_words
from games.labels.opinions import GRADES, GRADES_COUNTED, percent
from games.models import Review
from games.replay import story
from games.replay.chart import chances_graph
from games.replay.explanations import Arguments, Explainer, Fact
from games.replay.timeline import Timeline

Row = dict[str, Any]
# A smaller difference would not show in figures with one decimal.
_VISIBLE = 0.001


class Judgement(NamedTuple):
    """What is said of one thing done in a turn: the decision, the play or the marking."""

    sentence: str
    grade: str = ""
    fact: Fact | None = None
    arguments: Arguments | None = None
    # The better play, if one is drawn.
    better: Play = ()


def obstacle(game: Replay) -> str:
    """Why the game can have no review, if it cannot."""
    try:
        check_terms(game.terms)
    except LawError as error:
        return in_words(error)
    if not 0 < len(game.turns) <= MOST_TURNS:
        return _("The computer reviews only games of 1 to %(limit)d turns.") % {"limit": MOST_TURNS}
    return ""


def note(game: Replay) -> str:
    return _(WORDS["optional-jans"]) if game.terms.rules else ""


def of_turn(timeline: Timeline, judged: JudgedTurn, row: Row, step: int | None = None) -> Row:
    """`row` is a turn of a review. With a `step`, the HTML links to that step of the replay.

    `marks` draws the better play, if there is one. It belongs on the position before the play.
    """
    side, judgements = judged.turn.side, _judgements(timeline, judged, row)
    better = next((each.better for each in judgements if each.better), ())
    told = {
        "judgements": judgements,
        "grade": GRADES.get(row["grade"]),
        "leaving_is_better": row["leaves"] is not None and row["leaves"] > row["holds"],
        "step": step,
        "note": row["grade"] and note(timeline.game),
    }
    drawing = Marks(timeline.table, judged.before.board, side)
    return {
        "html": render_to_string("replay/_opinion.html", told),
        "grade": row["grade"],
        "loss": row["loss"],
        "marks": drawing.of_moves(better if isinstance(better, tuple) else (), "better"),
    }


def sentences(timeline: Timeline, judged: JudgedTurn, row: Row) -> list[str]:
    """Return the opinion of a turn as plain text, with the facts that favour the better choice."""
    told = []
    for each in _judgements(timeline, judged, row):
        facts = [each.fact] if each.fact else []
        if each.arguments:
            holds = row["holds"] >= row["leaves"]
            facts = each.arguments.for_holding if holds else each.arguments.for_leaving
        told += [each.sentence, *(fact.sentence for fact in facts)]
    return told


def _judgements(timeline: Timeline, judged: JudgedTurn, row: Row) -> list[Judgement]:
    """Return the main error first. Where one figure leads to the next, they are the same number."""
    side, explainer = judged.turn.side, Explainer(timeline, judged)
    best_play = read_play(row["best_play"], OWN, side)
    found = []
    if row["leaves"] is not None:
        arguments = explainer.decision(best_play)
        sign = grade(row["decision_loss"])
        better = best_play if row["grade"] and judged.turn.play is Action.LEAVES else ()
        sentence = _decision(explainer, row, best_play)
        found.append(Judgement(sentence, sign, arguments=arguments, better=better))
    if row["play_reason"] or (row["grade"] and row["play_loss"] >= _VISIBLE):
        place = 0 if row["play_loss"] > row["decision_loss"] else 1
        found.insert(place, _play(explainer, row, best_play))
    really = row["white_wins"] if side is Side.WHITE else 1 - row["white_wins"]
    faults = list(_faults(timeline, judged, row, really))
    if not found and not faults:
        pattern = _("After this turn, %(name)s’s chance of winning is %(chance)s.")
        found.append(Judgement(pattern % (explainer.players | {"chance": percent(really)})))
    return [*found, *faults]


def _decision(explainer: Explainer, row: Row, best_play: Play) -> str:
    left = explainer.judged.turn.play is Action.LEAVES
    if grade(row["decision_loss"]) and left and best_play:
        play = explainer.timeline.narrator.written(best_play, explainer.side)
        verdict = _("It was better to hold, and to play %(play)s.") % {"play": play}
    elif grade(row["decision_loss"]):
        verdict = _("It was better to hold.") if left else _("It was better to leave.")
    elif not grade(abs(row["holds"] - row["leaves"])):
        verdict = _("Holding and leaving are about equal.")
    else:
        verdict = _("Leaving is right.") if row["leaves"] > row["holds"] else _("Holding is right.")
    figures = _(
        "%(name)s’s chance of winning is %(leaves)s by leaving, and %(holds)s by holding with the "
        "best play."
    )
    chances = {name: percent(row[name]) for name in ("holds", "leaves")}
    return f"{verdict} {figures % (explainer.players | chances)}"


def _play(explainer: Explainer, row: Row, best: Play) -> Judgement:
    side, narrator = explainer.side, explainer.timeline.narrator
    if grade(row["decision_loss"]):
        verdict = _("For a player who holds, the better play was %(best)s.")
    else:
        verdict = _("It was better to play %(best)s.")
    cost = _("Playing %(play)s lowers %(name)s’s chance of winning from %(before)s to %(after)s.")
    sentence = f"{verdict} {cost}" % {
        "name": narrator.names[side],
        "best": narrator.written(best, side),
        "play": narrator.written(explainer.judged.turn.play, side),
        "before": percent(row["best_wins"] if row["holds"] is None else row["holds"]),
        "after": percent(row["wins"]),
    }
    fact = row["play_reason"] and explainer.play(row["play_reason"], best)
    return Judgement(sentence, grade(row["play_loss"]), fact, better=best)


def _faults(timeline: Timeline, judged: JudgedTurn, row: Row, really: float) -> Iterator[Judgement]:
    """Yield what each école cost or, without one, what any other fault did to the chances."""
    side, names = judged.turn.side, timeline.narrator.names
    for ecole in row["ecoles"]:
        facts = ecole | {"name": names[Side(ecole["side"])], "marked": points_text(ecole["marked"])}
        sentence = _("École: %(name)s marks %(marked)s instead of %(due)d.") % facts
        after = really if ecole["side"] == side else 1 - really
        yield Judgement(f"{sentence} {_change(facts['name'], after + ecole['cost'], after)}")
    if judged.findings and not row["ecoles"] and abs(row["wins"] - really) >= _VISIBLE:
        sentence = _("This turn does not follow the rules.")
        yield Judgement(f"{sentence} {_change(names[side], row['wins'], really)}")


def _change(name: str, before: float, after: float) -> str:
    pattern = _("That takes %(name)s’s chance of winning from %(before)s to %(after)s.")
    return pattern % {"name": name, "before": percent(before), "after": percent(after)}


def of_game(timeline: Timeline, review: Review) -> Row:
    rates = {side: getattr(review, side) for side in Side}
    pairs = enumerate(zip(timeline.game.turns, review.turns, strict=False), 1)
    return {
        "summary": summary(timeline, review.turns, rates, in_replay=True),
        "steps": [None, *(of_turn(timeline, judged, row, step) for step, (judged, row) in pairs)],
    }


def summary(
    timeline: Timeline, rows: Sequence[Row], rates: Mapping[Side, Row], *, in_replay: bool = False
) -> str:
    """Return the HTML of the game's story, its graph, and each side's errors and luck.

    A turning point is a link in the replay. Elsewhere it is a button, with the turn's index.
    """
    errors = [step for step, row in enumerate(rows, 1) if row["grade"] in ("?", "??")]
    levels = [percent(share, 0) for share in (0, 0.5, 1)]
    counts = Counter((row["side"], row["grade"]) for row in rows)
    names = timeline.narrator.names
    sides: list[Row] = [{"side": side, "name": name, **rates[side]} for side, name in names.items()]
    for each in sides:
        if each.get("choices", 0) >= story.ENOUGH_CHOICES:
            each["level"] = story.level_of(each["error_rate"])
    told = {
        "white": names[Side.WHITE],
        "graph": chances_graph(timeline.game, [row["white_wins"] for row in rows], errors, levels),
        "sides": sides,
        "turning_points": story.turning_points(timeline, rows),
        "in_replay": in_replay,
        "levels": story.LEVEL_ERROR_RATES,
        "grades": [
            {"sign": sign, "title": title, "counts": [counts[side, sign] for side in Side]}
            for sign, title in GRADES_COUNTED.items()
        ],
        "note": note(timeline.game),
        "composed": timeline.game.record.tag("Throws") == "composed",
    }
    return render_to_string("replay/_review.html", told)
