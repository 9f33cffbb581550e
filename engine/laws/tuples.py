"""A cheaper way to make the few named tuples that every turn needs."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

Row = TypeVar("Row", bound=tuple[Any, ...])


def maker(kind: type[Row]) -> Callable[[tuple[Any, ...]], Row]:
    """`maker(Move)((1, 7, 0))` equals `Move(1, 7, 0)` at a third of the cost. Give every field."""
    return partial(tuple.__new__, kind)
