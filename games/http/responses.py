"""Answers that many views give."""

import re
import threading
import weakref
from collections.abc import Iterable, Iterator
from typing import Any

from django.conf import settings
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from games.database import release_connection
from games.errors import TooFast

PAGE_SIZE = 50
_SLOTS = threading.Semaphore(settings.LONG_DOWNLOADS)


def problem(
    request: HttpRequest, status: int, message: str, headers: dict[str, str] | None = None
) -> HttpResponse:
    """An error page that needs no database, since the database may be what failed."""
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status, headers=headers)
    context = {"status": status, "message": message, "bare": True, "request": request}
    return HttpResponse(render_to_string("problem.html", context), status=status, headers=headers)


class _Slotted:
    """Holds one of the places for long downloads, until Django closes the response."""

    def __init__(self, pieces: Iterable[str | bytes]) -> None:
        if not _SLOTS.acquire(blocking=False):
            raise TooFast(_("Other large downloads are under way. Try again in a minute."))
        self._pieces, self._release = pieces, weakref.finalize(self, _SLOTS.release)

    def __iter__(self) -> Iterator[str | bytes]:
        for piece in self._pieces:
            release_connection()  # The reader may be slow to take the piece.
            yield piece

    def close(self) -> None:
        self._release()


def download(
    pieces: Iterable[str | bytes], name: str, content_type: str, *, long: bool = False
) -> StreamingHttpResponse:
    """Only a few `long` ones run at once, so that slow readers cannot take every thread."""
    pieces = _Slotted(pieces) if long else pieces
    response = StreamingHttpResponse(pieces, content_type=content_type)
    plain = re.sub(r'[\x00-\x1f\x7f/\\:*?"<>|]', "_", name)
    response["Content-Disposition"] = content_disposition_header(True, plain[-150:]) or ""
    return response


def page_of(
    request: HttpRequest, rows: QuerySet[Any, Any] | list[Any], size: int = PAGE_SIZE
) -> Page[Any]:
    return Paginator(rows, size).get_page(request.GET.get("page"))
