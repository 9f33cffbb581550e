"""The list of games."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.http.responses import page_of
from games.models import Game
from games.search.chips import filter_context
from games.search.filters import GameSearch


def game_list(request: HttpRequest) -> HttpResponse:
    search = GameSearch(request.GET, request.user)
    games = search.games()
    # Looking for words reads every description, so it is done once for the count and the page.
    ids = games.values_list("pk", flat=True)
    page = page_of(request, list(ids) if {"q", "comment"} & search.asked.keys() else ids)
    found = Game.objects.prefetch_related("event", "source").in_bulk(
        shown := list(page.object_list)
    )
    page.object_list = [found[pk] for pk in shown]
    context = {"page": page, "filters": filter_context(search)}
    return render(request, "archive/games.html", context, status=200 if search.is_valid() else 400)
