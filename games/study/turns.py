"""A throw on the study board: what may be played, and what comes of a play. Nothing is stored.

A request's text is read and replayed once. The turn that follows it is an `OpenTurn`, as in a
live game.
"""

from contextlib import suppress
from statistics import fmean
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from engine.evaluation.advice import Choice, advise
from engine.evaluation.review import review_json, review_turn
from engine.laws.dice import THROWS, Dice
from engine.laws.jans import totals
from engine.laws.side import Side
from engine.live.past import followed_by
from engine.live.turn import OpenTurn
from engine.notation.record import NO_CLAUSES, Action, Clauses, Turn
from engine.notation.writer import write_clauses, write_play
from engine.referee.ecoles import with_ecole
from engine.referee.state import State
from engine.referee.turn import Halt, JudgedTurn, jans_of, judge_turn
from games.board.choices import choices_json, point_labels
from games.board.drawing import board_svg
from games.board.geometry import Table
from games.board.marks import Marks
from games.board.scenes import scene
from games.editor import texts
from games.editor.transcription import Transcription
from games.errors import Refusal
from games.labels.opinions import percent
from games.labels.titles import jan_titles
from games.labels.turns import in_readers_words, turn_text
from games.replay import opinion
from games.replay.telling import Teller
from games.replay.timeline import Timeline

BEST = "best"


def view(work: Transcription, table: Table) -> dict[str, Any]:
    """The board after the text's last turn."""
    return _view(work.text, Timeline(work.game, work.numbering, table), _state(work), work.number)


def _view(text: str, timeline: Timeline, state: State, number: int) -> dict[str, Any]:
    table, numbering, names = timeline.table, timeline.numbering, timeline.narrator.names
    shown = scene(table, state.position, state.thrower, state.score)
    words = timeline.narrator.position(state.position, state.thrower)
    to_throw = _("Turn %(number)d: %(name)s to throw") % {
        "number": number,
        "name": names[state.thrower],
    }
    return {
        "text": text,
        "thrower": state.thrower.value,
        "names": names,
        "labels": point_labels(numbering, state.thrower),
        "scene": shown,
        "board": board_svg(table, shown, numbering, words),
        "words": words,
        "score": [standing[:3] for standing in state.score],
        "account": Teller(timeline).turn(timeline.game.turns[-1]) if timeline.game.turns else "",
        "prompt": _("The game is over.") if state.over else to_throw,
        "over": state.over,
    }


def _state(work: Transcription) -> State:
    if not (state := work.state) or work.game.terms.unknown:
        raise Refusal(_("The game does not replay this far."), "text")
    return state


def _open_turn(work: Transcription, dice: Dice) -> OpenTurn:
    if (state := _state(work)).over:
        raise Refusal(_("The game is over."), "dice")
    return OpenTurn.thrown(state, work.number, dice, work.game.terms)


def _ranked(work: Transcription, turn: OpenTurn) -> dict[str, Choice]:
    """By their spelling, the best first. There is none where the evaluator cannot judge."""
    found = [] if turn.terms.a_ecrire else advise(turn.before, turn.turn.dice, turn.terms)
    return {write_play(choice.play, turn.actor, work.numbering): choice for choice in found}


def thrown(work: Transcription, table: Table, dice: Dice) -> dict[str, Any]:
    """The view, with what the dice score and how they may be played."""
    turn, shown = _open_turn(work, dice), view(work, table)
    state, side, jans, choices = turn.before, turn.actor, turn.jans, turn.choices()
    plays: list[dict[str, Any]] = [{"play": c.value} for c in choices if isinstance(c, Action)]
    if Action.END not in choices:
        on_board = choices_json(state, dice, turn.terms.rules, work.numbering, table)
        plays[:0] = map(dict, on_board["plays"])
    ranked = _ranked(work, turn)
    for play in plays:
        choice = ranked.get(play["play"])
        play |= {"label": in_readers_words(play["play"]), "wins": choice and choice.wins}
        play["chance"] = percent(choice.wins) if choice else ""
    marks, gives = totals(jans)
    arrows = Marks(table, state.board, side).of_jans(jans)
    teller = Teller(Timeline(work.game, work.numbering, table))
    return shown | {
        "prompt": _("%(name)s to play %(dice)s") % {"name": shown["names"][side], "dice": dice},
        "offer": {
            "plays": plays,
            "may_leave": Action.LEAVES in choices,
            "wins": Action.END in choices,
            "account": teller.throw(work.number, side, dice, jans),
            "scene": scene(table, state.position, side, state.score, dice, marks=arrows),
            "marks": marks,
            "gives": gives,
        },
    }


