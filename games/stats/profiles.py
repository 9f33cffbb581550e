"""The pages of a player and of an event: their results, above their games."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from games.catalogue import players
from games.http import caching, costly
from games.models import Event, Player
from games.search.entries import entry_page
from games.stats import rankings
from games.stats.comparison import Comparison
from games.stats.rating_chart import rating_chart
from games.stats.ratings import Ratings
from games.stats.sections import sections
from games.stats.selection import Selection
from games.stats.standings_pages import tables_context
from games.stats.tables import Cell, list_url

_MOST_DAYS_LISTED = 30
_MOST_NOTICED = 5


@caching.with_extras
@costly.guarded
def event(request: HttpRequest, pk: int) -> HttpResponse:
    def figures(shown: Event) -> str:
        selection = Selection({"event_id": str(shown.pk)}, request.user)
        context = tables_context(request, selection, paged=False)
        return render_to_string("stats/_event.html", context, request)

    return entry_page(request, "events", pk, figures)


@caching.with_extras
@costly.guarded
def player(request: HttpRequest, pk: int) -> HttpResponse:
    def figures(shown: Player) -> str:
        alone = Comparison({"player_id": str(shown.pk)}, request.user)
        own, reviewed = alone.first, sections(("errors", "fortune", "mistakes"), alone)
        against_himself = own.against_himself.order_by("pk").values_list("pk", flat=True)
        context = {
            "player": shown,
            "names": players.names(request.user),
            "totals": {
                key: Cell(own[key], list_url(key, own)) for key in ("results", "wins", "losses")
            },
            "undecided": own["results"] - own["wins"] - own["losses"],
            "against_himself": against_himself.count(),
            "first_against_himself": against_himself[:_MOST_NOTICED],
            **_rating_context(shown),
            "rivals": rankings.head_to_head(own),
            "sections": [section for section in reviewed if section.answers],
        }
        return render_to_string("stats/_player.html", context, request)

    return entry_page(request, "players", pk, figures)


def _rating_context(player: Player) -> dict[str, Any]:
    if not (history := Ratings().history(player.main_id)):
        return {}
    rating = history[-1]
    return {
        "rating": rating,
        "lowest": rating.value - rating.margin,
        "highest": rating.value + rating.margin,
        "chart": rating_chart(history),
        "latest_days": history[::-1][:_MOST_DAYS_LISTED],
    }
