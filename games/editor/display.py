"""What the editor shows of a transcription: the board, the findings and the legal plays."""

from collections import defaultdict
from itertools import permutations
from typing import Any

from django.utils.translation import gettext as _

from engine.findings import NOTICE, LawError
from engine.laws.board import OFF, POINTS, Checkers
from engine.laws.dice import Dice
from engine.laws.plays import Plays, distinct, legal_plays
from engine.laws.position import Position
from engine.laws.side import Side
from engine.notation.numbering import Numbering
from engine.notation.record import Action
from engine.notation.writer import write_play
from engine.referee.game import all_variations
from engine.reports import finding_json
from games.board.drawing import board_svg
from games.board.geometry import Table
from games.board.marks import Marks
from games.board.scenes import scene
from games.editor.annotations import as_fields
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
    over = work.appending and state.over
    return {
        "text": work.text,
        "lines": work.lines,
        "index": work.index,
        "prompt": _("The game is over.")
        if over
        else _("Turn %(number)d: %(name)s to throw") % facts,
        "thrower": work.thrower.value,
        "names": timeline.narrator.names,
        "status": game.status.value,
        "numbering": work.numbering.name,
        "labels": {p: work.numbering.label(p, work.thrower) for p in (*POINTS, OFF)},
        "tags": {tag.name: tag.value for tag in work.record.tags},
        "findings": [finding_json(f, work.numbering, _) for f in game.findings + game.notices]
        + [
            finding_json(f, work.numbering, _) | {"code": NOTICE}
            for each in all_variations(game)
            for f in each.findings + each.notices
        ],
        "scene": shown,
        "start": scene(table, _set_up_so_far(work)),
        "board": board_svg(table, shown, work.numbering, words),
        "words": words,
        "score": [standing[:3] for standing in score],
        "account": Teller(timeline).turn(judged) if judged else "",
        "variations": [
            " ".join(turn_text(turn, work.numbering) for turn in variation.turns)
            for variation in (subject.variations if subject else ())
        ],
        "subject": subject
        and {"number": subject.number, "comment": " ".join(work.own_comments(subject.line))}
        | as_fields(subject.clauses),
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
    legal = legal_plays(state.board, dice, work.game.terms.rules)
    spellings = _spellings(legal, dice, side, work.numbering)
    left = work.attempt(dice, Action.LEAVES)
    wins = bool(left and left.after.over and not work.game.terms.a_ecrire)
    return {
        "plays": [
            {
                "play": write_play(play.moves, side, work.numbering),
                "spellings": sorted(spellings[play.after]),
                "marks": drawing.of_moves(play.moves),
            }
            for play in distinct(legal)
        ],
        "may_leave": bool(left) and not wins,
        "wins": wins,
        "account": Teller(timeline).throw(work.number, side, dice, thrown.jans),
        "scene": scene(
            table, state.position, side, state.score, dice, marks=drawing.of_jans(thrown.jans)
        ),
    }


def _spellings(
    legal: Plays, dice: Dice, side: Side, numbering: Numbering
) -> dict[Checkers, set[str]]:
    """For each resulting position, every order in which a hand could reach it."""
    spellings: dict[Checkers, set[str]] = defaultdict(set)
    for play in legal:
        orders = list(permutations(play.moves))
        if len(play.moves) == 1 and (move := play.moves[0]).end - move.start == sum(dice):
            rests = (move.start + die for die in dice)
            orders += [(move._replace(end=rest), move._replace(start=rest)) for rest in rests]
        spellings[play.after].update(write_play(order, side, numbering) for order in orders)
    return spellings
