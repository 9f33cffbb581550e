"""The evaluator's advice, and the study board that is built on it. Anyone may ask."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import SimpleRateThrottle
from rest_framework.views import APIView

from engine.evaluation.advice import advice_json, advise
from engine.findings import LawError
from engine.laws.options import OPTIONS
from engine.laws.side import Side
from engine.referee.state import Terms, state_at
from games.api.base import Costly, Plain, validated
from games.api.editor import DiceField
from games.board.geometry import Table
from games.derived.reviews import MOST_TURNS
from games.editor.transcription import Transcription
from games.errors import Refusal, in_words
from games.http import costly
from games.study import turns

LONGEST_STUDY = 40_000
_SIDES = list(map(str, Side))


class AdviceSerializer(Plain):
    position = s.CharField(max_length=400, help_text="White, then Black: 1:15 / 1:15.")
    dice = DiceField(max_length=30)
    side = s.ChoiceField(_SIDES, default="white")
    score = s.CharField(default="", allow_blank=True, max_length=40, help_text="Before the throw.")
    throw = s.IntegerField(default=0, min_value=0, max_value=10_000)
    rules = s.ListField(child=s.ChoiceField(OPTIONS), default=list, max_length=len(OPTIONS))
    depth = s.IntegerField(default=1, min_value=1, max_value=2, help_text="2 is rationed.")


class DeepAdvice(SimpleRateThrottle):
    """Depth 2 costs fifty times as much as depth 1."""

    rate = "20/minute"

    def get_cache_key(self, request: Request, view: APIView) -> str | None:
        if request.query_params.get("depth", "1") == "1":
            return None
        return f"deep-advice-{request.user.pk or request.META.get('REMOTE_ADDR')}"


class Advice(APIView):
    throttle_classes = [DeepAdvice, Costly]

    @extend_schema(parameters=[AdviceSerializer], responses=dict)
    def get(self, request: Request) -> Response:
        """Every legal choice in the ordinary game, best first, with the thrower's chance."""
        form = AdviceSerializer(data=request.query_params)
        form.is_valid(raise_exception=True)
        asked = form.validated_data
        try:
            state = state_at(asked["position"], Side(asked["side"]), asked["score"], asked["throw"])
        except LawError as error:
            field = "score" if error.law.startswith("score") else "position"
            raise Refusal(in_words(error), field) from None
        terms = Terms(frozenset(asked["rules"]))
        return Response(advice_json(advise(state, asked["dice"], terms, asked["depth"]), terms))


class ReviewedTurnSerializer(Plain):
    side = s.ChoiceField(_SIDES)
    white_wins = s.FloatField(min_value=0, max_value=1)
    loss = s.FloatField(min_value=0, max_value=1)
    luck = s.FloatField(min_value=-1, max_value=1)
    forced = s.BooleanField()
    grade = s.CharField(allow_blank=True, max_length=2)


class StudySerializer(Plain):
    text = s.CharField(allow_blank=True, trim_whitespace=False, max_length=LONGEST_STUDY)
    first = s.ChoiceField(_SIDES, default="white")
    dice = DiceField(required=False, max_length=30)
    play = s.CharField(required=False, max_length=200, help_text="A play, or `best`.")
    marks = s.IntegerField(default=None, allow_null=True, min_value=0, max_value=200)
    beside = s.CharField(default="", allow_blank=True, max_length=200)
    flip = s.BooleanField(default=False)
    rows = s.ListField(child=ReviewedTurnSerializer(), default=list, max_length=MOST_TURNS)


class Study(APIView):
    authentication_classes: list[Any] = []
    permission_classes = [AllowAny]
    throttle_classes = [Costly]

    @extend_schema(request=StudySerializer, responses=dict)
    def post(self, request: Request) -> Response:
        """What the study pages show. Its answer is theirs, and may change with them."""
        asked = validated(StudySerializer, request)
        work = Transcription(asked["text"], first=Side(asked["first"]))
        costly.limit_turns(request, len(work.lines))
        table = Table(asked["flip"])
        if asked["rows"]:
            return Response(turns.reviewed(work, asked["rows"]))
        if "dice" not in asked:
            return Response(turns.view(work, table))
        if "play" not in asked:
            return Response(turns.thrown(work, table, asked["dice"]))
        choice = asked["dice"], asked["play"], asked["marks"], asked["beside"]
        return Response(turns.played(work, table, *choice))
