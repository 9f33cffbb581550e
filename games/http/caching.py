"""Keep what anonymous readers see, for as long as the stamps in the database say it is right.

Nothing is ever purged, and every process agrees. Lists and figures may lag by `LAG_SECONDS`
behind bulk work while it runs. Nothing lags behind an edit.

A game's page outlives the edits that do not concern it. It is kept with the queries that drew
it, and after an edit elsewhere it is served again if they still give the same rows.
"""

import gzip
import hashlib
import time
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from functools import wraps
from typing import Any, NamedTuple, TypeVar

from django.contrib.auth.models import AnonymousUser
from django.core.cache import cache
from django.db import connection
from django.db.models.signals import m2m_changed, post_delete, post_save
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response, patch_vary_headers
from django.utils.translation import get_language

from games.http.dependencies import Rows, queries_run, unread_parameters
from games.models import Collection, Event, Game, Job, Player, Source, Stamp, Visibility

LAG_SECONDS = 8
_KEPT_SECONDS = 600
_LARGEST_KEPT = 2**18
# One query, written out, since it is nearly all that a kept page costs.
_STATE = f"""
    SELECT MAX(edits), MAX(additions), MAX(extras),
        (SELECT revision || ' ' || stamp FROM games_game
            WHERE id = %s AND visibility = '{Visibility.PUBLIC}' AND deleted IS NULL),
        (SELECT MIN(priority) FROM games_job WHERE state = '{Job.State.WAITING}' AND priority > 0),
        (SELECT MIN(priority) FROM games_job WHERE state = '{Job.State.RUNNING}' AND priority > 0)
    FROM games_stamp
"""

View = Callable[..., Any]
Result = TypeVar("Result")


class _State(NamedTuple):
    """The archive's three stamps, a game's own if it is public, and the background work."""

    edits: int | None
    additions: int | None
    extras: int | None
    game: str | None
    waiting_priority: int | None
    running_priority: int | None

    @classmethod
    def now(cls, game_id: int) -> "_State":
        with connection.cursor() as cursor:
            cursor.execute(_STATE, [game_id])
            return cls(*cursor.fetchone())


class _Page(NamedTuple):
    made: float
    state: _State
    content_type: str
    packed: bytes
    # What a game's page read from the database.
    rows: Rows | None = None


def of_game(view: View) -> View:
    """For a page of the game `pk`.

    Games added in bulk may take some minutes to be named as its copies.
    """
    return _keeping(view, ())


def of_game_for_all(view: View) -> View:
    """Like `of_game`, for an answer that is the same whoever asks, such as a picture.

    If the game is public, signed-in readers are given the anonymous readers' copy.
    """
    kept_view = of_game(view)

    @wraps(view)
    def shared_view(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if request.user.is_authenticated and _State.now(kwargs["pk"]).game is not None:
            request = copy(request)
            request.user = AnonymousUser()
        return kept_view(request, *args, **kwargs)

    return shared_view


def of_archive(view: View) -> View:
    """For a list of games, or figures about them."""
    return _keeping(view, (Stamp.Change.ADDITIONS,))


def with_extras(view: View) -> View:
    """For a page on all the games that also shows what is derived later."""
    return _keeping(view, (Stamp.Change.ADDITIONS, Stamp.Change.EXTRAS))


def until_games_change(inputs: object, compute: Callable[[], Result]) -> Result:
    """Return what `compute` gives, and share it with all readers until a game is added or edited.

    The result must depend only on the games' rows and on `inputs`, which are compared by `repr`.
    """
    state = _State.now(0)
    key = _key(inputs, state.edits, state.additions)
    result: Result | None = cache.get(key)
    if result is None:
        result = compute()
        with suppress(OSError):  # The disk may be full.
            cache.set(key, result, _KEPT_SECONDS)
    return result


def _keeping(view: View, follows: tuple[str, ...]) -> View:
    """`follows` names the stamps that the page depends on, beside edits. A game's has none."""

    @wraps(view)
    def kept_view(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        personal = request.user.is_authenticated or "messages" in request.COOKIES
        if personal or request.method not in ("GET", "HEAD"):
            return view(request, *args, **kwargs)
        game_id = 0 if follows else kwargs["pk"]
        # The stamps are read first, so a page is never older than those that it is kept under.
        state = _State.now(game_id)
        asked = request.build_absolute_uri(), get_language(), request.COOKIES.get("theme")
        key = _key(asked, state.game)
        if page := _still_right(key, state, follows):
            return _answer(request, page)

        with unread_parameters(request) as unread, queries_run() as queries:
            response = view(request, *args, **kwargs)
        has_token = request.META.get("CSRF_COOKIE_NEEDS_UPDATE")
        if response.status_code != 200 or response.streaming or response.cookies or has_token:
            return response
        packed = gzip.compress(response.content, 5, mtime=0)
        page = _Page(time.time(), state, response["Content-Type"], packed)
        # Made-up parameters would give any number of copies of one page.
        if len(packed) <= _LARGEST_KEPT and not unread:
            rows = Rows.given_by(queries) if game_id else None
            # After an edit meanwhile, these rows may be newer than those that the page shows.
            if not rows or _State.now(game_id).edits == state.edits:
                _keep(key, page._replace(rows=rows))
        return _answer(request, page)

    return kept_view


def _key(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _keep(key: str, page: _Page) -> None:
    """A page is kept for a fixed time from when it was drawn, however often it is checked."""
    with suppress(OSError):  # The disk may be full.
        cache.set(key, page, page.made + _KEPT_SECONDS - time.time())


def _still_right(key: str, now: _State, follows: tuple[str, ...]) -> _Page | None:
    page: _Page | None = cache.get(key)
    if not page or _is_behind(page, now, follows):
        return None
    if page.state.edits != now.edits:
        if not (page.rows and page.rows.are_unchanged()):
            return None
        _keep(key, page._replace(state=now))
    return page


def _is_behind(page: _Page, now: _State, follows: tuple[str, ...]) -> bool:
    """Whether background work has outdated the page. While it runs, a recent page will do."""
    is_recent = time.time() - page.made < LAG_SECONDS
    busy = now.waiting_priority, now.running_priority
    lacks_games = page.state.additions != now.additions and not (
        is_recent and Job.Priority.BULK in busy
    )
    lacks_extras = page.state.extras != now.extras and not (is_recent and any(busy))
    return (lacks_games and Stamp.Change.ADDITIONS in follows) or (
        lacks_extras and Stamp.Change.EXTRAS in follows
    )


def _answer(request: HttpRequest, page: _Page) -> HttpResponse:
    """The browser may keep it too, but must ask each time whether it still holds."""
    takes_gzip = "gzip" in request.headers.get("Accept-Encoding", "")
    response = HttpResponse(
        page.packed if takes_gzip else gzip.decompress(page.packed), page.content_type
    )
    if takes_gzip:
        response["Content-Encoding"] = "gzip"
    response["ETag"] = f'W/"{hashlib.sha256(page.packed).hexdigest()[:32]}"'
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
