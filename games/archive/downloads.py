"""Exports as the answer to a request, from a page or the API."""

from django.http import HttpRequest, StreamingHttpResponse

from games.archive import exports
from games.http.requests import choice, numbering_asked, revision_asked
from games.http.responses import download
from games.models import Game
from games.search.filters import GameSearch

_FEW_GAMES = 20


def _content_type(form: str) -> str:
    return exports.FORMATS[choice({"format": form}, "format", exports.FORMATS)]


def search(request: HttpRequest, form: str) -> StreamingHttpResponse:
    """Unless an order is asked for, games go out in the order in which they came in."""
    games = GameSearch(request.GET, request.user).checked().games()
    stored = exports.Stored(games if request.GET.get("sort") else games.order_by("pk"))
    return download(
        exports.export(stored, form, numbering_asked(request)),
        f"trictrac.{form}",
        _content_type(form),
        long=len(stored.ids) > _FEW_GAMES,
    )


def one_game(request: HttpRequest, game: Game, form: str) -> StreamingHttpResponse:
    record = revision_asked(request, game).record()
    pieces = exports.export([(game.pk, record)], form, numbering_asked(request))
    return download(pieces, f"{game}.{form}", _content_type(form))
