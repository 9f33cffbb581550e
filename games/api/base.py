"""What the API's views share: who is asking, and the words of the schema."""

from typing import Any, cast

from django import forms
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers, viewsets
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle
from rest_framework.views import APIView

from engine.notation.numbering import NUMBERINGS
from games.archive.exports import FORMATS
from games.database import LARGEST_ID
from games.http import costly
from games.models import User
from games.search.filters import GameSearch

Plain = serializers.Serializer[Any]


class Costly(BaseThrottle):
    """Puts a route behind the guard of `games.http.costly`, which raises its own refusals."""

    def allow_request(self, request: Request, view: APIView) -> bool:
        costly.admit(request)
        return True


class ViewSet(viewsets.GenericViewSet[Any]):
    lookup_value_regex = "[0-9]{1,15}"

    @property
    def user(self) -> User:
        """The user of a route that requires one."""
        return cast(User, self.request.user)


def validated(form: type[Plain], request: Request) -> dict[str, Any]:
    sent = form(data=request.data, context={"request": request})
    sent.is_valid(raise_exception=True)
    return dict(sent.validated_data)


def whole_number(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=LARGEST_ID, **options)


def parameters(fields: dict[str, forms.Field]) -> list[OpenApiParameter]:
    """A form's fields as the parameters of a query."""
    return [
        OpenApiParameter(
            name,
            int if isinstance(field, forms.IntegerField) else str,
            description=str(field.label or ""),
            enum=[value for value, _label in getattr(field, "choices", ()) if value] or None,
            many=isinstance(field, forms.MultipleChoiceField),
        )
        for name, field in fields.items()
    ]


FILTERS = parameters({name: each.field for name, each in GameSearch.base_filters.items()})
EXPORT = [
    OpenApiParameter("format", enum=list(FORMATS), default="ttn"),
    OpenApiParameter("numbering", enum=list(NUMBERINGS), default="own"),
]
