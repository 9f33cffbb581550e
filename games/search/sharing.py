"""Figures that take a pass over many games, kept for every page and reader that asks the same."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db.models import Count

from games.http import caching
from games.models import GameQuerySet

Result = TypeVar("Result")


def shared(games: GameQuerySet, inputs: object, compute: Callable[[], Result]) -> Result:
    """Return what `compute` gives for these games and `inputs`, until a game is added or edited.

    It is kept under the games' SQL, which says who may see them, so nothing private is shared.
    """
    try:
        sql = games.query.sql_with_params()
    except EmptyResultSet:
        return compute()
    return caching.until_games_change((sql, inputs), compute)


def count_by(games: GameQuerySet, *columns: str) -> list[Any]:
    """Return a row for each distinct value of the columns: those values, then a count of games."""
    counts = games.order_by().values_list(*columns).annotate(Count("pk"))
    return shared(games, ("counts", columns), lambda: list(counts))
