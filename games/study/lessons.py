"""The pages of the course: its contents, each step, and the first game."""

from typing import Any, NamedTuple

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from engine.laws.board import JAN_DE_RETOUR, THEIR_GRAND_JAN
from engine.laws.position import Position
from engine.laws.side import WHITE
from games.board import diagrams
from games.board.geometry import Table
from games.board.marks import Marks
from games.http import caching
from games.live import seats
from games.replay import posing
from games.study import asking
from games.study.course import CHAPTERS, STEPS, Step, as_html
from games.study.drills import all_drills
from games.study.step_answers import StepForm


class Stop(NamedTuple):
    """A page of the course. `question` is its name in a learner's progress."""

    question: str
    address: str


def route() -> list[Stop]:
    """Return every step in order, and then the first game."""
    steps = [Stop(step.question, step.address) for step in STEPS.values()]
    return [*steps, Stop("step-first-game", reverse("first-game"))]


@caching.of_archive
def contents(request: HttpRequest) -> HttpResponse:
    drills = all_drills(request.user)
    chapters = [
        {"chapter": chapter, "drills": [each for each in drills if each.topic is chapter.topic]}
        for chapter in CHAPTERS
    ]
    return render(request, "study/contents.html", {"chapters": chapters, "route": route()})


@caching.of_archive
def step(request: HttpRequest, name: str) -> HttpResponse:
    """The answer is sent in the address. After a wrong one, the step is asked again."""
    if not (shown := STEPS.get(name)):
        raise Http404
    stops, place = route(), list(STEPS).index(name)
    form = StepForm(shown, request.GET)
    context = asking.context(form, hints=_hints(shown, form), guided=shown.guided) | {
        "title": str(shown),
        "question": shown.question,
        "number": place + 1,
        "count": len(stops),
        "lesson": as_html(shown.lesson),
        "task": as_html(shown.task) or _task(shown, form),
        "moral": as_html(shown.moral),
        "shows_score": shown.asks in ("trous", "decision"),
        "previous": stops[place - 1].address if place else "",
        "next": stops[place + 1].address,
    }
    if context["is_judged"] and shown.asks in ("marks", "score"):
        context["jans"] = posing.jans_told(form.timeline)
    elif context["is_right"] and shown.asks == "trous":
        context["pegging"] = form.timeline.narrator.pegging(form.game.turns[0].marks[0])
    if context["is_right"]:
        context |= _practice(request, shown)
    return render(request, "study/step.html", context)


def _task(shown: Step, form: StepForm) -> str:
    wording = {
        "marks": _("You throw %(dice)s. How many points do you score?"),
        "score": _("You throw %(dice)s. How many points does each player score?"),
        "trous": _("You throw %(dice)s, and keep your jan full. How many trous do you win?"),
        "decision": _("You throw %(dice)s. Is it better to hold or to leave?"),
    }
    return wording[shown.asks] % {"dice": form.game.turns[0].turn.dice}


def _hints(shown: Step, form: StepForm) -> str:
    """Return the SVG that lights the points, or names the tables, of which the step speaks."""
    shapes = Marks(Table(), form.game.start.board, WHITE).of_points(shown.lit)
    names = {THEIR_GRAND_JAN: _("Big table: 2"), JAN_DE_RETOUR: _("Small table: 4")}
    for points, name in names.items() if shown.tables else ():
        x, y, width, height = Table().box(WHITE, points)
        label = '<text class="table-name" x="{}" y="{}">{}</text>'
        shapes += format_html(label, x + width // 2, y + height - 14, name)
    return shapes


def _practice(request: HttpRequest, shown: Step) -> dict[str, Any]:
    """A chapter's last step offers that chapter's drills."""
    ended = [chapter.topic for chapter in CHAPTERS if chapter.steps[-1] is shown]
    drills = all_drills(request.user) if ended else []
    return {"drills": [each for each in drills if each.topic in ended]}


@never_cache
def first_game(request: HttpRequest) -> HttpResponse:
    """The last step is a form that starts a live game against the easiest level."""
    stops = route()
    context = {
        "title": _("Your first game"),
        "question": stops[-1].question,
        "number": len(stops),
        "count": len(stops),
        "previous": stops[-2].address,
        "board": diagrams.of_position(Position(), WHITE),
        "must_sign_in": not request.user.is_authenticated and not settings.VISITORS_MAY_PLAY,
    }
    return seats.give_secret(request, render(request, "study/first_game.html", context))
