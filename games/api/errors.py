"""Errors are objects whose keys name the field at fault, or else `detail`."""

from typing import Any

from rest_framework.response import Response
from rest_framework.views import exception_handler

from games.errors import Refusal


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refusal):
        message = str(error) if error.field == "detail" else [str(error)]
        return Response({error.field: message}, status=error.status, headers=error.headers)
    return exception_handler(error, context)
