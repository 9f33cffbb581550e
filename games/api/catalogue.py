"""Players, sources, events and collections."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins
from rest_framework import serializers as s
from rest_framework.decorators import action
from rest_framework.permissions import IsAdminUser
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import Costly, Plain, ViewSet, validated, whole_number
from games.api.stats import StandingsSerializer, standings_response
from games.catalogue import aliases, contents, entries
from games.errors import Refusal
from games.models import Collection, Event, Player, Source
from games.stats.selection import Selection


class PlayerSerializer(s.ModelSerializer[Player]):
    spellings = s.SerializerMethodField(
        help_text="The player's spellings by id, the main one first."
    )

    class Meta:
        model = Player
        fields = ["id", "name", "notes", "spellings"]

    def get_spellings(self, player: Player) -> dict[str, str]:
        return {
            str(each.pk): each.name
            for each in aliases.family(Player, player.pk, self.context["request"].user)
        }


class SourceSerializer(s.ModelSerializer[Source]):
    class Meta:
        model = Source
        fields = ["id", "name", "author", "title", "edition", "year", "facsimile", "notes"]


class EventSerializer(s.ModelSerializer[Event]):
    class Meta:
        model = Event
        fields = ["id", "name", "trous_to_win", "notes"]


class CollectionSerializer(s.ModelSerializer[Collection]):
    class Meta:
        model = Collection
        fields = ["id", "name", "notes"]


class MemberSerializer(Plain):
    game = whole_number(source="game_id")
    chapter = s.CharField(default="", allow_blank=True, max_length=200)


class MergeSerializer(Plain):
    alias_of = whole_number()


class Entries(mixins.ListModelMixin, mixins.RetrieveModelMixin, mixins.UpdateModelMixin, ViewSet):
    http_method_names = ["get", "head", "options", "post", "patch", "delete"]

    def visible(self) -> QuerySet[Any]:
        raise NotImplementedError

    def get_queryset(self) -> QuerySet[Any]:
        return entries.named(
            self.visible(), self.request.query_params.get("q", ""), self.request.user
        )

    def check_object_permissions(self, request: Request, obj: Any) -> None:
        if request.method not in ("GET", "HEAD", "OPTIONS") and not entries.may_describe(
            obj, request.user
        ):
            self.permission_denied(request)

    @extend_schema(parameters=[OpenApiParameter("q", description="Words of the name.")])
    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return super().list(request, *args, **kwargs)


class Spellings(Entries):
    model: Any

    def visible(self) -> QuerySet[Any]:
        return (entries.one_of_each if self.action == "list" else entries.seen)(
            self.model, self.request.user
        )

    @extend_schema(request=MergeSerializer)
    @action(["post"], detail=True, permission_classes=[IsAdminUser])
    @transaction.atomic
    def merge(self, request: Request, pk: str) -> Response:
        """Make this spelling an alias of another."""
        main = self.visible().filter(pk=validated(MergeSerializer, request)["alias_of"]).first()
        if not main:
            raise Refusal(_("There is no such entry."), "alias_of")
        aliases.merge(self.get_object(), main)
        return self.retrieve(request)

    @extend_schema(request=None)
    @action(["post"], detail=True, permission_classes=[IsAdminUser])
    def part(self, request: Request, pk: str) -> Response:
        """Make this spelling an entry of its own again."""
        aliases.part(self.get_object())
        return self.retrieve(request)


class Players(Spellings):
    model, serializer_class = Player, PlayerSerializer


class Sources(Spellings):
    model, serializer_class = Source, SourceSerializer


class Events(Spellings):
    model, serializer_class = Event, EventSerializer

    @transaction.atomic
    def perform_update(self, serializer: Any) -> None:
        """The length of its games is the event's, whichever spelling is asked to change it."""
        event = serializer.save()
        if "trous_to_win" in serializer.validated_data:
            spellings = aliases.merged_with(Event, event.pk, self.request.user)
            Event.objects.filter(pk__in=spellings).update(trous_to_win=event.trous_to_win)

    @extend_schema(responses=StandingsSerializer)
    @action(detail=True, url_path="standings", throttle_classes=[Costly])
    def table(self, request: Request, pk: str) -> Response:
        """The event's players, in order of rank."""
        return standings_response(Selection({"event_id": self.get_object().pk}, request.user))


class Collections(mixins.CreateModelMixin, mixins.DestroyModelMixin, Entries):
    serializer_class = CollectionSerializer

    def visible(self) -> QuerySet[Collection]:
        return entries.collections(self.request.user)

    def perform_create(self, serializer: Any) -> None:
        serializer.save(owner=self.user)

    @extend_schema(request=MemberSerializer(many=True), responses=MemberSerializer(many=True))
    @action(["get", "post"], detail=True, url_path="contents", pagination_class=None)
    def in_order(self, request: Request, pk: str) -> Response:
        """The games in order. POST puts those that it lists first, in its order and chapters."""
        collection = self.get_object()
        if request.method == "POST":
            sent = MemberSerializer(data=request.data, many=True)
            sent.is_valid(raise_exception=True)
            rows = list(sent.validated_data)
            contents.arrange(
                collection,
                {row["game_id"]: (n - len(rows), row["chapter"]) for n, row in enumerate(rows)},
            )
        return Response(
            MemberSerializer(contents.members(collection.pk, request.user), many=True).data
        )
