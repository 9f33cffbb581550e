"""A user's own mistakes, asked again as drills."""

from collections.abc import Sequence
from typing import NamedTuple

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from engine.laws.side import BLACK
from engine.notation.numbering import OWN
from engine.notation.record import NO_CLAUSES, Action
from engine.notation.writer import write_play
from engine.referee import exercises
from engine.referee.exercises import Question
from engine.referee.game import replay
from engine.referee.turn import judge_turn
from games.board.geometry import Table
from games.http.requests import signed_in
from games.labels.opinions import GRADES
from games.labels.turns import in_readers_words, turn_labels
from games.models import Review
from games.replay import posing
from games.replay.timeline import Timeline
from games.study import asking, weighing
from games.study.own_games import OwnGame, own_games

# Mistakes are taken from so many of the latest reviewed games, and so many from each.
GAMES_DRILLED, MISTAKES_A_GAME = 10, 5


class Mistake(NamedTuple):
    """`nth` is the turn's place in the game, from 0, and `number` the one that it bears."""

    own: OwnGame
    nth: int
    number: int
    grade: str
    loss: float

    @property
    def address(self) -> str:
        return reverse("mistake", args=[self.own.game.pk, self.nth])

    @property
    def question(self) -> str:
        """The name under which a learner's progress is kept."""
        return f"mistake-{self.own.game.pk}-{self.nth}"

    @property
    def title(self) -> str:
        return str(GRADES[self.grade])


def costliest(games: Sequence[OwnGame]) -> list[Mistake]:
    """Return the worst choices of each game. The review has confirmed each at depth 2."""
    reviewed = [own for own in games if own.summary][:GAMES_DRILLED]
    reviews = Review.objects.in_bulk([own.game.pk for own in reviewed])
    found = []
    for own in reviewed:
        rows = reviews[own.game.pk].turns if own.game.pk in reviews else []
        confirmed = [
            Mistake(own, index, row["number"], row["grade"], row["loss"])
            for index, row in enumerate(rows)
            if row["side"] == own.side and row["grade"] and row["depth"] == 2
        ]
        found += sorted(confirmed, key=lambda mistake: -mistake.loss)[:MISTAKES_A_GAME]
    return found


@login_required
def drill(request: HttpRequest, pk: int, index: int) -> HttpResponse:
    mistakes = costliest(own_games(signed_in(request)))
    places = {(each.own.game.pk, each.nth): place for place, each in enumerate(mistakes)}
    if (place := places.get((pk, index))) is None:
        raise Http404
    mistake, game = mistakes[place], mistakes[place].own.game
    whole = replay(game.current_revision().record())
    if index >= len(whole.turns):  # The game was edited, and its new review has not come yet.
        raise Http404
    played = whole.turns[index]
    unplayed = played.turn._replace(play=Action.END, clauses=NO_CLAUSES, comments=(), variations=())
    thrown = judge_turn(played.before, unplayed, whole.terms)
    posed = exercises.posed(whole.record, whole.terms, thrown)
    timeline = Timeline(posed, OWN, Table(mistake.own.side is BLACK))
    form = weighing.ChoiceForm(timeline, request.GET, (Question.PLAY,))

    addresses = [*(each.address for each in mistakes), reverse("learner")]
    context = asking.context(form) | {
        "title": _("Turn %(number)d of %(game)s") % {"number": mistake.number, "game": game},
        "question": mistake.question,
        "number": place + 1,
        "count": len(mistakes),
        "task": _("You throw %(dice)s. Find a better choice than yours.") % {"dice": unplayed.dice},
        "played": in_readers_words(write_play(played.turn.play, played.turn.side, OWN)),
        "mistake": mistake,
        "stakes": posing.stakes(timeline) if exercises.may_leave(posed) else "",
        "replay": reverse("game", args=[pk], query={"turn": turn_labels(whole)[index]}),
        "shows_score": True,
        "previous": addresses[place - 1] if place else "",
        "next": addresses[place + 1],
    }
    if context["is_right"]:
        context["criticism"] = weighing.criticism(timeline, played)
    return render(request, "study/mistake.html", context)
