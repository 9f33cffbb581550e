"""Exports, and a game's history."""

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render

from games.archive import differences, downloads, tidy
from games.http import caching, costly
from games.http.requests import visible_game
from games.http.responses import download, page_of


def export_game(request: HttpRequest, pk: int, form: str) -> StreamingHttpResponse:
    return downloads.one_game(request, visible_game(request, pk), form)


def export_search(request: HttpRequest, form: str) -> StreamingHttpResponse:
    return downloads.search(request, form)


def whole_archive(request: HttpRequest) -> StreamingHttpResponse:
    return download(tidy.whole_archive(), "trictrac.zip", "application/zip", long=True)


@caching.of_game
@costly.guarded
def history(request: HttpRequest, pk: int) -> HttpResponse:
    game = visible_game(request, pk)
    page = page_of(
        request, game.revisions.select_related("author", "upload__batch").order_by("-number"), 10
    )
    context = {
        "game": game,
        "page": page,
        "changes": [(revision, differences.diff(revision)) for revision in page],
        "may_edit": game.may_be_edited_by(request.user),
    }
    return render(request, "archive/history.html", context)
