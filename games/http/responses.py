"""Answers that many views give."""

import re
from collections.abc import Iterable
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header

PAGE_SIZE = 50


def problem(request: HttpRequest, status: int, message: str) -> HttpResponse:
    """An error page that needs no database, since the database may be what failed."""
    if request.path.startswith("/api/"):
        response: HttpResponse = JsonResponse({"detail": message}, status=status)
    else:
        context = {"status": status, "message": message, "bare": True, "request": request}
        response = HttpResponse(render_to_string("problem.html", context), status=status)
    if status in (429, 503):
        response["Retry-After"] = "60" if status == 429 else "5"
    return response


def download(pieces: Iterable[str | bytes], name: str, content_type: str) -> StreamingHttpResponse:
    response = StreamingHttpResponse(pieces, content_type=content_type)
    plain = re.sub(r'[\x00-\x1f\x7f/\\:*?"<>|]', "_", name)
    response["Content-Disposition"] = content_disposition_header(True, plain[-150:]) or ""
    return response


def page_of(
    request: HttpRequest, rows: QuerySet[Any, Any] | list[Any], size: int = PAGE_SIZE
) -> Page[Any]:
    return Paginator(rows, size).get_page(request.GET.get("page"))