def played(
    work: Transcription, table: Table, dice: Dice, play: str, marks: int | None, beside: str
) -> dict[str, Any]:
    """`marks` is what the thrower counted. `beside` is a play to compare with, or `best`."""
    turn = _open_turn(work, dice)
    ranked, as_recorded = _ranked(work, turn), beside != BEST
    play, beside = (next(iter(ranked), "") if each == BEST else each for each in (play, beside))
    clauses = _miscount(turn, marks)
    if clauses.ecoles and play in (Action.LEAVES, Action.END):
        raise Refusal(_("After a wrong count, the checkers must be played."), "play")
    entered, judged = _entered(work, turn, play + write_clauses(clauses))
    record = texts.with_entries(work.record, work.index, (entered,))
    timeline = Timeline(followed_by(work.game, judged), work.numbering, table)
    answer: dict[str, Any] = _view(texts.write(record), timeline, judged.after, work.number + 1) | {
        "scene": timeline.moment(timeline.last)["scene"],
        "line": turn_text(judged.turn, work.numbering),
        "same": True,
    }
    if ranked:
        (row,) = review_json([review_turn(judged, turn.terms)])["turns"]
        answer |= {"opinion": opinion.of_turn(timeline, judged, row), "row": row}
    compared = [(_("Your play"), judged)]
    if beside:
        _turn, other = _entered(work, turn, beside)
        answer["same"] = other.played == judged.played and other.after.releve == judged.after.releve
        if not answer["same"]:
            compared.append((_("The game") if as_recorded else _("The computer"), other))
    grids = [
        _replies(title, each, work, ranked) | {"next": answer["names"][each.after.thrower]}
        for title, each in compared
    ]
    return answer | {"replies": render_to_string("study/_replies.html", {"grids": grids})}


def _miscount(turn: OpenTurn, marks: int | None) -> Clauses:
    """The clauses for a wrong count, of which the opponent takes the école."""
    right = turn.count_of(turn.actor)
    if marks is None or marks == right.due:
        return NO_CLAUSES
    return with_ecole(NO_CLAUSES, turn.actor, right._replace(marked=marks))


def _entered(work: Transcription, turn: OpenTurn, play: str) -> tuple[Turn, JudgedTurn]:
    """The turn as typed and as judged. A book's play may be a fausse case, or be told in words."""
    typed = f"{work.number}. {turn.actor.title()} {turn.turn.dice}: {' '.join(play.split())}"
    entries = texts.read_entries(work.record, typed)
    if len(entries) == 1 and isinstance(entries[0], Turn):
        with suppress(Halt):
            return entries[0], judge_turn(turn.before, entries[0], turn.terms)
    raise Refusal(_("“%(play)s” cannot be played here.") % {"play": play}, "play")


def reviewed(work: Transcription, rows: list[dict[str, Any]]) -> dict[str, Any]:
    """The summary of a game against the computer, from the `row` that each turn was given."""
    rates = {}
    for side in Side:
        own = [row for row in rows if row["side"] == side]
        losses = [row["loss"] for row in own if not row["forced"]]
        rates[side] = {"error_rate": fmean(losses or [0]), "luck": sum(row["luck"] for row in own)}
    return {"summary": opinion.summary(Timeline(work.game, work.numbering, Table()), rows, rates)}


def _replies(
    title: str, judged: JudgedTurn, work: Transcription, choices: dict[str, Choice]
) -> dict[str, Any]:
    """What each of the 36 throws that follow would score."""
    terms = work.game.terms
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
