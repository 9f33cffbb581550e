"""A position: what each throw would do, and what the archive's games did."""

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from engine.reports import throw_json
from games.api.base import Costly, parameters
from games.errors import Refusal, in_words
from games.explorer.forms import PositionForm
from games.explorer.lookup import look_up
from games.http.requests import number


class Explorer(APIView):
    throttle_classes = [Costly]

    @extend_schema(
        parameters=[*parameters(PositionForm.base_fields), OpenApiParameter("page", int)],
        responses=dict,
    )
    def get(self, request: Request) -> Response:
        """`dice` and a choice's `after` narrow the list of `turns`."""
        if not (form := PositionForm(request.query_params)).is_valid():
            raise Refusal.of_form(form)
        found = look_up(form.cleaned_data, number(request.query_params, "page", 1))
        return Response(
            {
                "position": str(found.position),
                "side": found.side,
                "flaw": found.flaw and in_words(found.flaw),
                "chances": found.chances,
                "throws": [throw_json(throw, found.side) for throw in found.throws],
                "choices": [
                    vars(choice) | {"position": str(choice.position)}
                    for choices in found.choices.values()
                    for choice in choices
                ],
                "count": found.total,
                "turns": [
                    {"game": t.game_id, "turn": t.number, "dice": t.dice, "play": t.play}
                    for t in found.turns
                ],
            }
        )
