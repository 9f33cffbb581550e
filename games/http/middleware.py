"""Limits on requests, and a clear answer when the database or the disk fails."""

import logging
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games.database import is_disk_full
from games.errors import Refusal, TooFast, TooLarge
from games.http import costly
from games.http.responses import problem

log = logging.getLogger(__name__)

LONGEST_QUERY = 4000


def without_body_for_head(
    get_response: Callable[[HttpRequest], Any],
) -> Callable[[HttpRequest], Any]:
    """Django leaves this to the server, and waitress leaves it to Django."""

    def middleware(request: HttpRequest) -> Any:
        response = get_response(request)
        if request.method == "HEAD" and response.streaming:
            response.streaming_content = ()
        elif request.method == "HEAD":
            response.headers.setdefault("Content-Length", len(response.content))
            response.content = b""
        return response

    return middleware


def private_by_default(get_response: Callable[[HttpRequest], Any]) -> Callable[[HttpRequest], Any]:
    """Forbid proxies to keep an answer, unless its view has said how it may be kept.

    Some proxies keep every .csv, .png and .svg, and ignore `Vary: Cookie`.
    """

    def middleware(request: HttpRequest) -> Any:
        response = get_response(request)
        response.headers.setdefault("Cache-Control", "private")
        return response

    return middleware


class GuardMiddleware:
    """Requests are counted by address, by the minute, in each process."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.minute, self.counts = 0, Counter[tuple[str, bool]]()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            self.check_rate(request)
            self.check_form(request)
        except Refusal as refusal:
            return problem(request, refusal.status, str(refusal), refusal.headers)
        try:
            return self.get_response(request)
        finally:
            costly.leave(request)

    def check_rate(self, request: HttpRequest) -> None:
        if (minute := int(time.time() // 60)) != self.minute:
            self.minute, self.counts = minute, Counter()
        reads = request.method in ("GET", "HEAD", "OPTIONS")
        key = request.META.get("REMOTE_ADDR", ""), reads
        self.counts[key] += 1
        limit = settings.READS_A_MINUTE if reads else settings.WRITES_A_MINUTE
        if self.counts[key] > limit:
            message = _("You have sent more than %(limit)d requests in a minute. Wait a minute.")
            raise TooFast(message % {"limit": limit})

    def check_form(self, request: HttpRequest) -> None:
        length = request.META.get("CONTENT_LENGTH") or "0"
        if str(length).isdecimal() and int(length) > settings.MAX_UNPACKED_BYTES:
            message = _("You can send up to %(limit)d MB at once. Send it in several parts.")
            raise TooLarge(message % {"limit": settings.MAX_UNPACKED_BYTES >> 20})
        if len(request.META.get("QUERY_STRING", "")) > LONGEST_QUERY:
            message = _("An address can have up to %(limit)d characters. Try a shorter search.")
            raise Refusal(message % {"limit": LONGEST_QUERY})
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            raise Refusal(_("The address holds an invisible NUL character. Type it again."))

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        """Guard both forms for signing in: the site's and the admin's."""
        route = request.resolver_match
        if request.method == "POST" and route and route.url_name == "login":
            try:
                costly.admit_sign_in(request)
            except Refusal as refusal:
                return self.process_exception(request, refusal)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal):
            return problem(request, error.status, str(error), error.headers)
        if isinstance(error, OSError | OperationalError) and is_disk_full(error):
            log.error("The disk is full: %s", error)
            message = _("The site’s disk is full, so nothing was saved. Tell the site’s owner.")
            return problem(request, 507, message)
        if isinstance(error, OperationalError | InterfaceError):
            log.error("The database failed: %s", error)
            message = _("The site cannot reach its database. Try again in a minute.")
            return problem(request, 503, message, {"Retry-After": "5"})
        return None
