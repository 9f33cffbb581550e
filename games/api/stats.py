"""The statistics. Every route takes the filters of the search."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from engine.laws.jans import Kind
from games.api.base import FILTERS, Costly, Plain
from games.derived.measures import KEYS
from games.http.requests import choice, number
from games.stats import lists, rankings, standings, tables
from games.stats.selection import Selection


class JanCountSerializer(Plain):
    kind = s.CharField()
    count = s.IntegerField()
    points = s.IntegerField()


class JansSerializer(Plain):
    games = s.IntegerField()
    throws = s.IntegerField()
    jans = JanCountSerializer(many=True)


class BredouillesSerializer(Plain):
    games = s.IntegerField()
    trous_single = s.IntegerField()
    trous_double = s.IntegerField()
    grandes_bredouilles = s.IntegerField()


class StandingSerializer(Plain):
    player = s.IntegerField()
    name = s.CharField()
    rank = s.IntegerField()
    played = s.IntegerField()
    won = s.IntegerField()
    lost = s.IntegerField()
    trous_for = s.IntegerField()
    trous_against = s.IntegerField()
    against = s.DictField(
        child=s.ListField(child=s.ListField(child=s.IntegerField())),
        help_text="The player's games by each opponent's id, as [game, own trous, other's trous].",
    )
    games_won = s.ListField(child=s.IntegerField(), help_text="The games that the player won.")
    forfeits = s.ListField(child=s.IntegerField(), help_text="The games won or lost by forfeit.")
    rating = s.IntegerField(
        allow_null=True, help_text="From the whole archive. Null if no game of his is rated."
    )
    rating_margin = s.IntegerField(allow_null=True, help_text="Half the rating's 95% interval.")


_FIGURES_OF_STANDING = (
    *("player", "name", "rating", "rating_margin", "rank"),
    *("played", "won", "lost", "trous_for", "trous_against"),
)


class StandingsSerializer(Plain):
    standings = StandingSerializer(many=True)


def standings_response(selection: Selection) -> Response:
    table = standings.Standings(selection)
    met = table.meetings(table.lines, table.lines)
    return Response({"standings": [_standing(line, met[line.player]) for line in table.lines]})


def _standing(line: standings.Standing, against: standings.Against) -> dict[str, Any]:
    meetings = [meeting for own in against.values() for meeting in own]
    return {name: getattr(line, name) for name in _FIGURES_OF_STANDING} | {
        "against": {pk: [each[:3] for each in own] for pk, own in against.items()},
        "games_won": sorted(each.game for each in meetings if each.won),
        "forfeits": sorted(each.game for each in meetings if each.is_forfeit),
    }


def _selection(request: Request) -> Selection:
    return Selection(request.query_params, request.user).checked()


class Standings(APIView):
    throttle_classes = [Costly]

    @extend_schema(parameters=FILTERS, responses=StandingsSerializer)
    def get(self, request: Request) -> Response:
        """The players of any selection of games, in order of rank."""
        return standings_response(_selection(request))


class Jans(APIView):
    throttle_classes = [Costly]

    @extend_schema(parameters=FILTERS, responses=JansSerializer)
    def get(self, request: Request) -> Response:
        """What the throws scored by the laws, marked or not. Several ways count once."""
        counted = _selection(request)
        jans = [
            {"kind": kind, "count": count, "points": counted[f"jan.{kind}.points"]}
            for kind in Kind
            if (count := counted[f"jan.{kind}"])
        ]
        return Response({"games": counted["games"], "throws": counted["throws"], "jans": jans})


class Bredouilles(APIView):
    throttle_classes = [Costly]

    @extend_schema(parameters=FILTERS, responses=BredouillesSerializer)
    def get(self, request: Request) -> Response:
        """The trous are twelves completed, however they were pegged."""
        counted = _selection(request)
        keys = ("games", "trou.single", "trou.double", "grande")
        return Response(
            {
                name: counted[key]
                for name, key in zip(BredouillesSerializer().fields, keys, strict=True)
            }
        )


class Tables(APIView):
    throttle_classes = [Costly]

    @extend_schema(
        parameters=[OpenApiParameter("name", location="path", enum=rankings.TABLE_NAMES), *FILTERS],
        responses=dict,
    )
    def get(self, request: Request, name: str) -> Response:
        """Any table of the statistics pages, cell by cell."""
        counted = _selection(request)
        table = rankings.table(choice({"name": name}, "name", rankings.TABLE_NAMES), [counted])
        population = {"games": counted["games"], "throws": counted["throws"]}
        return Response(
            {
                "title": table.title,
                "note": table.note,
                **population,
                "cells": list(tables.flattened(table)),
            }
        )


class Occurrences(APIView):
    throttle_classes = [Costly]

    @extend_schema(
        parameters=[
            OpenApiParameter("measure", enum=KEYS, required=True),
            OpenApiParameter("after", int),
            *FILTERS,
        ],
        responses=dict,
    )
    def get(self, request: Request) -> Response:
        """The games or turns behind a cell's `measure`. Their amounts add up to `count`."""
        counted, key = _selection(request), choice(request.query_params, "measure", KEYS)
        items, after = lists.items(key, counted, number(request.query_params, "after", 0))
        return Response(
            {
                "count": counted[key],
                "next": after and replace_query_param(request.build_absolute_uri(), "after", after),
                "results": [
                    {
                        "game": item.game.pk,
                        "turn": item.turn or None,
                        "text": item.text,
                        "amount": item.amount,
                        "url": item.url,
                    }
                    for item in items
                ],
            }
        )
