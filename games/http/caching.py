"""Keep what anonymous readers see, for as long as the stamps in the database say it is right.

Nothing is ever purged, and every process agrees. Lists and figures may lag by `LAG_SECONDS`
behind bulk work while it runs. A process then draws one such page again at a time, and a crowd
gets the older copies meanwhile. Nothing lags behind an edit.

A game's page outlives the edits that do not concern it. It is kept with the queries that drew
it, and after an edit elsewhere it is served again if they still give the same rows.
"""

import gzip
import hashlib
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, nullcontext, suppress
from copy import copy
from functools import partial, wraps
from typing import Any, NamedTuple, TypeVar

from django.contrib.auth.models import AnonymousUser
from django.core.cache import cache
from django.db import connection
from django.db.models.signals import m2m_changed, post_delete, post_save
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response, patch_vary_headers
from django.utils.translation import get_language

from games.http import costly
from games.http.dependencies import Rows, queries_run, unread_parameters
from games.models import Collection, Event, Game, Job, Player, Source, Stamp, Visibility

LAG_SECONDS = 8
_LONGEST_LAG_SECONDS = 60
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

_catching_up = threading.Lock()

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

    @property
    def is_adding(self) -> bool:
        return Job.Priority.BULK in (self.waiting_priority, self.running_priority)

    @property
    def is_working(self) -> bool:
        return bool(self.waiting_priority or self.running_priority)


class _Page(NamedTuple):
    made: float
    state: _State
    content_type: str
    packed: bytes
    # What a game's page read from the database.
    rows: Rows | None = None


class _Found(NamedTuple):
    """What the cache has under a key: nothing, or a page that no edit has outdated."""

    key: str
    now: _State
    page: _Page | None
    follows: tuple[str, ...]

    def lagging(self, seconds: float) -> _Page | None:
        """Return the page if it is up to date, or only so far behind work that is still going."""
        if not (page := self.page):
            return None
        is_recent = time.time() - page.made < seconds
        goes_on = {
            Stamp.Change.ADDITIONS.value: self.now.is_adding,
            Stamp.Change.EXTRAS.value: self.now.is_working,
        }
        changed = [c for c in self.follows if getattr(page.state, c) != getattr(self.now, c)]
        return page if all(is_recent and goes_on[change] for change in changed) else None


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
    Like a page, it may lag behind a bulk import.
    """
    state = _State.now(0)
    key = _key(inputs, state.edits)
    kept: tuple[float, int | None, Result] | None = cache.get(key)
    if kept:
        made, additions, result = kept
        if additions == state.additions or (state.is_adding and time.time() - made < LAG_SECONDS):
            return result
    made, result = time.time(), compute()
    with suppress(OSError):  # The disk may be full.
        cache.set(key, (made, state.additions, result), _KEPT_SECONDS)
    return result


def _keeping(view: View, follows: tuple[str, ...]) -> View:
    """`follows` names the stamps that the page depends on, beside edits. A game's has none."""

    @wraps(view)
    def kept_view(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        personal = request.user.is_authenticated or "messages" in request.COOKIES
        if personal or request.method not in ("GET", "HEAD"):
            costly.wait_to_draw(request, view)
            return view(request, *args, **kwargs)
        game_id = 0 if follows else kwargs["pk"]
        asked = request.build_absolute_uri(), get_language(), request.COOKIES.get("theme")
        # The stamps are read first, so a page is never older than those that it is kept under.
        now = _State.now(game_id)
        found = _look_up(asked, now, follows)
        if page := found.lagging(LAG_SECONDS):
            return _answer(request, page)
        with ExitStack() as stack:
            if page := found.lagging(_LONGEST_LAG_SECONDS):
                if not _catching_up.acquire(blocking=False):
                    return _answer(request, page)
                stack.callback(_catching_up.release)
            costly.wait_to_draw(request, view)
            found = _look_up(asked, now, follows)  # Another thread may have drawn it meanwhile.
            if page := found.lagging(LAG_SECONDS):
                return _answer(request, page)
            return _draw(request, partial(view, request, *args, **kwargs), found, game_id)

    return kept_view


def _look_up(asked: object, now: _State, follows: tuple[str, ...]) -> _Found:
    key = _key(asked, now.game)
    page: _Page | None = cache.get(key)
    if page and page.state.edits != now.edits:
        if page.rows and page.rows.are_unchanged():
            _keep(key, page._replace(state=now))
        else:
            cache.delete(key)
            page = None
    return _Found(key, now, page, follows)


def _draw(request: HttpRequest, view: Callable[[], Any], found: _Found, game_id: int) -> Any:
    """Return the view's answer, and keep it if it is an ordinary page."""
    watching = queries_run() if game_id else nullcontext(None)
    with unread_parameters(request) as unread, watching as answers:
        response = view()
    has_token = request.META.get("CSRF_COOKIE_NEEDS_UPDATE")
    if response.status_code != 200 or response.streaming or response.cookies or has_token:
        return response
    packed = gzip.compress(response.content, 5, mtime=0)
    page = _Page(time.time(), found.now, response["Content-Type"], packed)
    # Made-up parameters would give any number of copies of one page.
    if len(packed) <= _LARGEST_KEPT and not unread:
        _keep(found.key, page._replace(rows=Rows.of(answers) if answers else None))
    return _answer(request, page)


def _key(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _keep(key: str, page: _Page) -> None:
    """A page is kept for a fixed time from when it was drawn, however often it is checked."""
    with suppress(OSError):  # The disk may be full.
        cache.set(key, page, page.made + _KEPT_SECONDS - time.time())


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
