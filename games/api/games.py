"""Games: reading, exporting, revising and repairing them."""

from typing import Any

from django.db import transaction
from django.http import Http404, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from engine.laws.side import Side
from engine.referee.game import replay
from engine.reports import variations_json
from games.api import game_shapes as shapes
from games.api.base import EXPORT, FILTERS, Costly, ViewSet, validated
from games.archive import copies, downloads, revisions
from games.catalogue import entries, matches
from games.derived import reviews
from games.editor import repairs
from games.errors import Refusal
from games.models import Game, GameQuerySet, Review, Verdict
from games.replay import opinion
from games.search.filters import GameSearch

_EXPORTED = {(200, "text/plain"): str, (200, "text/csv"): str, (200, "application/json"): Any}


@extend_schema_view(list=extend_schema(parameters=FILTERS))
class Games(mixins.ListModelMixin, mixins.RetrieveModelMixin, ViewSet):
    def get_serializer_class(self) -> Any:
        return shapes.GameSerializer if self.action == "list" else shapes.GameDetailSerializer

    def get_queryset(self) -> GameQuerySet:
        if self.action == "list":
            return GameSearch(self.request.query_params, self.request.user).checked().games()
        return Game.objects.visible_to(self.request.user)

    def editable(self) -> Game:
        if game := Game.objects.editable_by(self.request.user).filter(pk=self.kwargs["pk"]).first():
            return game
        self.get_object()
        raise PermissionDenied

    def answer(self, game: Game) -> Response:
        return Response(self.get_serializer(game).data)

    @extend_schema(request=shapes.GameChangeSerializer)
    @transaction.atomic
    def partial_update(self, request: Request, pk: str) -> Response:
        """Edit the text, which makes a revision, or change how the game is kept."""
        # A collection may hold any game that its owner sees.
        only_collections = isinstance(request.data, dict) and request.data.keys() == {"collections"}
        seen = self.get_queryset().filter(pk=pk).first() if only_collections else None
        game, change = seen or self.editable(), validated(shapes.GameChangeSerializer, request)
        if "text" in change:
            revisions.revise(
                game, change["text"], self.user, change["base_revision"], change.get("note", "")
            )
        if "visibility" in change:
            revisions.set_visibility(game, change["visibility"])
        if "copy_of" in change:
            original = self.get_queryset().filter(pk=change["copy_of"] or 0).first()
            if change["copy_of"] is not None and not original:
                raise Refusal(_("There is no such game."), "copy_of")
            copies.link(game, original)
        if "collections" in change:
            chosen = entries.own_collections(self.user).filter(pk__in=change["collections"])
            if len(chosen) < len(set(change["collections"])):
                raise Refusal(_("You have no such collection."), "collections")
            entries.set_collections(game, chosen, self.user)
        return self.answer(game)

    def destroy(self, request: Request, pk: str) -> Response:
        """Take the game out of sight. `restore` brings it back."""
        game = self.editable()
        if game.deleted:
            raise Http404
        revisions.set_deleted(game, True, self.user)
        return Response(status=204)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def restore(self, request: Request, pk: str) -> Response:
        revisions.set_deleted(game := self.editable(), False, self.user)
        return self.answer(game)

    @extend_schema(responses=shapes.TurnSerializer(many=True))
    @action(detail=True, pagination_class=None, throttle_classes=[Costly])
    def turns(self, request: Request, pk: str) -> Response:
        """Every turn that replays."""
        game = self.get_object()
        rows = shapes.TurnSerializer(game.turns.order_by("index"), many=True).data
        judged = replay(game.current_revision().record())
        for row, turn in zip(rows, judged.turns, strict=False):
            row["judgement"] = turn.turn.clauses.judgement or None
            row["variations"] = variations_json(turn, judged)
        return Response(rows)

    @extend_schema(request=None, responses={200: dict, 202: dict})
    @action(["get", "post"], detail=True, permission_classes=[AllowAny], throttle_classes=[Costly])
    def review(self, request: Request, pk: str) -> Response:
        """The evaluator's opinion, or 202 while it waits. POST puts it before other reviews."""
        game = self.get_object()
        judged = replay(game.current_revision().record())
        if obstacle := opinion.obstacle(judged):
            raise Refusal(obstacle)
        if found := Review.objects.filter(game=game).values("turns", "white", "black").first():
            return Response({**found, "note": opinion.note(judged)})
        if request.method == "POST":
            reviews.ask(game)
        return Response({"detail": _("The review is being made.")}, status=202)

    @extend_schema(responses=shapes.RevisionSerializer(many=True))
    @action(detail=True, url_path="revisions")
    def history(self, request: Request, pk: str) -> Response:
        page = self.paginate_queryset(self.get_object().revisions.select_related("author"))
        return self.get_paginated_response(shapes.RevisionSerializer(page, many=True).data)

    @extend_schema(request=shapes.RevertSerializer)
    @action(["post"], detail=True)
    def revert(self, request: Request, pk: str) -> Response:
        """Make an earlier revision's text the next revision."""
        game, asked = self.editable(), validated(shapes.RevertSerializer, request)
        revisions.revert(game, asked["revision"], self.user, asked["base_revision"])
        return self.answer(game)

    @extend_schema(responses=shapes.CopiesSerializer)
    @action(detail=True, url_path="copies")
    def same_play(self, request: Request, pk: str) -> Response:
        game = self.get_object()
        found = {
            "linked": copies.linked(game, request.user),
            "probable": copies.probable(game, request.user),
        }
        return Response(shapes.CopiesSerializer(found).data)

    @extend_schema(request=None, responses=shapes.RepairSerializer)
    @action(["get", "post"], detail=True)
    def repair(self, request: Request, pk: str) -> Response:
        """POST starts the search for corrections to an invalid game, and GET follows it."""
        if request.method != "POST":
            game = self.get_object()
            return Response(
                shapes.RepairSerializer(
                    get_object_or_404(game.repairs, revision=game.revision)
                ).data
            )
        if (game := self.editable()).status != Verdict.INVALID:
            raise Refusal(_("Only an invalid game can be repaired."))
        return Response(shapes.RepairSerializer(repairs.request(game)).data)

    @extend_schema(request=shapes.AcceptSerializer)
    @action(["post"], detail=True, url_path="repair/accept")
    def accept(self, request: Request, pk: str) -> Response:
        game, asked = self.editable(), validated(shapes.AcceptSerializer, request)
        repairs.accept(game, asked["base_revision"], asked["proposal"], self.user)
        return self.answer(game)

    @extend_schema(responses=shapes.MatchSerializer)
    @action(detail=True, throttle_classes=[Costly])
    def match(self, request: Request, pk: str) -> Response:
        """The score sheet of the partie à écrire that this marqué belongs to."""
        if not (game := self.get_object()).a_ecrire:
            raise Http404
        sheet = matches.score_sheet(game, request.user)
        name, players, lines, (_marques, losses, postillons), doubts = sheet
        marques = [
            {
                "game": line.game.pk,
                "round": line.round,
                "trous": [side.trous for side in line.score],
            }
            | (line.marque._asdict() if line.marque else {})
            for line in lines
        ]
        sums = {"losses": [losses[s] for s in Side], "postillons": [postillons[s] for s in Side]}
        state = {"whole": not doubts, "doubts": doubts, "agreed": sheet.agreed}
        return Response({"name": name, "players": players, "marques": marques, **sums, **state})

    @extend_schema(parameters=EXPORT, responses=_EXPORTED)
    @action(detail=True)
    def export(self, request: Request, pk: str) -> StreamingHttpResponse:
        return downloads.one_game(request, self.get_object(), request.GET.get("format", "ttn"))

    @extend_schema("games_export_all", [*EXPORT, *FILTERS], responses=_EXPORTED)
    @action(detail=False, url_path="export")
    def export_all(self, request: Request) -> StreamingHttpResponse:
        return downloads.search(request, request.GET.get("format", "ttn"))
