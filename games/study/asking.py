"""What study/question.html shows of a question that is asked until it is rightly answered."""

from typing import Any

from engine.referee.turn import JudgedTurn
from games.board.drawing import board_svg
from games.board.marks import Marks
from games.board.scenes import scene
from games.labels.turns import in_readers_words
from games.replay import posing
from games.replay.answers import AnswerForm
from games.replay.timeline import Timeline


def context(form: AnswerForm, *, hints: str = "", guided: bool = True) -> dict[str, Any]:
    """Judge the form's answer, if it has one. `hints` is SVG to draw until the answer is right.

    `misses` has the reasons why the answer is wrong, or why it could not be judged.
    """
    timeline, start = form.timeline, form.game.start
    result = form.result() if form.is_valid() else None
    errors = [str(error) for field in form.errors.values() for error in field]
    is_right = result is not None and not result.misses

    marks = "" if is_right else hints
    if result and "marks" in form.fields:
        marks = Marks(timeline.table, start.board, start.thrower).of_jans(form.game.turns[0].jans)
    shown = posing.opening_scene(timeline, form.asked, marks)
    found = {
        "form": form,
        "is_judged": result is not None,
        "is_right": is_right,
        "misses": result.misses if result else errors,
        "tried": in_readers_words(form.data.get("play", "")[:40]),
        "plates": posing.plates(timeline),
        "board": posing.board(timeline, shown),
    }
    if "play" in form.fields and not is_right:
        found["board_input"] = posing.board_input(timeline, shown, guided=guided)
    elif result and result.line:
        found["board"] = _board_after(timeline, result.line)
    return found


def _board_after(timeline: Timeline, judged: JudgedTurn) -> str:
    side, play, before = judged.turn.side, judged.turn.play, judged.before
    moves = play if isinstance(play, tuple) else ()
    arrows = Marks(timeline.table, before.board, side).of_moves(moves)
    position, dice = judged.position_played, judged.turn.dice
    shown = scene(timeline.table, position, side, before.score, dice, marks=arrows)
    words = timeline.narrator.position(position, side)
    return board_svg(timeline.table, shown, timeline.numbering, words)
