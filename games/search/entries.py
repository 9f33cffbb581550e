"""The page of a player, a source, an event or a collection: its description, and its games."""

import re
from collections.abc import Callable
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from games.catalogue import aliases, books, contents, entries
from games.catalogue.kinds import KINDS
from games.errors import Refusal
from games.http import caching
from games.http.requests import action, number
from games.http.responses import page_of
from games.labels.apparatus import plain_text
from games.models import Collection, Description, Game, Member, Source
from games.search import rows
from games.search.filters import GameSearch

_SUGGESTIONS = 2000
_MEMBERS_A_PAGE = 300


@caching.of_archive
def entry(request: HttpRequest, kind: str, pk: int) -> HttpResponse:
    return entry_page(request, kind, pk)


def entry_page(
    request: HttpRequest, kind: str, pk: int, figures: Callable[[Any], str] | None = None
) -> HttpResponse:
    """`figures` gives the markup that stands above an entry's games."""
    model, user = KINDS[kind].model, request.user
    spellings: list[Any]
    if model is Collection:
        spellings = [get_object_or_404(entries.collections(user), pk=pk)]
    elif not (spellings := aliases.family(model, pk, user)):
        if moved := entries.successor(model, pk, user):
            return redirect(moved)
        raise Http404
    shown, *others = spellings
    may_describe, posted = entries.may_describe(shown, user), request.method == "POST"
    if posted and not may_describe:
        raise PermissionDenied
    acted, refusal = "action" in request.POST, None
    try:
        if acted:
            return _act(request, shown, others)
    except Refusal as error:
        refusal = error
    form = KINDS[kind].form(request.POST if posted and not acted else None, instance=shown)
    if form.is_valid():
        return redirect(form.save())
    query = {f"{kind.removesuffix('s')}_id": str(shown.pk)}
    games = GameSearch(query, user).games()
    if not games.filter(simulated=False).exists():
        query["simulated"] = "include"
    context = {
        "kind": kind,
        "title": KINDS[kind].title,
        "entry": shown,
        "aliases": others,
        "form": form if may_describe else None,
        "refusal": refusal,
        "query": query,
        "figures": figures and figures(shown),
    }
    if model is Collection:
        listed = contents.members(shown.pk, user).select_related("game__description")
        listed = listed.defer("game__description__words", "game__description__comments")
        context["page"] = page_of(request, listed, _MEMBERS_A_PAGE)
        order = Member.objects.filter(collection=shown).order_by(*Member.ORDER)
        places = {pk: n for n, pk in enumerate(order.values_list("pk", flat=True), 1)}
        context["members"] = [(places[member.pk], member) for member in context["page"]]
        context["chapters"] = contents.chapters(context["page"])
        if shown.library_key:
            context["ledger"] = ledger = contents.ledger(shown.library_key, user)
            context["held"] = sum(bool(row.games) for row in ledger)
            context["book"] = _book_of(shown)
    else:
        context["page"] = page = page_of(request, games.values_list("pk", flat=True))
        page.object_list = rows.listed(page.object_list)
    if model is Source:
        tags = Description.objects.filter(game__in=games[:1]).values_list("tags", flat=True).first()
        context["facsimile"] = shown.facsimile_at(plain_text(dict(tags or ()).get("Page", "")))
    if user.is_staff and model is not Collection:
        context["lookalikes"] = aliases.lookalikes(shown, user)
        context["names"] = entries.seen(model, user).values_list("name", flat=True)[:_SUGGESTIONS]
    return render(request, "catalogue/entry.html", context, status=400 if posted else 200)


def _book_of(shelf: Collection) -> Source | None:
    book = books.books().get(shelf.library_key)
    return Source.objects.filter(name=book.source["name"]).first() if book else None


def _game_named(request: HttpRequest) -> Game:
    """Return the game whose number or address was sent. Raises Refusal if the user sees none."""
    typed = request.POST.get("game", "").strip()
    named = re.fullmatch(r"(?:№ ?|#|\S*/games/)?([0-9]{1,9})(?:/\S*)?", typed)
    if named and (game := Game.objects.visible_to(request.user).filter(pk=named[1]).first()):
        return game
    raise Refusal(_("No game has this number or address. Check it, and try again."), "game")


def _act(request: HttpRequest, shown: Any, others: list[Any]) -> HttpResponse:
    def merge() -> None:
        aliases.merge(aliases.spelt(shown, request.POST.get("name", ""), request.user), shown)

    def part() -> None:
        for alias in others:
            if alias.pk == number(request.POST, "alias"):
                aliases.part(alias)

    def arrange() -> None:
        sent, ids = (
            request.POST,
            (number({"game": pk}, "game") for pk in request.POST.getlist("member")),
        )
        changes = {
            pk: (number(sent, f"place-{pk}"), sent.get(f"chapter-{pk}", "").replace("\0", "")[:200])
            for pk in ids
        }
        contents.arrange(shown, changes)

    if isinstance(shown, Collection):
        action(
            request,
            {
                "delete": shown.delete,
                "add": lambda: shown.games.add(_game_named(request)),
                "arrange": arrange,
                "remove": lambda: shown.games.remove(number(request.POST, "game")),
            },
        )
        return redirect(shown if shown.pk else "collections")
    if not request.user.is_staff:
        raise PermissionDenied
    action(request, {"merge": merge, "part": part})
    back = request.POST.get("next", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    return redirect(back if is_ours else shown)
