"""How many records there are of each kind: games, lessons, exercises and so on."""

from collections import Counter
from typing import NamedTuple

from django.core.exceptions import EmptyResultSet
from django.db.models import Count, Q
from django.utils.translation import ngettext

from games.http import caching
from games.labels.titles import KIND_TITLES
from games.models import COUNTED, GameQuerySet

# The kinds that the list shows, and that the statistics count, unless others are asked for.
USUAL_KINDS = [str(kind) for kind in COUNTED["kind"][1]]


class KindCount(NamedTuple):
    """`noun` is the kind's name, in the singular or the plural as `total` requires."""

    kind: str
    total: int
    noun: str


def count_kinds(games: GameQuerySet) -> list[KindCount]:
    """Return a count for every kind, even one of which there is no record."""
    counts = Counter(_shared_counts(games))
    nouns = {
        "game": ngettext("game", "games", counts["game"]),
        "result": ngettext("result without moves", "results without moves", counts["result"]),
        "lesson": ngettext("lesson", "lessons", counts["lesson"]),
        "exercise": ngettext("exercise", "exercises", counts["exercise"]),
        "position": ngettext("position", "positions", counts["position"]),
    }
    return [KindCount(kind, counts[kind], noun) for kind, noun in nouns.items()]


def _shared_counts(games: GameQuerySet) -> dict[str, int]:
    """The counts are kept under the games' SQL, which says who may see them, so none leaks."""
    try:
        sql = games.order_by().values("pk").query.sql_with_params()
    except EmptyResultSet:
        return {}
    # To group the games by kind, SQLite would first sort them all.
    by_kind = {kind: Count("kind", filter=Q(kind=kind)) for kind in KIND_TITLES}
    return caching.until_games_change(("kinds", sql), lambda: games.aggregate(**by_kind))
