"""The home page, which leads with Soumille's game and the books."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.board.diagrams import illustration
from games.catalogue import contents
from games.http import caching
from games.labels.glossary import TERMS
from games.search.filters import GameSearch
from games.search.kinds import count_kinds


@caching.of_archive
def home(request: HttpRequest) -> HttpResponse:
    records = GameSearch({}, request.user).games()
    games = records.filter(library_key="").prefetch_related("event", "source", "description")[:8]
    played = [game for game in games if game.length and not game.simulated]
    library = contents.library(request.user)
    context = {
        "games": games,
        "library": library,
        "first": library["first"] or max(played, key=lambda game: game.length, default=None),
        "kinds": [each for each in count_kinds(records) if each.total],
        "example": illustration(next(term for term in TERMS if term.anchor == "true-hit")),
    }
    return render(request, "home.html", context)
