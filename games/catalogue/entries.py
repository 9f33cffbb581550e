"""What a viewer may see of the catalogue: an entry shows only through a game that he may see."""

import re
from collections.abc import Iterable
from string import punctuation
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from engine.notation.folding import fold
from games.models import Collection, Event, Game, Player, Revision, Source, Viewer
from games.models.catalogue import entry_name
from games.models.games import visible

_MOST_WORDS = 12
_TAGS = {"white_player": "White", "black_player": "Black", "source": "Source", "event": "Event"}
_LINKS = {Player: ("white_player", "black_player"), Source: ("source",), Event: ("event",)}


def words_of(text: str) -> list[str]:
    """What a search looks for. Quotes and punctuation around a word are no part of it."""
    words = (word.strip(punctuation + "…¿¡·") for word in re.split(r'[\s,;"]+', fold(text)))
    return (list(filter(None, words)) or fold(text).split())[:_MOST_WORDS]


def having_words(field: str, text: str) -> Q:
    """Every word of `text` is in a folded column."""
    return Q(*(Q(**{f"{field}__contains": word}) for word in words_of(text)))


def named(rows: QuerySet[Any], text: str, viewer: Viewer) -> QuerySet[Any]:
    """The entries that bear these words. One is found by any of its spellings."""
    if not text:
        return rows
    if rows.model is Collection:
        return rows.filter(
            pk__in=[row.pk for row in rows if all(w in fold(row.name) for w in words_of(text))]
        )
    words = having_words("folded", text)
    found = seen(rows.model, viewer).filter(words).values(main=Coalesce("alias_of", "pk"))
    return rows.filter(Q(pk__in=found) | Q(alias_of__in=found))


def _has_game(viewer: Viewer, link: str, *, listed: bool = False) -> Q:
    kept = Q(baseline=False) if listed else Q()
    return Q(Exists(Game.objects.filter(visible(viewer), kept, **{link: OuterRef("pk")})))


def seen(model: Any, viewer: Viewer, *, listed: bool = False) -> QuerySet[Any]:
    """The spellings of players, sources or events. `listed` leaves out the baseline's."""
    named_by = [_has_game(viewer, link, listed=listed) for link in _LINKS[model]]
    if viewer is not None and viewer.is_staff and not listed:
        named_by.append(~Q(notes=""))  # What was written stays within an editor's reach.
    spellings: QuerySet[Any] = model.objects.filter(Q(*named_by, _connector=Q.OR))
    return spellings


def one_of_each(model: Any, viewer: Viewer) -> QuerySet[Any]:
    """The main spellings. For one that the viewer may not see, its first alias that he may."""
    mains = seen(model, viewer).filter(pk=OuterRef("alias_of"))
    earlier = seen(model, viewer).filter(alias_of=OuterRef("alias_of"), pk__lt=OuterRef("pk"))
    return seen(model, viewer, listed=True).filter(
        Q(alias_of=None) | ~(Exists(mains) | Exists(earlier))
    )


def shown_spellings(spellings: Iterable[Any]) -> dict[int, Any]:
    """Return, by the id of each main spelling, the one of these that stands for its entry.

    As in `one_of_each`, that is the main spelling itself, or else its first alias.
    """
    shown: dict[int, Any] = {}
    for each in sorted(spellings, key=lambda each: (each.alias_of_id is not None, each.pk)):
        shown.setdefault(each.main_id, each)
    return shown


def successor(model: Any, pk: int, viewer: Viewer) -> Game | Player | Source | Event | None:
    """Return what took the place of an entry that a correction of the library left with no game.

    That is the entry that the corrected game names now, or the game itself if it names none.
    """
    if not (name := model.objects.filter(pk=pk).values_list("name", flat=True).first()):
        return None
    games = Game.objects.visible_to(viewer).of_library()
    earlier = Revision.objects.filter(game__in=games, number__lt=F("game__revision"))
    for revision in earlier.filter(text__contains=name).select_related("game").order_by("pk"):
        record = revision.record()
        for link in _LINKS[model]:
            if entry_name(record.tag(_TAGS[link])) == name:
                return getattr(revision.game, link) or revision.game
    return None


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


def set_collections(
    game: Game, chosen: Iterable[Collection], viewer: Viewer, before: Iterable[int] | None = None
) -> None:
    """Put a game in these of the viewer's collections and no other of them.

    `before` are those that a form showed it in, so that only what the user changed is changed.
    """
    wanted, held = {each.pk for each in chosen}, game.collections.values_list("pk", flat=True)
    shown = set(held if before is None else before)
    game.collections.remove(*own_collections(viewer).filter(pk__in=shown - wanted))
    game.collections.add(*wanted - shown)


def may_describe(entry: Player | Source | Event | Collection, viewer: Viewer) -> bool:
    """Editors describe everything; a contributor, what only his own public games name.

    An entry is shared by every game that names it, in any spelling, so its description cannot be
    private.
    """
    if viewer is None or viewer.is_staff:
        return True
    if isinstance(entry, Player) or not viewer.is_authenticated:
        return False
    if isinstance(entry, Collection):
        return entry.owner_id == viewer.pk
    (link,) = _LINKS[type(entry)]
    spelt = Q(**{link: entry.main_id}) | Q(**{f"{link}__alias_of": entry.main_id})
    public = Game.objects.live().filter(spelt, visibility="public")
    return set(public.values_list("owner", flat=True).distinct()) == {viewer.pk}
