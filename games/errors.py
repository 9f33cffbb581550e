"""Refusals that pages, the API and commands each pass on in their own way."""

from typing import Any

from django.utils.translation import gettext

from engine.findings import NOTICE, LawError
from engine.notation.messages import describe


def in_words(error: LawError) -> str:
    return describe(error.at(NOTICE, 0), translate=gettext)


class Refusal(Exception):
    """The request cannot be met. The message is for the user, and `field` names its cause."""

    status = 400

    def __init__(self, message: str, field: str = "detail") -> None:
        super().__init__(message)
        self.field = field
        self.headers: dict[str, str] = {}

    @classmethod
    def of_form(cls, form: Any) -> "Refusal":
        """A form's first error."""
        field, errors = next(iter(form.errors.items()))
        return cls(f"{field}: {errors[0]}", field)


class Forbidden(Refusal):
    status = 403


class Conflict(Refusal):
    status = 409


class TooLarge(Refusal):
    status = 413


class TooFast(Refusal):
    """The same request may succeed after `retry_seconds`."""

    status = 429

    def __init__(self, message: str, field: str = "detail", retry_seconds: int = 60) -> None:
        super().__init__(message, field)
        self.headers = {"Retry-After": str(retry_seconds)}
