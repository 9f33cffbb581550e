"""The home page, which leads with Soumille's game, the position of the day and the books."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from games.board.diagrams import illustration
from games.catalogue import contents
from games.http import caching
from games.labels.glossary import TERMS_BY_ANCHOR
from games.replay.daily import position_of_the_day
from games.search.filters import GameSearch
from games.search.kinds import count_kinds
from games.search.rows import listed


@caching.of_archive
def home(request: HttpRequest) -> HttpResponse:
    records = GameSearch({}, request.user).games()
    games = listed(records.filter(library_key="").values_list("pk", flat=True)[:8])
    played = [game for game in games if game.length and not game.simulated]
    library = contents.library(request.user)
    context = {
        "games": games,
        "library": library,
        "first": library["first"] or max(played, key=lambda game: game.length, default=None),
        "kinds": [each for each in count_kinds(records) if each.total],
        "daily": position_of_the_day(request.user, timezone.localdate()),
    }
    if not context["daily"]:
        context["example"] = illustration(TERMS_BY_ANCHOR["true-hit"])
    return render(request, "home.html", context)
