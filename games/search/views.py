"""The list of games, and the pages of the catalogue that list an entry's games."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext

from games.catalogue import entries, players
from games.catalogue.kinds import KINDS
from games.errors import Refusal
from games.http.requests import action, number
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
    found = Game.objects.prefetch_related("event").in_bulk(shown := list(page.object_list))
    page.object_list = [found[pk] for pk in shown]
    context = {"page": page, "filters": filter_context(search)}
    return render(request, "archive/games.html", context, status=200 if search.is_valid() else 400)


def _entry_page(request: HttpRequest, kind: str, shown: Any, **extra: Any) -> HttpResponse:
    may_describe = entries.may_describe(shown, request.user)
    posted = request.method == "POST"
    if posted and not may_describe:
        raise PermissionDenied
    form = KINDS[kind].form(request.POST if posted else None, instance=shown)
    if form.is_valid():
        return redirect(form.save())
    query = {f"{kind.removesuffix('s')}_id": str(shown.pk)}
    games = GameSearch(query, request.user).games()
    if not games.filter(simulated=False).exists():
        query["simulated"] = "include"
    context = {
        "kind": kind,
        "title": KINDS[kind].title,
        "entry": shown,
        "form": form if may_describe else None,
        "page": page_of(request, games.prefetch_related("event")),
        "query": query,
    }
    return render(request, "catalogue/entry.html", context | extra, status=400 if posted else 200)


def entry(request: HttpRequest, kind: str, pk: int) -> HttpResponse:
    return _entry_page(request, kind, get_object_or_404(KINDS[kind].visible(request.user), pk=pk))


def player(request: HttpRequest, pk: int) -> HttpResponse:
    spellings = entries.spellings(request.user)
    main, *aliases = players.family(get_object_or_404(spellings, pk=pk), request.user)
    if "action" not in request.POST:
        lookalikes = players.lookalikes(main, request.user) if request.user.is_staff else ()
        return _entry_page(request, "players", main, aliases=aliases, lookalikes=lookalikes)
    if not request.user.is_staff:
        raise PermissionDenied

    def merge() -> None:
        name = request.POST.get("name", "").replace("\0", "").strip()
        if not (alias := spellings.filter(name=name).first()):
            raise Refusal(gettext("No player is spelt “%(name)s”.") % {"name": name})
        players.merge(alias, main)

    def part() -> None:
        players.part(get_object_or_404(main.aliases, pk=number(request.POST, "alias")))

    action(request, {"merge": merge, "part": part})
    return redirect(main)
