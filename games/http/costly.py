"""The guard on costly work for callers who have no account, and the queue for other pages.

Callers without an account get a limit on what they may send, an allowance of processor time each
minute, and a share of the threads. The other threads stay free for ordinary pages. Whoever is
signed in, or sends a valid token, passes freely. Each web process keeps its own count.
"""

import os
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest
from django.utils.translation import gettext as _
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from games.database import release_connection
from games.errors import TooFast, TooLarge

MOST_BYTES = 256_000
MOST_CHARACTERS = 40_000
MOST_TURNS = 600
_LONGEST_WAIT_SECONDS = 10
_BUSY_SECONDS = 2
_LONGEST_PAGE_WAIT_SECONDS = 0.5
_PLACE = "trictrac.costly_place"
_PAGE_PLACE = "trictrac.page_place"

View = Callable[..., Any]


class Share:
    """The threads that some requests may hold. Only `at_once` work, and the others wait.

    One address may hold two thirds of them, which leaves room for everybody else.
    """

    def __init__(self, threads: int, at_once: int) -> None:
        self._threads = threads
        self._lock = threading.Lock()
        self._working = threading.Semaphore(at_once)
        self._threads_held = Counter[str]()
        self._seconds_spent = defaultdict[str, float](float)
        self._minute = 0

    def enter(self, address: str) -> ExitStack:
        """Wait for a turn to work, and return what to close afterwards. May raise TooFast."""
        with ExitStack() as place:
            self._hold_thread(address)
            place.callback(self._free_thread, address)
            self._wait_for_turn()
            place.callback(self._working.release)
            place.callback(self._charge, address, _processor_seconds())
            return place.pop_all()

    def _hold_thread(self, address: str) -> None:
        minute, second = divmod(int(time.time()), 60)
        with self._lock:
            if minute != self._minute:
                self._minute = minute
                self._seconds_spent.clear()
            if self._seconds_spent[address] >= settings.COSTLY_SECONDS_A_MINUTE:
                message = _(
                    "You have asked for more calculations than a visitor may in one minute. "
                    "Wait a minute, or sign in."
                )
                raise TooFast(message, retry_seconds=60 - second)
            if (
                self._threads_held.total() >= self._threads
                or self._threads_held[address] >= self._threads * 2 / 3
            ):
                raise _busy()
            self._threads_held[address] += 1

    def _free_thread(self, address: str) -> None:
        with self._lock:
            self._threads_held -= Counter([address])

    def _wait_for_turn(self) -> None:
        if not self._working.acquire(blocking=False):
            release_connection()
            if not self._working.acquire(timeout=_LONGEST_WAIT_SECONDS):
                raise _busy()

    def _charge(self, address: str, started: float) -> None:
        with self._lock:
            self._seconds_spent[address] += _processor_seconds() - started


def _processor_seconds() -> float:
    """A clock of this thread's work, and of the child processes that draw pictures."""
    return time.thread_time() + os.times().children_user


def _busy() -> TooFast:
    message = _("The site is busy with other calculations. Try again in a few seconds.")
    return TooFast(message, retry_seconds=_BUSY_SECONDS)


share = Share(settings.COSTLY_THREADS, settings.COSTLY_AT_ONCE)
# Checking a password is slow by design. It has its own share, since signing in is the way out
# for a visitor who has used up the other.
sign_in_share = Share(settings.SIGN_IN_THREADS, at_once=1)
# Threads that draw pages side by side only take Python's lock from each other.
_drawing = threading.Semaphore(settings.PAGES_AT_ONCE)


def has_account(request: HttpRequest) -> bool:
    """Whether the caller is signed in or sends a valid token, even where a route asks neither."""
    if request.user.is_authenticated or get_user(request).is_authenticated:
        return True
    with suppress(AuthenticationFailed):
        return TokenAuthentication().authenticate(request) is not None  # type: ignore[arg-type]
    return False


def admit(request: HttpRequest) -> None:
    """Count the rest of this request as costly work, and wait until it may go on.

    Raises TooLarge or TooFast. A second call for the same request does nothing.
    """
    if _PLACE in request.META or has_account(request):
        return
    length = str(request.META.get("CONTENT_LENGTH", ""))
    if length.isdecimal() and int(length) > MOST_BYTES:
        message = _("Without an account, you may send up to %(limit)d kB. Sign in to send more.")
        raise TooLarge(message % {"limit": MOST_BYTES // 1000})
    _leave_pages(request)
    request.META[_PLACE] = share.enter(request.META.get("REMOTE_ADDR", ""))


def wait_to_draw(request: HttpRequest, view: View) -> None:
    """Wait until the request may run a page's view.

    A `guarded` view may raise what `admit` does. Any other page is never refused: if its turn is
    slow to come, it is drawn all the same.
    """
    if getattr(view, "is_guarded", False):
        admit(request)
    if _PLACE not in request.META and _PAGE_PLACE not in request.META:
        has_place = _drawing.acquire(blocking=False)
        if not has_place:
            release_connection()
            has_place = _drawing.acquire(timeout=_LONGEST_PAGE_WAIT_SECONDS)
        request.META[_PAGE_PLACE] = has_place


def _leave_pages(request: HttpRequest) -> None:
    if request.META.pop(_PAGE_PLACE, False):
        _drawing.release()


def admit_sign_in(request: HttpRequest) -> None:
    """Wait until this request may check a password. Raises TooFast."""
    request.META[_PLACE] = sign_in_share.enter(request.META.get("REMOTE_ADDR", ""))


def leave(request: HttpRequest) -> None:
    """Give back any place that the request has taken. The middleware calls this."""
    _leave_pages(request)
    if place := request.META.pop(_PLACE, None):
        place.close()


def guarded(view: View) -> View:
    """Admit each request before the view runs. Below a `caching` decorator, kept pages are free."""

    @wraps(view)
    def guarded_view(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        admit(request)
        return view(request, *args, **kwargs)

    guarded_view.is_guarded = True  # type: ignore[attr-defined]
    return guarded_view


def limit_text(request: HttpRequest, text: str, field: str = "text") -> None:
    """Raise TooLarge if a caller without an account sends too long a text."""
    if len(text) > MOST_CHARACTERS and not has_account(request):
        message = _(
            "Without an account, a text may have up to %(limit)d characters. Sign in to send more."
        )
        raise TooLarge(message % {"limit": MOST_CHARACTERS}, field)


def limit_turns(request: HttpRequest, turns: int) -> None:
    """Raise TooLarge if a caller without an account asks for work on too long a game."""
    if turns > MOST_TURNS and not has_account(request):
        message = _(
            "This game has %(turns)d turns. Without an account, this page takes up to "
            "%(limit)d. Sign in to see it."
        )
        raise TooLarge(message % {"turns": turns, "limit": MOST_TURNS})
