"""The first turn of a timeline, shown as a question: its words, its board, and what it scores."""

from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from engine.notation.record import Action
from engine.referee import edition
from engine.referee.exercises import Question
from games.board.choices import choices_json
from games.board.drawing import board_svg
from games.board.scenes import Scene, scene
from games.board.sums import points_text
from games.labels.glossary import glossary_term
from games.labels.titles import JAN_TITLES
from games.replay.timeline import Timeline


def question(timeline: Timeline, asked: tuple[Question, ...]) -> str:
    game = timeline.game
    name = timeline.narrator.names[game.start.thrower]
    if Question.CHANCES in asked:
        return _("%(name)s is about to throw. Count the chances, out of 36 throws.") % {
            "name": name
        }
    sentences = [_("%(name)s throws %(dice)s.") % {"name": name, "dice": game.turns[0].turn.dice}]
    wording = {
        Question.SCORE: _("What does the throw score?"),
        Question.PLAY: _("What is the best play?"),
        Question.LEGAL: _("Find a play that the rules allow."),
        Question.DECISION: _("Is it better to hold or to leave?"),
    }
    return " ".join([*sentences, *(wording[question] for question in asked)])


def opening_scene(timeline: Timeline, asked: tuple[Question, ...], marks: str = "") -> Scene:
    """Return the position before the turn, with its dice unless they are still to be thrown."""
    game, start = timeline.game, timeline.game.start
    return scene(
        timeline.table,
        start.position,
        start.thrower,
        start.score,
        None if Question.CHANCES in asked else game.turns[0].turn.dice,
        marks=marks,
        added=edition.added_checkers(game.record),
    )


def board(timeline: Timeline, shown: Scene) -> SafeString:
    start, unknown = timeline.game.start, timeline.game.terms.unknown
    words = timeline.narrator.position(start.position, start.thrower)
    return board_svg(timeline.table, shown, timeline.numbering, words, unknown=unknown)


def plates(timeline: Timeline) -> list[dict[str, Any]]:
    """Each side's name and score, the far side first."""
    score = timeline.game.start.score
    sides = [
        {"side": side.value, "name": name, "score": score.of(side)[:3]}
        for side, name in timeline.narrator.names.items()
    ]
    return sides if timeline.table.turned else sides[::-1]


def board_input(timeline: Timeline, shown: Scene, *, guided: bool) -> dict[str, Any]:
    """What the script needs to take a play. A `guided` board accepts only legal moves."""
    game = timeline.game
    dice = game.turns[0].turn.dice
    choices = choices_json(game.start, dice, game.terms.rules, timeline.numbering, timeline.table)
    plays = choices["plays"] if guided else []
    return {"scene": shown, "labels": choices["labels"], "plays": plays, "free": not guided}


def jans_told(timeline: Timeline) -> list[dict[str, Any]]:
    """Return a title, an entry of the glossary and a sentence for each jan of the throw."""
    first = timeline.game.turns[0]
    return [
        {
            "title": JAN_TITLES[jan.kind],
            "term": glossary_term(jan.kind),
            "pays_thrower": jan.pays_thrower,
            "sentence": timeline.narrator.jan(
                jan,
                first.turn.side,
                first.jans,
                void=jan in first.void,
                leaves=first.turn.play is Action.LEAVES,
            ),
        }
        for jan in first.jans
    ]


def stakes(timeline: Timeline) -> str:
    """Say how the throw makes a trou, and what leaving would cost. It must make one."""
    mark = timeline.game.turns[0].marks[0]
    sentences = [timeline.narrator.pegging(mark)]
    if surplus := mark.score.of(mark.side).points:
        facts = {"surplus": points_text(surplus)}
        sentences.append(_("Leaving gives up the %(surplus)s beyond that.") % facts)
    return " ".join(sentences)
