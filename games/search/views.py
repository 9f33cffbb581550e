"""The list of games."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.catalogue import contents
from games.http import caching
from games.http.responses import page_of
from games.models import Game
from games.search.chips import filter_context
from games.search.filters import GameSearch


@caching.of_archive
def game_list(request: HttpRequest) -> HttpResponse:
    search = GameSearch(request.GET, request.user)
    games = search.games()
    if request.GET.keys() <= {"page"}:  # The library's exercises are on its shelves.
        shelved = Game.objects.filter(library_key__gt="", kind__in=("exercise", "position"))
        games = games.exclude(pk__in=shelved.values("pk"))
    page = page_of(request, games.values_list("pk", flat=True))
    found = Game.objects.prefetch_related("event", "source").in_bulk(
        shown := list(page.object_list)
    )
    page.object_list = [found[pk] for pk in shown]
    context: dict[str, Any] = {"page": page, "filters": filter_context(search)}
    context["export_query"] = search.query | {"sort": request.GET.get("sort") or "-added"}
    if not request.GET:
        context["library"] = contents.library(request.user)
    return render(request, "archive/games.html", context, status=200 if search.is_valid() else 400)
