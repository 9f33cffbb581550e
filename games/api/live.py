"""Playing a game through the API. docs/playing.md walks through one."""

from typing import Any

from django.http import Http404, HttpResponseBase
from django.urls import reverse
from django.utils.cache import get_conditional_response
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers as s
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from engine.laws.options import OPTIONS
from engine.laws.side import Side
from engine.live.turn import MOST_POINTS, Awaited, Ecole, Marks
from engine.notation.record import Action
from engine.notation.writer import write_play
from games.api.base import Plain, validated, whole_number
from games.errors import Refusal
from games.http.requests import absolute
from games.live import actions, archiving, seats, starting
from games.live.forms import LEVEL_TITLES
from games.live.seats import Person
from games.models import LiveGame

_SIDES = list(map(str, Side))


def _side(**options: Any) -> s.ChoiceField:
    return s.ChoiceField(_SIDES, **options)


def _name() -> s.CharField:
    return s.CharField(default="", allow_blank=True, max_length=seats.LONGEST_NAME)


class LiveStartSerializer(Plain):
    opponent = s.ChoiceField(["friend", "computer"])
    name = _name()
    level = s.IntegerField(
        default=starting.DEFAULT_LEVEL, min_value=min(LEVEL_TITLES), max_value=max(LEVEL_TITLES)
    )
    marking = s.ChoiceField(["auto", "own"], default="auto")
    rules = s.ListField(child=s.ChoiceField(OPTIONS), default=list, max_length=len(OPTIONS))
    marques = s.IntegerField(
        default=0,
        min_value=0,
        max_value=starting.MOST_MARQUES,
        help_text="The agreed number of marqués of a partie à écrire. 0 is the ordinary game.",
    )
    private = s.BooleanField(default=False)


class LiveJoinSerializer(Plain):
    invitation = s.CharField(max_length=200)
    name = _name()


class LiveSeatedSerializer(Plain):
    seat = s.CharField(default="", allow_blank=True, max_length=200, help_text="Your secret.")


class LiveTurnSerializer(LiveSeatedSerializer):
    """Send one of `play`, `marks` and `ecole`, as `awaited` asks."""

    version = whole_number()
    play = s.CharField(required=False, max_length=200)
    marks = s.IntegerField(required=False, min_value=0, max_value=MOST_POINTS)
    ecole = s.BooleanField(required=False, help_text="True takes it, and false lets it pass.")


class LiveTakeBackSerializer(LiveSeatedSerializer):
    version = whole_number()
    accept = s.BooleanField(
        required=False, help_text="Answers the opponent's request. Without it, you ask."
    )


class LiveSoFarSerializer(Plain):
    """What has been decided in the open turn."""

    marks = s.IntegerField(allow_null=True)
    play = s.CharField(allow_null=True)
    gives = s.IntegerField(allow_null=True)


class LiveGameSerializer(Plain):
    id = s.CharField()
    url = s.URLField(help_text="The watchers' link.")
    version = s.IntegerField()
    white = s.CharField(allow_blank=True)
    black = s.CharField(allow_blank=True, help_text="Empty until the friend has joined.")
    private = s.BooleanField()
    thrower = _side(allow_null=True)
    dice = s.CharField(allow_null=True, help_text="Such as 6-5.")
    position = s.CharField(allow_null=True, help_text="Before the play: White, then Black.")
    score = s.CharField(help_text="Before the throw, or at the end: 2/10b 4/0.")
    actor = _side(allow_null=True, help_text="The side that must act now.")
    awaited = s.ChoiceField(list(map(str, Awaited)), allow_null=True)
    so_far = LiveSoFarSerializer(allow_null=True)
    choices = s.ListField(child=s.CharField(), help_text="Empty unless a play is awaited.")
    take_back_asked_by = _side(allow_null=True)
    rematch_offered_by = _side(allow_null=True)
    rematch = s.CharField(allow_null=True, help_text="The id of the next game.")
    text = s.CharField(help_text="The record so far.")
    finished = s.BooleanField()
    game = s.IntegerField(allow_null=True, help_text="Its id in the archive, once it is judged.")


class LiveSeatSerializer(LiveGameSerializer):
    side = _side()
    seat = s.CharField(help_text="The secret with which you play. It is given only once.")
    invitation = s.CharField(required=False, help_text="For the friend, to join with.")
    invitation_url = s.URLField(required=False, help_text="For a friend who joins in a browser.")


def _etag(version: int, archived_id: int | None) -> str:
    return f'"{version}-{archived_id or 0}"'


def _archived_id(batch_id: int | None) -> int | None:
    archived = archiving.archived(batch_id)
    return archived.pk if archived else None


