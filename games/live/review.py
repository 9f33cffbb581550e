"""The evaluator beside a live game: a hint against the computer, and a review once it is over."""

from typing import Any, TypedDict

from django.utils.translation import gettext as _

from engine.evaluation.advice import best_choice
from engine.evaluation.review import review_json, review_turn
from engine.laws.side import Side
from engine.live.game import Game
from engine.notation.record import Action
from games.board.marks import Marks
from games.derived.reviews import MOST_TURNS
from games.errors import Forbidden, Refusal
from games.live.screen import Picture, Screen
from games.models import LiveGame
from games.replay import opinion


class Hint(TypedDict):
    sentence: str
    marks: str


class Summary(TypedDict):
    """`grades` has each turn's sign, such as `?!`, or an empty text."""

    html: str
    grades: list[str]


def hint(screen: Screen) -> Hint:
    if not screen.live.computer:
        raise Forbidden(_("No advice is given during a game between people."))
    if not screen.turn or not screen.choices:
        raise Refusal(_("There is no play to choose now."))
    before = screen.turn.before
    best = best_choice(before, screen.turn.turn.dice, screen.game.terms).play
    # A wrong mark may have changed what he can do.
    if best not in screen.choices:
        raise Refusal(_("There is no hint, since your mark has changed what you may play."))
    if best is Action.LEAVES:
        return {"sentence": _("The computer would leave."), "marks": ""}
    moves = best if isinstance(best, tuple) else ()
    return {
        "sentence": _("The computer would play %(play)s.")
        % {"play": screen.written(best, before.thrower)},
        "marks": Marks(screen.table, before.board, before.thrower).of_moves(moves, "better"),
    }


def is_possible(game: Game) -> bool:
    return not game.turn and not game.marques and 0 < len(game.past) <= MOST_TURNS


def summary(screen: Screen) -> Summary:
    """The review is made when it is first asked for, and then kept with the game."""
    live, game = screen.live, screen.game
    if not is_possible(game):
        raise Refusal(_("This game cannot be reviewed now."))
    turns = [past.judged(game.terms) for past in game.past]
    if not live.review:
        live.review = review_json([review_turn(judged, game.terms) for judged in turns])
        LiveGame.objects.filter(pk=live.pk).update(review=live.review)
    rows: list[dict[str, Any]] = live.review["turns"]
    rates = {side: live.review[side] for side in Side}
    return {
        "html": opinion.summary(screen.timeline_of(*turns), rows, rates),
        "grades": [row["grade"] for row in rows],
    }


def past_turn(screen: Screen, index: int) -> Picture:
    """A turn as it was played, with the evaluator's opinion once the game has been reviewed."""
    picture = screen.past(index)
    if screen.live.review:
        judged = screen.judged(index)
        row = screen.live.review["turns"][index]
        timeline = screen.timeline_of(judged)
        told = opinion.of_turn(timeline, judged, row)
        picture["account"] += told["html"]
        if told["marks"]:  # Show both plays on the position where the choice was made.
            throw, play = timeline.moment(1), timeline.moment(2)
            picture["scene"], picture["words"] = throw["scene"], throw["words"]
            picture["scene"]["marks"] = play["scene"]["marks"] + told["marks"]
    return picture
