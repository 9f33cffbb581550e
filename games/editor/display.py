"""What the editor shows of a transcription: the board, the findings and the legal plays."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from engine.findings import NOTICE, LawError
from engine.laws.board import OFF, POINTS, TALON
from engine.laws.dice import Dice
from engine.laws.position import Position
from engine.laws.side import Side
from engine.live.plays import spellings
from engine.notation.record import Action
from engine.notation.writer import write_play
from engine.referee.ecoles import likely_ecoles, with_ecole
from engine.referee.game import Replay, all_variations, replay
from engine.referee.turn import JudgedTurn
from games.board.drawing import board_svg
from games.board.geometry import Table
from games.board.marks import Marks
from games.board.scenes import scene
from games.editor import marks, texts
from games.editor.annotations import as_fields, comment_field
from games.editor.transcription import Transcription
from games.labels.turns import turn_text
from games.replay.telling import Teller
from games.replay.timeline import Timeline


def display(work: Transcription, table: Table = Table()) -> dict[str, Any]:
    game, subject, timeline = work.game, work.subject, Timeline(work.game, work.numbering, table)
    state = work.state or game.end
    position, score = state.position, state.score
    shown = scene(table, position, state.thrower, score)
    judged = game.turns[work.latest] if 0 <= work.latest < len(game.turns) else None
    if judged and not work.appending:
        moves = judged.turn.play if isinstance(judged.turn.play, tuple) else ()
        position, score = judged.position_played, judged.after.score
        arrows = Marks(table, state.board, state.thrower).of_moves(moves)
        shown = scene(table, position, state.thrower, score, judged.turn.dice, moves, arrows)
    words = timeline.narrator.position(position, work.thrower)
    facts = {"number": work.number, "name": timeline.narrator.names[work.thrower]}
    teller = Teller(timeline)
    over = work.appending and state.over
    return {
        "text": work.text,
        "lines": work.lines,
        "index": work.index,
        "numbers": list(map(texts.number_of, work.record.entries)),
        "stop": _stop(work, timeline),
        "ecoles": _ecoles(judged, timeline.narrator.names) if judged else [],
        "prompt": _("The game is over.")
        if over
        else _("Turn %(number)d: %(name)s to throw") % facts,
        "thrower": work.thrower.value,
        "names": timeline.narrator.names,
        "status": game.status.value,
        "numbering": work.numbering.name,
        "labels": {p: work.numbering.label(p, work.thrower) for p in (*POINTS, OFF)},
        "tags": {tag.name: tag.value for tag in work.record.tags},
        "findings": [teller.finding(f) for f in game.findings + game.notices]
        + [
            teller.finding(f) | {"code": NOTICE}
            for each in all_variations(game)
            for f in each.findings + each.notices
        ],
        "scene": shown,
        "start": scene(table, _set_up_so_far(work)),
        "board": board_svg(table, shown, work.numbering, words),
        "words": words,
        "score": [standing[:3] for standing in score],
        "account": teller.turn(judged) + _numbering_note(work, judged, timeline) if judged else "",
        "variations": [
            " ".join(turn_text(turn, work.numbering) for turn in variation.turns)
            for variation in (subject.variations if subject else ())
        ],
        "subject": subject
        and {"number": subject.number, "comment": comment_field(subject)}
        | as_fields(subject.clauses),
    }


def _numbering_note(work: Transcription, judged: JudgedTurn, timeline: Timeline) -> str:
    """Return a warning, in HTML, if the board no longer has the numbers of the turn just told."""
    last, label = judged.turn.side, work.numbering.label
    each_counts_alone = label(TALON, last) == label(TALON, last.other)
    if work.thrower is last or not each_counts_alone:
        return ""
    names = timeline.narrator.names
    context = {"last": names[last], "next": names[work.thrower]}
    return render_to_string("editor/_numbering.html", context)


def _stop(work: Transcription, timeline: Timeline) -> dict[str, Any] | None:
    """Return where and why the replay stops short. A wrong tag has no turn's `index`."""
    if not (fault := timeline.fault):
        return None
    facts = {"number": fault.turn, "line": fault.line}
    place = (
        _("The game cannot be replayed from turn %(number)d.")
        if fault.turn
        else _("The game cannot be replayed from line %(line)d.")
    )
    return {
        "index": None if fault.code == "bad-tag" else len(work.game.turns),
        "message": f"{place % facts}\n{Teller(timeline).finding(fault)['message']}",
    }


