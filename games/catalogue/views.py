"""Pages for players, sources, events, collections and matches."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine.laws.side import Side
from games.archive.search import GameSearch
from games.catalogue import entries, matches, players
from games.errors import Refusal
from games.models import Collection, Event, Player, Source, Viewer
from games.web.requests import action, number, signed_in, visible_game
from games.web.responses import page_of


class Kind(NamedTuple):
    title: Any
    visible: Callable[[Viewer], QuerySet[Any]]
    form: type[forms.ModelForm[Any]]


def _form(model: Any, *fields: str) -> type[forms.ModelForm[Any]]:
    return forms.modelform_factory(
        model, fields=[*fields, "notes"], widgets={"notes": forms.Textarea({"rows": 4})}
    )


KINDS = {
    "players": Kind(_("Players"), entries.people, _form(Player)),
    "sources": Kind(
        _("Sources"),
        entries.sources,
        _form(Source, "author", "title", "edition", "year", "facsimile"),
    ),
    "events": Kind(_("Events"), entries.events, _form(Event)),
    "collections": Kind(_("Collections"), entries.collections, _form(Collection, "name")),
}


def entry_list(request: HttpRequest, kind: str) -> HttpResponse:
    found = entries.named(KINDS[kind].visible(request.user), request.GET.get("q", ""), request.user)
    context = {
        "kind": kind,
        "title": KINDS[kind].title,
        "kinds": KINDS,
        "page": page_of(request, found, 120),
    }
    return render(request, "catalogue/entries.html", context)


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


@login_required
def new_collection(request: HttpRequest) -> HttpResponse:
    form = KINDS["collections"].form(
        request.POST or None, instance=Collection(owner=signed_in(request))
    )
    if form.is_valid():
        return redirect(form.save())
    return render(request, "form.html", {"form": form, "title": _("New collection")})


def match(request: HttpRequest, pk: int) -> HttpResponse:
    if not (game := visible_game(request, pk)).a_ecrire:
        raise Http404
    sheet = matches.score_sheet(game, request.user)
    settlement = sheet.settlement
    names = [sheet.players[0] or _("White"), sheet.players[1] or _("Black")]
    context = {
        "game": game,
        "sheet": sheet,
        "names": names,
        "sums": [
            (_("Lost on the marqués"), [settlement.losses[side] for side in Side]),
            (_("Postillons"), [settlement.postillons[side] for side in Side]),
            (_("In all"), [settlement.total(side) for side in Side]),
        ],
        "debt": {
            "payer": names[sheet.balance > 0],
            "payee": names[sheet.balance < 0],
            "amount": abs(sheet.balance),
        },
    }
    return render(request, "catalogue/match.html", context)
