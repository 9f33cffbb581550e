"""How the OpenAPI description of the API is made."""

import threading
from typing import Any

from drf_spectacular import generators, openapi
from drf_spectacular.utils import OpenApiParameter

from games.http import costly


class Schema(openapi.AutoSchema):
    """Describes ids as the numbers they are, and the errors that any route may give."""

    def get_override_parameters(self) -> list[Any]:
        pk = OpenApiParameter("id", int, OpenApiParameter.PATH)
        return [pk] if "{id}" in self.path else []

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        if operation := super().get_operation(*args, **kwargs):
            operation["responses"]["4XX"] = {
                "description": "An object whose keys name the fields at fault, or else `detail`.",
                "content": {"application/json": {"schema": {"type": "object"}}},
            }
        return operation


class Generator(generators.SchemaGenerator):
    """Makes one schema at a time. Views share state meanwhile, so two at once would fail."""

    _lock = threading.Lock()

    def get_schema(self, request: Any = None, public: bool = False) -> Any:
        if request:
            costly.admit(request)
        with self._lock:
            return super().get_schema(request, public)  # type: ignore[no-untyped-call]
