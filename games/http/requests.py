"""What many views read from a request."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from engine.notation.numbering import NUMBERINGS, OWN, Numbering
from games.database import LARGEST_ID
from games.errors import Refusal
from games.http import costly
from games.models import Game, Revision, User

# In characters. A game of 300 turns has about 8,000.
_LONG_TEXT = 15_000


def signed_in(request: HttpRequest) -> User:
    """The user of a view that requires one."""
    assert isinstance(request.user, User)
    return request.user


def number(data: Any, name: str, default: int | None = None) -> int:
    try:
        value = forms.IntegerField(min_value=0, max_value=LARGEST_ID).clean(data.get(name, default))
    except forms.ValidationError:
        raise Refusal(_("“%(name)s” must be a whole number.") % {"name": name}, name) from None
    return int(value or 0)


def choice(data: Any, name: str, choices: Any, default: str = "") -> str:
    if (value := data.get(name) or default) not in choices:
        facts = {"name": name, "choices": ", ".join(choices)}
        raise Refusal(_("“%(name)s” must be one of: %(choices)s.") % facts, name)
    return str(value)


def numbering_asked(request: HttpRequest, default: Numbering = OWN) -> Numbering:
    return NUMBERINGS[choice(request.GET, "numbering", NUMBERINGS, default.name)]


def action(request: HttpRequest, actions: dict[str, Callable[[], object]]) -> object:
    """Do what the pressed button names."""
    return actions[choice(request.POST, "action", actions)]()


def visible_game(request: HttpRequest, pk: int) -> Game:
    """To a stranger, a private game is a game that does not exist."""
    return get_object_or_404(Game.objects.visible_to(request.user).select_related("source"), pk=pk)


def editable_game(request: HttpRequest, pk: int) -> Game:
    return get_object_or_404(Game.objects.editable_by(request.user), pk=pk)


def revision_asked(request: HttpRequest, game: Game) -> Revision:
    """The revision that the address names, or else the current one.

    Any page is costly when the text is long, so the request then goes through the guard.
    """
    wanted = number(request.GET, "rev", game.revision)
    revision = get_object_or_404(game.revisions, number=wanted)
    if len(revision.text) > _LONG_TEXT:
        costly.admit(request)
    return revision


def absolute(request: HttpRequest, path: str) -> str:
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)
