"""The drills: the library's exercises, from easy to hard, in the order of the course."""

from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from engine.referee.exercises import questions
from engine.referee.topics import Topic
from games.catalogue import books
from games.http import caching
from games.http.requests import number
from games.models import Game, Verdict, Viewer
from games.replay import exercises
from games.replay.views import main_line
from games.study.course import CHAPTERS


class Drill(NamedTuple):
    """`number` counts from 1 through all the topics."""

    number: int
    topic: Topic
    game_id: int

    @property
    def address(self) -> str:
        return reverse("drills", query={"n": self.number})

    @property
    def question(self) -> str:
        """The name under which a learner's progress is kept."""
        return str(self.game_id)


def all_drills(viewer: Viewer) -> list[Drill]:
    """A throw that several books make from one position comes once."""
    sound = Game.objects.visible_to(viewer).filter(
        kind="exercise", length__gt=0, status=Verdict.VALID
    )
    game_ids = dict(sound.of_library().order_by("-pk").values_list("library_key", "pk"))
    if not game_ids:
        return []
    by_throw: dict[object, tuple[int, int, int]] = {}
    topics = list(Topic)
    for key, record in books.shelved().items():
        if record.difficulty and key in game_ids:
            topic, effort = record.difficulty
            rank = topics.index(topic), effort, game_ids[key]
            by_throw.setdefault((record.position, record.dice), rank)
    return [
        Drill(nth, topics[topic], game_id)
        for nth, (topic, _effort, game_id) in enumerate(sorted(by_throw.values()), 1)
    ]


@caching.of_archive
def drill(request: HttpRequest) -> HttpResponse:
    """Without `n` this is the first drill. The course's links lead to the first unsolved one."""
    drills = all_drills(request.user)
    if not drills:
        return render(request, "study/no_drills.html")
    nth = number(request.GET, "n", 1)
    if not 1 <= nth <= len(drills):
        raise Http404
    shown = drills[nth - 1]
    game = Game.objects.select_related("source").get(pk=shown.game_id)
    revision = game.current_revision()
    timeline = main_line(request, game, revision, reveal=True)
    if not questions(timeline.game):
        raise Http404
    return exercises.page(request, game, revision, timeline, _series(shown, drills))


def _series(shown: Drill, drills: list[Drill]) -> exercises.Series:
    """After a topic's last drill comes the course, where the next topic is taught."""
    same_topic = [each for each in drills if each.topic is shown.topic]
    place = same_topic.index(shown)
    chapter = next(chapter for chapter in CHAPTERS if chapter.topic is shown.topic)
    course = f"{reverse('learn')}#{shown.topic}"
    return exercises.Series(
        title=str(chapter),
        address=course,
        chapter=_("Drill %(number)d of %(count)d")
        % {"number": place + 1, "count": len(same_topic)},
        previous=same_topic[place - 1].address if place else "",
        next=course if shown == same_topic[-1] else same_topic[place + 1].address,
        drills=same_topic,
    )
