"""Lists, exports, a game's history, and the page on which it is managed."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from games.archive import copies, downloads, revisions
from games.archive.forms import ShelvingForm
from games.archive.search import GameSearch
from games.catalogue import entries
from games.errors import Refusal
from games.intake import uploads
from games.models import Game, Import
from games.web.filters import filter_context
from games.web.requests import (
    action,
    editable_game,
    number,
    signed_in,
    visible_game,
)
from games.web.responses import page_of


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


def export_game(request: HttpRequest, pk: int, form: str) -> StreamingHttpResponse:
    return downloads.one_game(request, visible_game(request, pk), form)


def export_search(request: HttpRequest, form: str) -> StreamingHttpResponse:
    return downloads.search(request, form)


def history(request: HttpRequest, pk: int) -> HttpResponse:
    game = visible_game(request, pk)
    page = page_of(
        request, game.revisions.select_related("author", "upload__batch").order_by("-number"), 10
    )
    context = {
        "game": game,
        "page": page,
        "changes": [(revision, revisions.diff(revision)) for revision in page],
        "may_edit": game.may_be_edited_by(request.user),
    }
    return render(request, "archive/history.html", context)


@login_required
def manage(request: HttpRequest, pk: int) -> HttpResponse:
    game, user = editable_game(request, pk), signed_in(request)
    if request.method != "POST":
        context = {
            "game": game,
            "form": ShelvingForm(None, game, user),
            "linked_copies": copies.linked(game, user),
            "probable_copies": copies.probable(game, user),
        }
        return render(request, "archive/manage.html", context)

    def shelve() -> None:
        form = ShelvingForm(request.POST, game, user)
        if not form.is_valid():
            raise Refusal.of_form(form)
        revisions.set_visibility(game, form.cleaned_data["visibility"])
        entries.shelve(game, form.cleaned_data["collections"], user)

    def replace() -> Import:
        if not (file := request.FILES.get("file")):
            raise Refusal(_("Choose a file, or paste a game."))
        batch = Import(owner=user, replaces=game, base_revision=number(request.POST, "base"))
        return uploads.receive(batch, [(file.name or "", file)])

    def link() -> None:
        original = get_object_or_404(
            Game.objects.visible_to(user), pk=number(request.POST, "original")
        )
        copies.link(game, original)

    done = action(
        request,
        {
            "shelve": shelve,
            "replace": replace,
            "link": link,
            "unlink": lambda: copies.link(game, None),
            "revert": lambda: revisions.revert(
                game, number(request.POST, "number"), user, number(request.POST, "base")
            ),
            "delete": lambda: revisions.set_deleted(game, True),
            "restore": lambda: revisions.set_deleted(game, False),
        },
    )
    if isinstance(done, Import):
        return redirect(done)
    if not game.deleted:
        messages.success(request, _("Saved."))
    return redirect(game)
