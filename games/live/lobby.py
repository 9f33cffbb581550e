"""The pages that lead to a game: Play, an invitation, and playing on from a replay."""

import secrets
from base64 import urlsafe_b64encode
from collections.abc import Callable
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from engine.findings import LawError
from engine.live.records import play_on as begin_at
from games.errors import Conflict, Refusal, in_words
from games.http.requests import revision_asked, visible_game
from games.live import actions, archiving, seats, starting, taking_over
from games.live.forms import JoinForm, PlayOnForm, StartForm
from games.live.screen import Screen
from games.live.seats import Person
from games.live.views import terms
from games.models import LiveGame
from games.replay.views import line_asked, main_line

_GAMES_LISTED = 200


def _form_page(
    request: HttpRequest,
    template: str,
    form: forms.Form,
    context: dict[str, Any],
    sit_down: Callable[[Person, dict[str, Any]], LiveGame],
) -> HttpResponse:
    """Show a form or, once it is rightly filled, take a seat by `sit_down` and go to the game."""
    status, user = 200, Person.in_browser(request).user
    if user:
        del form.fields["name"]
    if form.is_valid():
        try:
            return redirect(sit_down(seats.sitting_down(request), {"name": ""} | form.cleaned_data))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
    context |= {
        "form": form,
        "form_id": secrets.token_urlsafe(),
        "account_name": user and seats.account_name(user),
        "must_sign_in": not user and not settings.VISITORS_MAY_PLAY,
        "days": settings.LIVE_GAME_DAYS,
    }
    return seats.give_secret(request, render(request, template, context, status=status))


def _key_of_game(request: HttpRequest, person: Person, chosen: dict[str, Any]) -> str:
    """Return the key of the game that a form starts, or nothing if the form has no id.

    The same person, form and choices give the same key, so a double click starts one game.
    """
    if not (form_id := request.POST.get("form_id")):
        return ""
    sent = (person.user and person.user.pk, person.secret, form_id, chosen)
    return urlsafe_b64encode(salted_hmac("key of a game", ascii(sent)).digest()[:12]).decode()


@never_cache
def play(request: HttpRequest) -> HttpResponse:
    def start(person: Person, chosen: dict[str, Any]) -> LiveGame:
        against_friend = chosen["opponent"] == "friend"
        game = starting.new_game(
            frozenset(chosen["rules"]),
            own_marking=chosen["marking"] == "own",
            marques=chosen["marques"] if against_friend else 0,
        )
        level = 0 if against_friend else chosen["level"]
        key = _key_of_game(request, person, chosen)
        return starting.start(
            person, chosen["name"], game, level=level, private=chosen["private"], key=key
        )

    form = StartForm(request.POST or None)
    return _form_page(request, "live/play.html", form, _my_games(request), start)


def _my_games(request: HttpRequest) -> dict[str, Any]:
    """Those in progress, the ones that wait for me first, and those that only their link keeps."""
    person = Person.in_browser(request)
    games = person.games().filter(Q(batch=None) | Q(private=True)).defer("state", "review")
    listed = [
        {"live": live, "my_turn": not live.invitation and live.to_act == person.side_in(live)}
        for live in games.exclude(to_act="").order_by("-changed")[:_GAMES_LISTED]
    ]
    return {
        "in_progress": sorted(listed, key=lambda each: not each["my_turn"]),
        "finished": games.filter(to_act="").order_by("-changed")[:_GAMES_LISTED],
    }


@never_cache
def join(request: HttpRequest, key: str, token: str) -> HttpResponse:
    live = archiving.find(key)
    if Person.in_browser(request).side_in(live):
        return redirect(live)
    if not starting.is_invitation(live, token):
        messages.info(request, _("This invitation is no longer open. You can watch the game."))
        return redirect(live)

    def sit_down(person: Person, chosen: dict[str, Any]) -> LiveGame:
        try:
            starting.join(live, token, person, chosen["name"])
        except Conflict:
            # After a double click, the first request has given him the seat.
            if not person.side_in(archiving.find(key)):
                raise
        return live

    screen = Screen(live, None)
    context = terms(screen) | {
        "host": live.white_name or live.black_name,
        "host_has_account": archiving.owner_id(live),
    }
    form = JoinForm(request.POST or None, label_suffix="")
    return _form_page(request, "live/join.html", form, context, sit_down)


@never_cache
def play_on(request: HttpRequest, pk: int) -> HttpResponse:
    """Play on against the computer from the turn that the address names."""
    source = visible_game(request, pk)
    line, index = line_asked(
        request, main_line(request, source, revision_asked(request, source), reveal=True)
    )
    if index is None:
        raise Http404
    place = taking_over.place_in(line, index, request.GET.get("tried", ""))

    def start(person: Person, chosen: dict[str, Any]) -> LiveGame:
        game = starting.new_game(line.game.terms.rules, own_marking=chosen["marking"] == "own")
        game = game._replace(comments=(taking_over.note(source, place),))
        try:
            game = begin_at(game, place.state, place.number, place.dice, actions.die)
        except LawError as error:
            raise Refusal(in_words(error)) from None
        return starting.start(
            person,
            chosen["name"],
            game,
            level=chosen["level"],
            private=chosen["private"],
            side=place.side,
            key=_key_of_game(request, person, chosen),
        )

    context = {
        "source": source,
        "place": place,
        "player": line.narrator.names[place.side],
        "board": taking_over.diagram(line, place),
    }
    form = PlayOnForm(request.POST or None, initial={"private": source.visibility == "private"})
    return _form_page(request, "live/play_on.html", form, context, start)
