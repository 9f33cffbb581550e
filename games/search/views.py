"""The list of games."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.http import caching
from games.http.responses import PAGE_SIZE
from games.labels.titles import KIND_TITLES
from games.models import Game
from games.search.chips import filter_context
from games.search.filters import GameSearch
from games.search.kinds import USUAL_KINDS, count_kinds


@caching.of_archive
def game_list(request: HttpRequest) -> HttpResponse:
    """List the kinds that are asked for. Its search, export and statistics take the same kinds."""
    search = GameSearch(request.GET, request.user)
    filters = {name: value for name, value in search.query.items() if name != "kind"}
    # The books' many exercises would bury the games, but a search must find them.
    listed = search.asked.get("kind") or (list(KIND_TITLES) if filters else USUAL_KINDS)
    of_any_kind = GameSearch(filters, request.user).games()
    counts = count_kinds(of_any_kind if search.is_valid() else of_any_kind.none())
    total = sum(each.total for each in counts if each.kind in listed)

    ids = search.games().filter(kind__in=listed).values_list("pk", flat=True)
    paginator = Paginator(ids, PAGE_SIZE)
    paginator.count = total
    page: Page[Any] = paginator.get_page(request.GET.get("page"))
    shown = list(page.object_list)
    found = Game.objects.prefetch_related("event", "source", "description").in_bulk(shown)
    page.object_list = [found[pk] for pk in shown if pk in found]

    query = filters | {"kind": listed}
    context = {
        "page": page,
        "filters": filter_context(search, left_out="kind"),
        "kinds": counts,
        "listed": listed,
        "every_kind": list(KIND_TITLES),
        "of_other_kinds": sum(each.total for each in counts) - total,
        "query": query,
        "export_query": query | {"sort": search.asked.get("sort", "-added")},
    }
    return render(request, "archive/games.html", context, status=200 if search.is_valid() else 400)
