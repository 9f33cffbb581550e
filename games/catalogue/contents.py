"""A collection as a book: its games in order, under chapters."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, Q, QuerySet

from games.models import Collection, Game, Member, Stamp, Viewer, Visibility


class Place(NamedTuple):
    collection: Collection
    chapter: str
    previous: int | None
    next: int | None


def members(collection: int, viewer: Viewer) -> QuerySet[Member]:
    seen = Game.objects.visible_to(viewer)
    return Member.objects.filter(collection=collection, game__in=seen).order_by(*Member.ORDER)


def place_of(game: Game, viewer: Viewer, wanted: int = 0) -> Place | None:
    """Where a game stands in the `wanted` collection, or else in its first."""
    own = list(Member.objects.filter(game=game).select_related("collection").order_by("id"))
    if not own:
        return None
    member = next((each for each in own if each.collection_id == wanted), own[0])
    ids = [None, *members(member.collection_id, viewer).values_list("game_id", flat=True), None]
    at = ids.index(game.pk)
    return Place(member.collection, member.chapter, ids[at - 1], ids[at + 1])


@transaction.atomic
def arrange(collection: Collection, changes: Mapping[int, tuple[float, str]]) -> None:
    """Give some games, by id, a new place and chapter. Those that were moved win a tie."""
    rows = list(Member.objects.filter(collection=collection).order_by(*Member.ORDER))

    def rank(pair: tuple[int, Member]) -> tuple[float, float]:
        place = changes.get(pair[1].game_id, pair)[0]
        return place, place - pair[0]

    for place, (_old, member) in enumerate(sorted(enumerate(rows, 1), key=rank), 1):
        member.place, member.chapter = place, changes.get(member.game_id, (0, member.chapter))[1]
    Member.objects.bulk_update(rows, ["place", "chapter"], batch_size=300)
    Stamp.renew()


def library(viewer: Viewer) -> dict[str, Any]:
    """What a visitor came for: Soumille's game, and the books as shelves."""
    public = Q(games__visibility=Visibility.PUBLIC, games__deleted=None)
    shelves = Collection.objects.exclude(library_key="").annotate(size=Count("games", public))
    return {
        "first": Game.objects.visible_to(viewer).filter(library_key="soumille-1738").first(),
        "shelves": shelves.filter(size__gt=0).order_by("pk"),
    }
