"""Exports as the answer to a request, from a page or the API."""

from collections.abc import Sequence

from django.db.models import Sum
from django.db.models.functions import Length
from django.http import HttpRequest, StreamingHttpResponse

from engine.notation.writer import numbering_of
from games.archive import exports, tidy
from games.catalogue import contents
from games.http import costly
from games.http.requests import choice, numbering_asked, revision_asked
from games.http.responses import download
from games.http.spreadsheets import csv_lines
from games.models import Game, Revision
from games.search.filters import GameSearch

# An export of more games, or of more characters, takes one of the places for long downloads.
_FEW_GAMES, _SHORT_TEXT = 20, 200_000


def _is_long(ids: Sequence[int]) -> bool:
    if len(ids) > _FEW_GAMES:
        return True
    texts = Revision.objects.current().filter(game_id__in=list(ids))
    return bool(texts.aggregate(total=Sum(Length("text"), default=0))["total"] > _SHORT_TEXT)


def _content_type(form: str) -> str:
    return exports.FORMATS[choice({"format": form}, "format", exports.FORMATS)]


def search(request: HttpRequest, form: str) -> StreamingHttpResponse:
    """Unless an order is asked for, games go out in the order of their collection or arrival."""
    costly.admit(request)
    asked = GameSearch(request.GET, request.user).checked()
    games = asked.games()
    stored = exports.Stored(games if request.GET.get("sort") else games.order_by("pk"))
    if (shelf := asked.asked.get("collection_id")) and not request.GET.get("sort"):
        found = set(stored.ids)
        order = contents.members(shelf, request.user).values_list("game_id", flat=True)
        stored.ids = [pk for pk in order if pk in found]
    if form in tidy.FORMS:
        lines, long = csv_lines(tidy.rows(stored.ids, form)), _is_long(stored.ids)
        return download(lines, f"{form}.csv", exports.FORMATS["csv"], long=long)
    return download(
        exports.export(stored, form, numbering_asked(request)),
        f"trictrac.{form}",
        _content_type(form),
        long=_is_long(stored.ids),
    )


def one_game(request: HttpRequest, game: Game, form: str) -> StreamingHttpResponse:
    record = revision_asked(request, game).record()
    as_printed = request.GET.get("numbering") == "source"
    numbering = numbering_of(record) if as_printed else numbering_asked(request)
    # Made now, while the request still holds its place among the costly ones.
    pieces = list(exports.export([(game.pk, record)], form, numbering))
    return download(pieces, f"{game}.{form}", _content_type(form))
