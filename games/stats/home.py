"""The home page, which leads with Soumille's game and the books."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.board.diagrams import illustration
from games.catalogue import contents
from games.http import caching
from games.labels.glossary import TERMS
from games.search.filters import GameSearch
from games.stats.selection import Selection


@caching.of_archive
def home(request: HttpRequest) -> HttpResponse:
    games = GameSearch({}, request.user).games().filter(library_key="")
    games = games.prefetch_related("event", "source")[:8]
    played = [game for game in games if game.length and not game.simulated]
    library = contents.library(request.user)
    counted = Selection({}, request.user)
    context = {
        "games": games,
        "library": library,
        "first": library["first"] or max(played, key=lambda game: game.length, default=None),
        "totals": {name: counted[name] for name in ("games", "throws", "points")},
        "example": illustration(next(term for term in TERMS if term.anchor == "true-hit")),
    }
    return render(request, "home.html", context)
