"""What the editor shows of a desk: the board, the findings, and the plays to choose from."""

from collections import defaultdict
from itertools import permutations
from typing import Any

from django.utils.translation import gettext as _

from engine.findings import LawError
from engine.laws.board import OFF, POINTS, Checkers
from engine.laws.dice import Dice
from engine.laws.plays import Plays, distinct, legal_plays
from engine.laws.position import Position
from engine.laws.side import Side
from engine.notation.numbering import Numbering
from engine.notation.record import Action
from engine.notation.writer import write_play
from engine.reports import finding_json
from games.editor.annotations import as_fields
from games.editor.desk import Desk
from games.replay.board import board_svg
from games.replay.geometry import Table
from games.replay.marks import Marks
from games.replay.scenes import scene
from games.replay.story import Story

_TABLE = Table()


def describe_desk(desk: Desk) -> dict[str, Any]:
    game, subject, story = desk.game, desk.subject, Story(desk.game, desk.numbering, _TABLE)
    state = desk.state or game.end
    position, score = state.position, state.score
    shown = scene(_TABLE, position, state.thrower, score)
    judged = game.turns[desk.latest] if 0 <= desk.latest < len(game.turns) else None
    if judged and not desk.appending:
        moves = judged.turn.play if isinstance(judged.turn.play, tuple) else ()
        position, score = judged.position_played, judged.after.score
        arrows = Marks(_TABLE, state.board, state.thrower).of_moves(moves)
        shown = scene(_TABLE, position, state.thrower, score, judged.turn.dice, moves, arrows)
    words = story.narrator.position(position, desk.thrower)
    facts = {"number": desk.number, "name": story.narrator.names[desk.thrower]}
    over = desk.appending and state.over
    return {
        "text": desk.text,
        "lines": desk.lines,
        "index": desk.index,
        "prompt": _("The game is over.")
        if over
        else _("Turn %(number)d: %(name)s to throw") % facts,
        "thrower": desk.thrower.value,
        "names": story.narrator.names,
        "status": game.status.value,
        "numbering": desk.numbering.name,
        "labels": {p: desk.numbering.label(p, desk.thrower) for p in (*POINTS, OFF)},
        "tags": {tag.name: tag.value for tag in desk.record.tags},
        "findings": [finding_json(f, desk.numbering, _) for f in game.findings + game.notices],
        "scene": shown,
        "start": scene(_TABLE, _set_up_so_far(desk)),
        "board": board_svg(_TABLE, shown, desk.numbering, words),
        "words": words,
        "score": [standing[:3] for standing in score],
        "account": story.account(judged) if judged else "",
        "subject": subject
        and {"number": subject.number, "comment": " ".join(desk.own_comments(subject.line))}
        | as_fields(subject.clauses),
    }


def _set_up_so_far(desk: Desk) -> Position:
    """The Position tag, even while it is impossible, as with one checker on a coin."""
    try:
        return Position.parse_unchecked(desk.record.tag("Position"))
    except LawError:
        return Position()


def offer(desk: Desk, dice: Dice) -> dict[str, Any]:
    """What a throw scores here, whether there is a choice to leave, and the legal plays."""
    if not (state := desk.state) or not (thrown := desk.attempt(dice, Action.END)):
        return {"plays": [], "may_leave": False, "wins": False, "account": "", "scene": None}
    side, drawing = state.thrower, Marks(_TABLE, state.board, state.thrower)
    story = Story(desk.game, desk.numbering, _TABLE)
    legal = legal_plays(state.board, dice, desk.game.terms.rules)
    spellings = _spellings(legal, dice, side, desk.numbering)
    left = desk.attempt(dice, Action.LEAVES)
    wins = bool(left and left.after.over and not desk.game.terms.a_ecrire)
    return {
        "plays": [
            {
                "play": write_play(play.moves, side, desk.numbering),
                "spellings": sorted(spellings[play.after]),
                "marks": drawing.of_moves(play.moves),
            }
            for play in distinct(legal)
        ],
        "may_leave": bool(left) and not wins,
        "wins": wins,
        "account": story.heading(desk.number, side, dice) + story.jans(thrown.jans, side),
        "scene": scene(
            _TABLE, state.position, side, state.score, dice, marks=drawing.of_jans(thrown.jans)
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
