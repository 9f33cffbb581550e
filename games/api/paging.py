"""Paging by the last row seen, so that rows added or removed meanwhile shift nothing."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from rest_framework.pagination import BasePagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from games.errors import Refusal
from games.http.requests import number
from games.http.responses import PAGE_SIZE

LARGEST_PAGE = 500


def _ordering(rows: QuerySet[Any]) -> tuple[str, bool]:
    """The column that the rows are sorted by before their id, and whether they descend."""
    first: Any = rows.query.order_by[0] if rows.query.order_by else "id"
    if not isinstance(first, str):
        return first.expression.name, first.descending
    return first.lstrip("-"), first.startswith("-")


def _beyond(column: str, descending: bool, cursor: str) -> Q:
    """The rows after the one that `cursor` names. Empty values come last."""
    value, _mark, pk = cursor.rpartition("_")
    further = "lt" if descending else "gt"
    later_id = Q(**{f"id__{further}": number({"cursor": pk}, "cursor")})
    if column == "id":
        return later_id
    empty = Q(**{f"{column}__isnull": True})
    if not value:
        return empty & later_id
    return Q(**{f"{column}__{further}": value}) | (Q(**{column: value}) & later_id) | empty


class Pages(BasePagination):
    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        size = min(max(number(request.query_params, "page_size", PAGE_SIZE), 1), LARGEST_PAGE)
        column, descending = _ordering(queryset)
        self.count, self.next = queryset.count(), None
        if column == "id":
            queryset = queryset.order_by("-id" if descending else "id")
        if cursor := request.query_params.get("cursor"):
            try:
                queryset = queryset.filter(_beyond(column, descending, cursor))
            except (ValueError, ValidationError):
                raise Refusal(
                    _("This cursor is not valid. Use the address given in “next”."), "cursor"
                ) from None
        rows = list(queryset[: size + 1])
        if len(rows) > size:
            last = rows[size - 1]
            value = getattr(last, column)
            cursor = f"{'' if value is None or column == 'id' else value}_{last.pk}"
            self.next = replace_query_param(request.build_absolute_uri(), "cursor", cursor)
        return rows[:size]

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"count": self.count, "next": self.next, "results": data})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        following = {"type": "string", "nullable": True}
        properties = {"count": {"type": "integer"}, "next": following, "results": schema}
        return {"type": "object", "required": list(properties), "properties": properties}

    def get_schema_operation_parameters(self, view: Any) -> list[dict[str, Any]]:
        size = {"type": "integer", "minimum": 1, "maximum": LARGEST_PAGE, "default": PAGE_SIZE}
        return [
            {"name": "page_size", "in": "query", "schema": size},
            {
                "name": "cursor",
                "in": "query",
                "schema": {"type": "string"},
                "description": "From `next`.",
            },
        ]
