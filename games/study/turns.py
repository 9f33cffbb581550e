"""A throw on the study board: what may be played, and what comes of a play. Nothing is stored."""

from statistics import fmean
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from engine.evaluation.advice import Choice, advise
from engine.evaluation.review import review_json, review_turn
from engine.laws.dice import THROWS, Dice
from engine.laws.jans import totals
from engine.laws.side import Side
from engine.notation.record import NO_CLAUSES, Action, Clauses
from engine.notation.writer import write_clauses, write_play
from engine.referee.state import State, Terms
from engine.referee.turn import JudgedTurn, jans_of
from games.board.geometry import Table
from games.editor.display import display, offer
from games.editor.transcription import Transcription
from games.errors import Refusal
from games.labels.opinions import percent
from games.labels.titles import jan_titles
from games.labels.turns import in_readers_words, turn_text
from games.replay import opinion
from games.replay.timeline import Timeline

BEST = "best"
_SHOWN = (
    "text",
    "thrower",
    "names",
    "labels",
    "scene",
    "board",
    "words",
    "score",
    "account",
    "prompt",
)


def view(work: Transcription, table: Table) -> dict[str, Any]:
    shown = display(work, table)
    return {name: shown[name] for name in _SHOWN} | {"over": _state(work).over}


def _state(work: Transcription) -> State:
    if not (state := work.state) or work.game.terms.unknown:
        raise Refusal(_("The game does not replay this far."), "text")
    return state


def _choices(work: Transcription, dice: Dice) -> dict[str, Choice]:
    """By their spelling, the best first. There is none where the evaluator cannot judge."""
    state, terms = _state(work), work.game.terms
    if state.over:
        raise Refusal(_("The game is over."), "dice")
    found = [] if terms.a_ecrire else advise(state, dice, terms)
    return {write_play(choice.play, state.thrower, work.numbering): choice for choice in found}


def thrown(work: Transcription, table: Table, dice: Dice) -> dict[str, Any]:
    choices, offered = _choices(work, dice), offer(work, dice, table)
    plays = [{"play": "end"}] if offered["wins"] else offered["plays"]
    if offered["may_leave"]:
        plays.append({"play": "leaves"})
    for play in plays:
        choice = choices.get(play["play"])
        play |= {"label": in_readers_words(play["play"]), "wins": choice and choice.wins}
        play["chance"] = percent(choice.wins) if choice else ""
    marks, gives = totals(jans_of(_state(work), dice, work.game.terms))
    shown = view(work, table)
    facts = {"name": shown["names"][work.thrower], "dice": dice}
    return shown | {
        "prompt": _("%(name)s to play %(dice)s") % facts,
        "offer": offered | {"plays": plays, "marks": marks, "gives": gives},
    }


def played(
    work: Transcription, table: Table, dice: Dice, play: str, marks: int | None, beside: str
) -> dict[str, Any]:
    """`marks` is what the thrower counted. `beside` is a play to compare with, or `best`."""
    choices, state = _choices(work, dice), _state(work)
    best = next(iter(choices), "")
    as_recorded = beside != BEST
    play, beside = (best if each == BEST else each for each in (play, beside))
    due = totals(jans_of(state, dice, work.game.terms))[0]
    clauses = NO_CLAUSES
    if marks not in (None, due):
        if play in (Action.LEAVES, Action.END):
            raise Refusal(_("After a wrong count, the checkers must be played."), "play")
        clauses = Clauses(marks, ecoles=((state.thrower.other, abs((marks or 0) - due)),))
    after = _entered(work, dice, play + write_clauses(clauses))
    judged, timeline = after.game.turns[-1], Timeline(after.game, work.numbering, table)
    answer: dict[str, Any] = view(after, table) | {
        "scene": timeline.moment(timeline.last)["scene"],
        "line": turn_text(judged.turn, work.numbering),
        "same": True,
    }
    if choices:
        (row,) = review_json([review_turn(judged, work.game.terms)])["turns"]
        answer |= {"opinion": opinion.of_turn(timeline, judged, row), "row": row}
    compared = [(_("Your play"), judged)]
    if beside:
        other = _entered(work, dice, beside).game.turns[-1]
        answer["same"] = other.played == judged.played and other.after.releve == judged.after.releve
        if not answer["same"]:
            compared.append((_("The game") if as_recorded else _("Evaluator"), other))
    grids = [
        _replies(title, each, work, choices) | {"next": answer["names"][each.after.thrower]}
        for title, each in compared
    ]
    return answer | {"replies": render_to_string("study/_replies.html", {"grids": grids})}


def reviewed(work: Transcription, rows: list[dict[str, Any]]) -> dict[str, Any]:
    """The summary of a game against the computer, from the `row` that each turn was given."""
    rates = {}
    for side in Side:
        own = [row for row in rows if row["side"] == side]
        losses = [row["loss"] for row in own if not row["forced"]]
        rates[side] = {"error_rate": fmean(losses or [0]), "luck": sum(row["luck"] for row in own)}
    return {"summary": opinion.summary(Timeline(work.game, work.numbering, Table()), rows, rates)}


def _entered(work: Transcription, dice: Dice, play: str) -> Transcription:
    after = work.enter(dice, play, fausse_case=False, with_marks=False)
    if len(after.game.turns) != len(work.lines) + 1:
        raise Refusal(_("“%(play)s” cannot be played here.") % {"play": play}, "play")
    return after


def _replies(
    title: str, judged: JudgedTurn, work: Transcription, choices: dict[str, Choice]
) -> dict[str, Any]:
    """What each of the 36 throws that follow would score."""
    terms: Terms = work.game.terms
    after, faces = judged.after, range(1, 7)
    scored = {dice: jans_of(after, dice, terms) for dice in THROWS if not after.over}
    cells = {dice: (*totals(jans), jan_titles(jans)) for dice, jans in scored.items()}
    chosen = next((c for c in choices.values() if c.after[:2] == after[:2]), None)
    return {
        "title": title,
        "play": write_play(judged.turn.play, judged.turn.side, work.numbering),
        "wins": chosen and chosen.wins,
        "rows": [(a, [cells[Dice.of(a, b)] for b in faces]) for a in faces] if cells else [],
        "scoring": sum(dice.chances for dice, cell in cells.items() if cell[0]),
        "giving": sum(dice.chances for dice, cell in cells.items() if cell[1]),
    }
