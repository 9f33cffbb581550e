"""The catalogue's indexes, a new collection, and the sheet of a match."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine.laws.side import Side
from engine.notation.titles import player_name
from games.catalogue import contents, entries, matches
from games.catalogue.kinds import KINDS
from games.http import caching
from games.http.requests import signed_in, visible_game
from games.http.responses import page_of
from games.models import Collection


@caching.of_archive
def entry_list(request: HttpRequest, kind: str) -> HttpResponse:
    found = entries.named(KINDS[kind].listed(request.user), request.GET.get("q", ""), request.user)
    context = {
        "kind": kind,
        "title": KINDS[kind].title,
        "kinds": KINDS,
        "page": page_of(request, found, 120),
    }
    return render(request, "catalogue/entries.html", context)


@caching.of_archive
def library(request: HttpRequest) -> HttpResponse:
    return render(request, "catalogue/library.html", {"library": contents.library(request.user)})


def library_record(request: HttpRequest, key: str) -> HttpResponse:
    """A record's Key is the same in every archive, whereas its game's number is not."""
    if not (game := contents.library_games([key], request.user).get(key)):
        raise Http404
    return redirect(reverse("game", args=[game.pk], query=request.GET))


@login_required
def new_collection(request: HttpRequest) -> HttpResponse:
    form = KINDS["collections"].form(
        request.POST or None, instance=Collection(owner=signed_in(request))
    )
    if form.is_valid():
        return redirect(form.save())
    return render(request, "form.html", {"form": form, "title": _("New collection")})


@caching.of_archive
def match(request: HttpRequest, pk: int) -> HttpResponse:
    if not (game := visible_game(request, pk)).a_ecrire:
        raise Http404
    sheet = matches.score_sheet(game, request.user)
    settlement = sheet.settlement
    names = [
        player_name(name, side, gettext) for name, side in zip(sheet.players, Side, strict=True)
    ]
    payee, payer = names if sheet.balance > 0 else reversed(names)
    context = {
        "game": game,
        "sheet": sheet,
        "may_edit": game.may_be_edited_by(request.user),
        "names": names,
        "sums": [
            (_("Lost on the marqués"), [settlement.losses[side] for side in Side]),
            (_("Postillons"), [settlement.postillons[side] for side in Side]),
            (_("In all"), [settlement.total(side) for side in Side]),
        ],
        "debt": {"payer": payer, "payee": payee, "amount": abs(sheet.balance)},
    }
    return render(request, "catalogue/match.html", context)
