"""The list of games."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.http import caching
from games.http.responses import PAGE_SIZE
from games.labels.titles import KIND_TITLES
from games.search import rows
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
    of_any_kind = GameSearch(filters, request.user) if "kind" in search.asked else search
    counts = count_kinds(of_any_kind.games() if search.is_valid() else search.games())
    total = sum(each.total for each in counts if each.kind in listed)

    ids = search.games().filter(kind__in=listed).values_list("pk", flat=True)
    paginator = Paginator(ids, PAGE_SIZE)
    paginator.count = total
    page: Page[Any] = paginator.get_page(request.GET.get("page"))
    page.object_list = rows.listed(page.object_list)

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
