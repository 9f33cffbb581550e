"""The pages of a player and of an event: their results, above their games."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from games.catalogue import players
from games.catalogue.standings import standings
from games.http import caching, costly
from games.models import Event, Player
from games.search.entries import entry_page
from games.stats import rankings
from games.stats.comparison import Comparison
from games.stats.sections import sections
from games.stats.tables import Cell, list_url

_LARGEST_CROSS_TABLE = 40


@caching.of_archive
@costly.guarded
def event(request: HttpRequest, pk: int) -> HttpResponse:
    def figures(shown: Event) -> str:
        lines = standings(shown.pk, request.user)
        crossed = lines[:_LARGEST_CROSS_TABLE]
        cross = [
            (line, [(o is line, line.against.get(o.player, ())) for o in crossed])
            for line in crossed
        ]
        return render_to_string("stats/_standings.html", {"lines": lines, "cross": cross})

    return entry_page(request, "events", pk, figures)


@caching.with_extras
@costly.guarded
def player(request: HttpRequest, pk: int) -> HttpResponse:
    def figures(shown: Player) -> str:
        alone = Comparison({"player_id": str(shown.pk)}, request.user)
        own, reviewed = alone.first, sections(("errors", "fortune", "mistakes"), alone)
        context = {
            "player": shown,
            "names": players.names(request.user),
            "totals": {
                key: Cell(own[key], list_url(key, own)) for key in ("results", "wins", "losses")
            },
            "rivals": rankings.head_to_head(own),
            "sections": [section for section in reviewed if section.answers],
        }
        return render_to_string("stats/_player.html", context, request)

    return entry_page(request, "players", pk, figures)
