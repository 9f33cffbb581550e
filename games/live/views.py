"""The page of a live game, and what its script asks for."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST

from engine.laws.side import BLACK, WHITE, Side
from engine.live.turn import Ecole, Marks
from games.board.drawing import board_svg
from games.errors import Forbidden, Refusal
from games.http import costly
from games.http.requests import action, number
from games.http.responses import download
from games.labels.apparatus import comments_shown
from games.labels.titles import OPTION_TITLES
from games.live import actions, archiving, panel, review, seats, starting
from games.live.screen import Picture, Screen
from games.live.seats import Person
from games.models import LiveGame


def terms(screen: Screen) -> dict[str, object]:
    """What live/_terms.html tells of a game."""
    return {
        "live": screen.live,
        "game": screen.game,
        "options": [OPTION_TITLES[name] for name in sorted(screen.game.terms.rules)],
    }


def _screen(request: HttpRequest, key: str) -> Screen:
    live = archiving.find(key)
    return Screen(live, Person.in_browser(request).side_in(live))


def _state(request: HttpRequest, screen: Screen, first_row: int) -> panel.PageState:
    if len(screen.game.past) - first_row > costly.MOST_TURNS:
        costly.admit(request)
    return panel.page_state(request, screen, first_row)


@never_cache
@ensure_csrf_cookie
def page(request: HttpRequest, key: str) -> HttpResponse:
    screen = _screen(request, key)
    state = _state(request, screen, 0)
    picture = state["picture"]
    plates = [
        {"side": side.value, "name": screen.names[side], "score": score}
        for side, score in zip((WHITE, BLACK), picture["score"], strict=True)
    ]
    context = {
        "title": state["title"],
        "names": screen.names,
        "side": screen.side,
        "state": state,
        "plates": plates if screen.table.turned else plates[::-1],
        "board": board_svg(screen.table, picture["scene"], screen.numbering, picture["words"]),
        "comments": comments_shown(screen.game.comments, None),
    }
    return render(request, "live/game.html", context | terms(screen))


def _for_script(view: Callable[..., object]) -> Callable[..., HttpResponse]:
    """Answer with the view's result as JSON, or with a refusal that the script can show."""

    @never_cache
    @wraps(view)
    def json_view(request: HttpRequest, **address: object) -> HttpResponse:
        try:
            return JsonResponse(view(request, **address))
        except Refusal as refusal:
            return JsonResponse({"detail": str(refusal)}, status=refusal.status)

    return json_view


@_for_script
def state(request: HttpRequest, key: str) -> panel.PageState:
    """GET gives the page's state. POST does the player's `action` first."""
    live, person = archiving.find(key), Person.in_browser(request)
    side = person.side_in(live)
    if request.method == "POST":
        _act(request, live, seats.require(side), person)
    return _state(request, Screen(live, side), number(request.GET, "rows", 0))


def _act(request: HttpRequest, live: LiveGame, side: Side, person: Person) -> None:
    sent = request.POST
    version = number(sent, "version", 0)

    def claim() -> None:
        if not person.user:
            raise Forbidden(_("Sign in first."))
        actions.claim(live, side, person.user)

    action(
        request,
        {
            "play": lambda: actions.decide(live, side, version, sent.get("value", "")[:200]),
            "marks": lambda: actions.decide(live, side, version, Marks(number(sent, "value"))),
            "take-ecole": lambda: actions.decide(live, side, version, Ecole(taken=True)),
            "pass-ecole": lambda: actions.decide(live, side, version, Ecole(taken=False)),
            "take-back": lambda: actions.ask_take_back(live, side, version),
            "accept": lambda: actions.answer_take_back(live, side, version, accepted=True),
            "decline": lambda: actions.answer_take_back(live, side, version, accepted=False),
            "resign": lambda: actions.resign(live, side),
            "rematch": lambda: starting.offer_rematch(live, side, person.address),
            "claim": claim,
        },
    )


@_for_script
def past_turn(request: HttpRequest, key: str, index: int) -> Picture:
    screen = _screen(request, key)
    if index >= len(screen.game.past):
        raise Refusal(_("The game has moved on since you last saw it."))
    return review.past_turn(screen, index)


@_for_script
@costly.guarded
def hint(request: HttpRequest, key: str) -> review.Hint:
    return review.hint(_screen(request, key))


@require_POST
@_for_script
@costly.guarded
def summary(request: HttpRequest, key: str) -> review.Summary:
    return review.summary(_screen(request, key))


@never_cache
def record(request: HttpRequest, key: str) -> StreamingHttpResponse:
    live = archiving.find(key)
    text = archiving.text(live, actions.game_of(live))
    return download([text], f"{live}.ttn", "text/plain; charset=utf-8")


@never_cache
def to_replay(request: HttpRequest, key: str) -> HttpResponse:
    """Take a player to his game in the archive, under a notice from which to offer a rematch."""
    screen = _screen(request, key)
    if not (archived := archiving.archived(screen.live.batch_id)) or not screen.side:
        return redirect(screen.live)
    context = {
        "live": screen.live,
        "result": panel.result(screen),
        "opponent": screen.names[screen.side.other],
        "other_side": screen.side.other,
    }
    messages.info(request, render_to_string("live/_landing.html", context))
    return redirect(panel.address_in_archive(screen, archived))
