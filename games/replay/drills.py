"""The drills: the library's throws to count, one after another."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.catalogue import books
from games.http import caching
from games.http.requests import number
from games.models import Game, Verdict
from games.replay import exercises
from games.replay.views import main_line


@caching.of_archive
def drills(request: HttpRequest) -> HttpResponse:
    """`n` counts from 1. After the last drill comes the first again."""
    sound = Game.objects.visible_to(request.user).filter(
        kind="exercise", length__gt=0, status__in=(Verdict.VALID, Verdict.IRREGULAR)
    )
    keys = books.drills(set(sound.exclude(library_key="").values_list("library_key", flat=True)))
    if not keys:
        return render(request, "replay/no_drills.html")
    index = (number(request.GET, "n", 1) - 1) % len(keys)
    game = sound.select_related("source").filter(library_key=keys[index]).earliest("pk")
    revision = game.current_revision()
    timeline = main_line(request, game, revision, reveal=True)
    series = exercises.Series(
        title=_("Drills"),
        address="",
        chapter=_("Throw %(number)d of %(count)d") % {"number": index + 1, "count": len(keys)},
        previous=_address(index) if index else "",
        next=_address((index + 1) % len(keys) + 1),
    )
    return exercises.page(request, game, revision, timeline, series)


def _address(nth: int) -> str:
    return reverse("drills", query={"n": nth})
