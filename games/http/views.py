"""The switches for language and theme, and the error pages."""

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.i18n import set_language

from games.http.responses import problem

# Choosing a language harms nobody, and without a token a page is the same for every reader.
choose_language = csrf_exempt(set_language)


def choose_theme(request: HttpRequest) -> HttpResponse:
    back = request.headers.get("Referer", "")
    response = redirect(back if url_has_allowed_host_and_scheme(back, request.get_host()) else "/")
    if (theme := request.GET.get("theme")) in ("light", "dark"):
        response.set_cookie("theme", theme, settings.LANGUAGE_COOKIE_AGE, samesite="Lax")
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFilesSent):
        limits = {
            "limit": settings.MAX_FILE_BYTES >> 20,
            "files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        }
        message = _(
            "You can send up to %(limit)d MB of text, or %(files)d files, at once. "
            "Send yours in several parts."
        )
        return problem(request, 413, message % limits)
    message = _("The site could not understand this request. Go back and reload the page.")
    return problem(request, 400, message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _("Your account is not allowed to do this. The site’s owner can change your role.")
    return problem(request, 403, message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _(
        "There is nothing at this address, or it is private. "
        "Check the address, and sign in if you have an account."
    )
    return problem(request, 404, message)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return problem(
        request, 403, _("The form has expired. Go back, copy your text, and reload the page.")
    )