def _ecoles(judged: JudgedTurn, names: Mapping[Side, str]) -> list[dict[str, Any]]:
    """Return the likely écoles of a turn, each in words and as the fields that record it."""
    sentence = _(
        "%(name)s marked %(marked)d instead of %(due)d, and %(other)s took %(points)d points"
    )
    turn, choices = judged.turn, []
    for ecole in likely_ecoles(judged):
        facts = ecole._asdict() | {"points": ecole.points}
        facts |= {"name": names[ecole.side], "other": names[ecole.side.other]}
        clauses = with_ecole(turn.clauses, turn.side, ecole)
        choices.append({"label": sentence % facts, "fields": as_fields(clauses)})
    return choices


def upset_marks(work: Transcription, before: Replay) -> dict[str, Any]:
    """Return the marks that were right in the game `before`, and how they would be rewritten.

    The change is `settled` once it has left no wrong mark, and hides none behind a new fault.
    """
    game, rewrites = work.game, marks.upset(before, work.game)
    reach = len(game.turns)
    warning = ""
    if rewrites and (stop := len(replay(marks.rewritten(work.record, rewrites)).turns)) < reach:
        warning = _("With these points, turn %(number)d would be against the rules.") % {
            "number": game.turns[stop].turn.number
        }

    written = partial(turn_text, numbering=work.numbering)

    return {
        "rewrites": [{"old": written(each.old), "new": written(each.new)} for each in rewrites],
        "warning": warning,
        "settled": not rewrites and reach >= min(len(before.turns), len(work.lines)),
    }


def display_along(work: Transcription, line: Transcription) -> dict[str, Any]:
    """The text and its findings, with the board at the end of one of its variations."""
    shown = display(line)
    board = ("prompt", "thrower", "labels", "scene", "board", "words", "score", "account")
    return display(work) | {name: shown[name] for name in board}


def _set_up_so_far(work: Transcription) -> Position:
    """The Position tag, even while it is impossible, as with one checker on a coin."""
    try:
        return Position.parse_unchecked(work.record.tag("Position"))
    except LawError:
        return Position()


def offer(work: Transcription, dice: Dice, table: Table = Table()) -> dict[str, Any]:
    """What a throw scores here, whether there is a choice to leave, and the legal plays."""
    if not (state := work.state) or not (thrown := work.attempt(dice, Action.END)):
        return {"plays": [], "may_leave": False, "wins": False, "account": "", "scene": None}
    side, drawing = state.thrower, Marks(table, state.board, state.thrower)
    timeline = Timeline(work.game, work.numbering, table)
    plays = spellings(state.board, dice, work.game.terms.rules)
    left = work.attempt(dice, Action.LEAVES)
    wins = bool(left and left.after.over and not work.game.terms.a_ecrire)
    return {
        "plays": [
            {
                "play": write_play(moves, side, work.numbering),
                "spellings": sorted({write_play(each, side, work.numbering) for each in orders}),
                "marks": drawing.of_moves(moves),
            }
            for moves, orders in plays.items()
        ],
        "may_leave": bool(left) and not wins,
        "wins": wins,
        "account": Teller(timeline).throw(work.number, side, dice, thrown.jans),
        "scene": scene(
            table, state.position, side, state.score, dice, marks=drawing.of_jans(thrown.jans)
        ),
    }