def _answer(request: Request, live: LiveGame, status: int = 200, **more: str) -> Response:
    """As LiveGameSerializer describes it."""
    game = actions.game_of(live)
    turn = game.turn
    shown = {
        "id": live.key,
        "url": absolute(request, live.get_absolute_url()),
        "version": live.version,
        "white": live.white_name,
        "black": live.black_name,
        "private": live.private,
        "thrower": turn and turn.turn.side,
        "dice": turn and str(turn.turn.dice),
        "position": turn and str(turn.before.position),
        "score": str(turn.before.score if turn else game.endings[-1].score),
        "actor": game.actor,
        "awaited": turn and turn.awaited,
        "so_far": turn
        and {
            "marks": turn.turn.clauses.marks,
            "play": None
            if turn.turn.play is Action.OMITTED
            else write_play(turn.turn.play, turn.turn.side),
            "gives": turn.turn.clauses.gives,
        },
        "choices": [write_play(play, turn.turn.side) for play in turn.choices()] if turn else [],
        "take_back_asked_by": live.take_back_asked_by or None,
        "rematch_offered_by": live.rematch_offered_by or None,
        "rematch": live.rematch_key or None,
        "text": archiving.text(live, game),
        "finished": live.finished,
        "game": (archived_id := _archived_id(live.batch_id)),
    }
    headers = {"ETag": _etag(live.version, archived_id), "Cache-Control": "private, no-cache"}
    return Response(shown | more, status, headers=headers)


class Start(APIView):
    permission_classes = [AllowAny]

    @extend_schema(request=LiveStartSerializer, responses={201: LiveSeatSerializer})
    def post(self, request: Request) -> Response:
        """Start a game. With a token, it is your account's, and is archived when it ends."""
        asked, person = validated(LiveStartSerializer, request), Person.with_new_secret(request)
        game = starting.new_game(
            frozenset(asked["rules"]),
            own_marking=asked["marking"] == "own",
            marques=asked["marques"],
        )
        level = asked["level"] if asked["opponent"] == "computer" else 0
        live = starting.start(person, asked["name"], game, level=level, private=asked["private"])
        seat = {"side": live.host, "seat": person.secret}
        if live.invitation:
            link = reverse("live-join", args=[live.key, live.invitation])
            seat |= {"invitation": live.invitation, "invitation_url": absolute(request, link)}
        return _answer(request, live, 201, **seat)


class Join(APIView):
    permission_classes = [AllowAny]

    @extend_schema(request=LiveJoinSerializer, responses=LiveSeatSerializer)
    def post(self, request: Request, key: str) -> Response:
        """Take the free seat. An invitation works once."""
        asked, person = validated(LiveJoinSerializer, request), Person.with_new_secret(request)
        live = archiving.find(key)
        side = starting.join(live, asked["invitation"], person, asked["name"])
        return _answer(request, live, side=side, seat=person.secret)


class _WithoutAccount(APIView):
    """Here only the game's id and a seat's secret count."""

    authentication_classes: list[Any] = []
    permission_classes = [AllowAny]


def _seated(key: str, asked: dict[str, Any]) -> tuple[LiveGame, Side]:
    live = archiving.find(key)
    return live, seats.require(seats.side_of_secret(live, asked["seat"]))


class State(_WithoutAccount):
    @extend_schema(
        responses={200: LiveGameSerializer, 304: OpenApiResponse(description="No change.")}
    )
    def get(self, request: Request, key: str) -> HttpResponseBase:
        """The game as it stands. Poll it with the last ETag in `If-None-Match`."""
        found = LiveGame.objects.filter(key=key).values_list("version", "batch_id").first()
        if not found:
            raise Http404
        version, batch_id = found
        etag = _etag(version, _archived_id(batch_id))
        if unchanged := get_conditional_response(request._request, etag):
            unchanged["ETag"], unchanged["Cache-Control"] = etag, "private, no-cache"
            return unchanged
        return _answer(request, archiving.find(key))


class Turns(_WithoutAccount):
    @extend_schema(request=LiveTurnSerializer, responses=LiveGameSerializer)
    def post(self, request: Request, key: str) -> Response:
        """Play, mark, or answer about an école. The computer replies before this answers.

        400 is for an illegal play, 403 for the wrong seat, and 409 for an old version.
        """
        asked = validated(LiveTurnSerializer, request)
        live, side = _seated(key, asked)
        kinds = {"play": str, "marks": Marks, "ecole": Ecole}
        decisions = [kind(asked[name]) for name, kind in kinds.items() if name in asked]
        if len(decisions) != 1:
            raise Refusal(_("Send one of “play”, “marks” and “ecole”."), "play")
        actions.decide(live, side, asked["version"], decisions[0])
        return _answer(request, live)


class TakeBack(_WithoutAccount):
    @extend_schema(request=LiveTakeBackSerializer, responses=LiveGameSerializer)
    def post(self, request: Request, key: str) -> Response:
        """Ask to take your latest turn back, or answer the opponent's request."""
        asked = validated(LiveTakeBackSerializer, request)
        live, side = _seated(key, asked)
        if "accept" in asked:
            actions.answer_take_back(live, side, asked["version"], accepted=asked["accept"])
        else:
            actions.ask_take_back(live, side, asked["version"])
        return _answer(request, live)


class Resign(_WithoutAccount):
    @extend_schema(request=LiveSeatedSerializer, responses=LiveGameSerializer)
    def post(self, request: Request, key: str) -> Response:
        """Give up the game."""
        live, side = _seated(key, validated(LiveSeatedSerializer, request))
        actions.resign(live, side)
        return _answer(request, live)


class Rematch(_WithoutAccount):
    @extend_schema(request=LiveSeatedSerializer, responses=LiveGameSerializer)
    def post(self, request: Request, key: str) -> Response:
        """Offer a rematch, or accept one. Your secret holds the same side in the next game."""
        live, side = _seated(key, validated(LiveSeatedSerializer, request))
        starting.offer_rematch(live, side, request.META.get("REMOTE_ADDR", ""))
        return _answer(request, live)
