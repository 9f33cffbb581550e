"""What a viewer may see of the catalogue: an entry shows only through a game that he may see."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from engine.notation.folding import fold
from games.models import Collection, Event, Game, Player, Source, Viewer

_MOST_WORDS = 12


def having_words(field: str, text: str) -> Q:
    """Every word of `text` is in a folded column."""
    return Q(*(Q(**{f"{field}__contains": word}) for word in fold(text).split()[:_MOST_WORDS]))


def named(rows: QuerySet[Any], text: str, viewer: Viewer) -> QuerySet[Any]:
    """The entries that bear these words. A player is found by any of his spellings."""
    if not text:
        return rows
    if rows.model is Collection:
        return rows.filter(pk__in=[row.pk for row in rows if fold(text) in fold(row.name)])
    words = having_words("folded", text)
    if rows.model is Player:
        words |= Q(pk__in=spellings(viewer).filter(words).values("alias_of"))
    return rows.filter(words)


def _has_game(viewer: Viewer, link: str, *, listed: bool = False) -> Q:
    games = Game.objects.visible_to(viewer).filter(**{link: OuterRef("pk")})
    return Q(Exists(games.filter(baseline=False) if listed else games))


def spellings(viewer: Viewer, *, listed: bool = False) -> QuerySet[Player]:
    sides = (_has_game(viewer, f"{side}_player", listed=listed) for side in ("white", "black"))
    return Player.objects.filter(Q(*sides, _connector=Q.OR))


def people(viewer: Viewer) -> QuerySet[Player]:
    """One spelling for each player: the main one, unless the viewer may not see it."""
    mains = spellings(viewer).filter(alias_of=None).values("pk")
    return spellings(viewer, listed=True).filter(Q(alias_of=None) | ~Q(alias_of__in=mains))


def sources(viewer: Viewer) -> QuerySet[Source]:
    return Source.objects.filter(_has_game(viewer, "source"))


def events(viewer: Viewer) -> QuerySet[Event]:
    return Event.objects.filter(_has_game(viewer, "event"))


def collections(viewer: Viewer) -> QuerySet[Collection]:
    own = own_collections(viewer).values("pk")
    return Collection.objects.filter(_has_game(viewer, "collections") | Q(pk__in=own))


def own_collections(viewer: Viewer) -> QuerySet[Collection]:
    """Those that the viewer may change."""
    if viewer is None or viewer.is_staff:
        return Collection.objects.all()
    return (
        Collection.objects.filter(owner=viewer)
        if viewer.is_authenticated
        else Collection.objects.none()
    )


def set_collections(game: Game, chosen: Iterable[Collection], viewer: Viewer) -> None:
    """Put a game in these of the viewer's collections and no other of them."""
    others = game.collections.exclude(pk__in=own_collections(viewer))
    game.collections.set([*others, *chosen])


def may_describe(entry: Player | Source | Event | Collection, viewer: Viewer) -> bool:
    """Editors describe everything; a contributor, what only his own public games name.

    An entry is shared by every game that names it, so its description cannot be private.
    """
    if viewer is None or viewer.is_staff:
        return True
    if isinstance(entry, Player) or not viewer.is_authenticated:
        return False
    if isinstance(entry, Collection):
        return entry.owner_id == viewer.pk
    return set(
        entry.games.filter(visibility="public", deleted=None).values_list("owner", flat=True)
    ) == {viewer.pk}
