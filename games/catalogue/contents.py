"""A collection as a book: its games in order, under chapters."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, Q, QuerySet

from engine.findings import LawError
from engine.laws.position import Position
from engine.notation.diagrams import start_of
from engine.notation.record import Record, Tag
from games.catalogue import books
from games.models import Collection, Game, Member, Stamp, Viewer, Visibility


class Place(NamedTuple):
    collection: Collection
    chapter: str
    previous: int | None
    next: int | None


class Chapter(NamedTuple):
    """`groups` are runs of games on one figure. A game that shares none is a group of one."""

    title: str
    groups: list[list[Game]]


class LedgerRow(NamedTuple):
    entry: books.LedgerEntry
    games: list[Game]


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


def chapters(listed: Iterable[Member]) -> list[Chapter]:
    def figure(game: Game) -> str | int:
        return (tags_of(game).tag("Figure") if game.library_key else "") or game.pk

    found = []
    for title, run in groupby(listed, key=lambda member: member.chapter):
        groups = groupby((member.game for member in run), key=figure)
        found.append(Chapter(title, [list(games) for _figure, games in groups]))
    return found


def tags_of(game: Game) -> Record:
    """Return a record with the game's tags alone, without reading its text.

    A game that is not judged yet has none. Select `description` with the game to save a query.
    """
    pairs = game.description.tags if hasattr(game, "description") else ()
    return Record(tuple(Tag(name, value) for name, value in pairs))


def starting_position(game: Game) -> Position | None:
    """Return the position that a game's tags give, or None if it starts from the talons."""
    try:
        return start_of(tags_of(game))[0]
    except LawError:
        return None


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
    """Return Soumille's game, and the shelves that hold something, in the order of the books."""
    public = Q(games__visibility=Visibility.PUBLIC, games__deleted=None)
    shelves = Collection.objects.exclude(library_key="").annotate(size=Count("games", public))
    order = {key: place for place, key in enumerate(books.books())}
    return {
        "first": Game.objects.visible_to(viewer).filter(library_key="soumille-1738").first(),
        "shelves": sorted(
            shelves.filter(size__gt=0), key=lambda shelf: order.get(shelf.library_key, len(order))
        ),
    }


def library_games(keys: Sequence[str], viewer: Viewer) -> dict[str, Game]:
    """Return the games of these Keys that the viewer may see."""
    if not keys:
        return {}
    games = Game.objects.visible_to(viewer).filter(library_key__in=keys).select_related("source")
    return {game.library_key: game for game in games}


def ledger(book: str, viewer: Viewer) -> list[LedgerRow]:
    entries = books.ledger(book)
    games = library_games([key for entry in entries for key in entry.records], viewer)
    return [
        LedgerRow(entry, [games[key] for key in entry.records if key in games]) for entry in entries
    ]
