"""The home page, the switches for language and theme, and the error pages."""

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from games.archive.search import GameSearch
from games.replay.diagrams import illustration
from games.replay.glossary import TERMS
from games.stats.selection import Selection
from games.web.responses import problem

_SWITCHES = {
    "language": (settings.LANGUAGE_COOKIE_NAME, dict(settings.LANGUAGES)),
    "theme": ("theme", ("light", "dark")),
}


def home(request: HttpRequest) -> HttpResponse:
    games = GameSearch({}, request.user).games().prefetch_related("event")[:8]
    played = [game for game in games if game.length and not game.simulated]
    counted = Selection({}, request.user)
    context = {
        "games": games,
        "first": max(played, key=lambda game: game.length, default=None),
        "totals": {name: counted[name] for name in ("games", "throws", "points")},
        "example": illustration(next(term for term in TERMS if term.anchor == "true-hit")),
    }
    return render(request, "home.html", context)


def preferences(request: HttpRequest) -> HttpResponse:
    back = request.headers.get("Referer", "")
    response = redirect(back if url_has_allowed_host_and_scheme(back, request.get_host()) else "/")
    for name, (cookie, choices) in _SWITCHES.items():
        if (value := request.GET.get(name, "")) in choices:
            response.set_cookie(cookie, value, settings.LANGUAGE_COOKIE_AGE, samesite="Lax")
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFilesSent):
        limits = {
            "limit": settings.MAX_FILE_BYTES >> 20,
            "files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        }
        return problem(
            request, 413, _("The limit is %(limit)d MB of text, or %(files)d files.") % limits
        )
    return problem(request, 400, _("The request could not be understood."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 403, _("Your account may not do this."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 404, _("There is nothing at this address, or it is not yours to see."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return problem(
        request, 403, _("The form has expired. Go back, copy your text, and reload the page.")
    )
