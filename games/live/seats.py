"""Who holds a seat.

A seat is held by an account, by a secret, or by both. Only a hash of the secret is stored. A
program is given a new secret with each seat. A visitor's browser keeps one secret for all its
seats, in a cookie that no script can read, so that no page ever contains it.
"""

import hashlib
import secrets
from typing import NamedTuple

from django.conf import settings
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from engine.laws.side import Side
from games.errors import Forbidden, Refusal
from games.models import User
from games.models.live import LiveGame, Seat

LONGEST_NAME = 40
_COOKIE, _COOKIE_SECONDS = "seat", 365 * 24 * 3600


class Person(NamedTuple):
    """Whoever asks for a seat, or says that he holds one. `address` is where he asks from."""

    user: User | None
    secret: str
    address: str

    @classmethod
    def in_browser(cls, request: HttpRequest) -> "Person":
        return cls(_account(request), request.COOKIES.get(_COOKIE, ""), _address(request))

    @classmethod
    def with_new_secret(cls, request: HttpRequest) -> "Person":
        return cls(_account(request), secrets.token_urlsafe(24), _address(request))

    def side_in(self, live: LiveGame) -> Side | None:
        """The side that he plays, or None if he only watches."""
        for side in Side:
            if self.user and live.seat(side).user_id == self.user.pk:
                return side
        return side_of_secret(live, self.secret)

    def games(self) -> QuerySet[LiveGame]:
        seated = Q(pk__in=[])
        for side in Side:
            if self.user:
                seated |= Q(**{f"{side}_user": self.user})
            if self.secret:
                seated |= Q(**{f"{side}_secret_hash": _hashed(self.secret)})
        return LiveGame.objects.filter(seated)

    def seat(self, typed_name: str) -> Seat:
        """His seat in a new game. Raises Refusal for a name that a record could not hold."""
        name = " ".join(typed_name.split())
        if not name.isprintable():
            raise Refusal(_("The name holds a character that cannot be printed."), "name")
        secret_hash = _hashed(self.secret) if self.secret else ""
        if self.user:
            return Seat(account_name(self.user), self.user.pk, secret_hash)
        return Seat(name or _("Guest"), None, secret_hash)


def account_name(user: User) -> str:
    """Return the name of the account's player, or else its username. It plays under no other."""
    return user.player.name if user.player else user.get_username()


def side_of_secret(live: LiveGame, secret: str) -> Side | None:
    held = (side for side in Side if secret and live.seat(side).secret_hash == _hashed(secret))
    return next(held, None)


def require(side: Side | None) -> Side:
    if not side:
        raise Forbidden(_("You do not hold a seat in this game."), "seat")
    return side


def sitting_down(request: HttpRequest) -> Person:
    """Whoever takes a seat in a browser.

    An account's seat gets no secret, so that signing out of a shared computer gives it up.
    """
    person = Person.in_browser(request)
    if person.user:
        return person._replace(secret="")
    if not person.secret:
        raise Refusal(_("To play without an account, let this site keep a cookie, and try again."))
    return person


def give_secret(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Give the browser its secret with the form, before it is needed.

    A seat is then never lost with the answer to the request that took it.
    """
    response.set_cookie(
        _COOKIE,
        request.COOKIES.get(_COOKIE) or secrets.token_urlsafe(24),
        max_age=_COOKIE_SECONDS,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _account(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def _address(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))
