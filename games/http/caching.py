"""Keep what anonymous readers see, for as long as the stamps in the database say it is right.

Nothing is ever purged, and every process agrees. Lists and figures may lag by `LAG_SECONDS`
behind bulk work while it runs. Nothing lags behind an edit.
"""

import gzip
import hashlib
import time
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db import connection
from django.db.models.signals import m2m_changed, post_delete, post_save
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response, patch_vary_headers
from django.utils.translation import get_language

from games.models import Collection, Event, Game, Job, Player, Source, Stamp

LAG_SECONDS = 8
_LARGEST_KEPT = 2**18
# One query, written out, since it is nearly all that a kept page costs.
_STATE = f"""
    SELECT MAX(edits), MAX(additions), MAX(extras),
        (SELECT revision || ' ' || stamp FROM games_game WHERE id = %s),
        (SELECT MIN(priority) FROM games_job WHERE state = '{Job.State.WAITING}' AND priority > 0),
        (SELECT MIN(priority) FROM games_job WHERE state = '{Job.State.RUNNING}' AND priority > 0)
    FROM games_stamp
"""

View = Callable[..., Any]


class _Kept(NamedTuple):
    made: float
    additions: int | None
    extras: int | None
    content_type: str
    packed: bytes


def of_game(view: View) -> View:
    """For a page of the game `pk`.

    Games added in bulk may take some minutes to be named as its copies.
    """
    return _keeping(view, ())


def of_archive(view: View) -> View:
    return _keeping(view, (Stamp.Change.ADDITIONS,))


def with_extras(view: View) -> View:
    """For a page on all the games that also shows what is derived later."""
    return _keeping(view, (Stamp.Change.ADDITIONS, Stamp.Change.EXTRAS))


def _keeping(view: View, follows: tuple[str, ...]) -> View:
    @wraps(view)
    def kept_view(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        personal = request.user.is_authenticated or "messages" in request.COOKIES
        if personal or request.method not in ("GET", "HEAD"):
            return view(request, *args, **kwargs)
        # The stamps are read first, so a page is never older than those that it is kept under.
        with connection.cursor() as cursor:
            cursor.execute(_STATE, [0 if follows else kwargs["pk"]])
            edits, additions, extras, game, *busy = cursor.fetchone()
        asked = request.build_absolute_uri(), get_language(), request.COOKIES.get("theme")
        key = hashlib.sha256(repr((asked, edits, game)).encode()).hexdigest()
        if kept := cache.get(key):
            recent = time.time() - kept.made < LAG_SECONDS
            behind = {
                Stamp.Change.ADDITIONS: kept.additions != additions
                and not (recent and Job.Priority.BULK in busy),
                Stamp.Change.EXTRAS: kept.extras != extras and not (recent and any(busy)),
            }
            if not any(behind[Stamp.Change(change)] for change in follows):
                return _answer(request, kept)
        response = view(request, *args, **kwargs)
        has_token = request.META.get("CSRF_COOKIE_NEEDS_UPDATE")
        if response.status_code != 200 or response.streaming or response.cookies or has_token:
            return response
        packed = gzip.compress(response.content, 5, mtime=0)
        kept = _Kept(time.time(), additions, extras, response["Content-Type"], packed)
        if len(packed) <= _LARGEST_KEPT:
            with suppress(OSError):  # The disk may be full.
                cache.set(key, kept)
        return _answer(request, kept)

    return kept_view


def _answer(request: HttpRequest, kept: _Kept) -> HttpResponse:
    """The browser may keep it too, but must ask each time whether it still holds."""
    takes_gzip = "gzip" in request.headers.get("Accept-Encoding", "")
    response = HttpResponse(
        kept.packed if takes_gzip else gzip.decompress(kept.packed), kept.content_type
    )
    if takes_gzip:
        response["Content-Encoding"] = "gzip"
    response["ETag"] = f'W/"{hashlib.sha256(kept.packed).hexdigest()[:32]}"'
    response["Cache-Control"] = "no-cache"
    patch_vary_headers(response, ["Accept-Encoding", "Cookie"])
    return get_conditional_response(request, response["ETag"], response=response) or response


def watch_the_catalogue() -> None:
    """Its rows are saved by forms, the API and the admin alike."""
    for model in (Player, Source, Event, Collection):
        post_save.connect(_renew, model)
        post_delete.connect(_renew, model)
    m2m_changed.connect(_renew, Game.collections.through)


def _renew(action: str = "post_", **details: Any) -> None:
    if action.startswith("post_"):
        Stamp.renew()
