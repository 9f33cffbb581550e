"""Link games to the players, events and sources that their tags name."""

from collections.abc import Mapping

from django.utils.translation import gettext_lazy as _

from engine.notation.folding import fold
from engine.notation.tokens import TYPED_SIDES
from games.catalogue import spellings
from games.derived.derivation import Derivation, Text
from games.models import Event, Game, Player, Source
from games.models.catalogue import entry_name

_NOBODY = {"", "?", "-", "*"}
_PLACEHOLDERS = {
    *_NOBODY,
    *(side for side in TYPED_SIDES if len(side) > 1),
    *("anonyme", "anonymous", "anon", "inconnu", "inconnue", "unknown", "nn", "n.n", "n. n", "x"),
    *("joueur inconnu", "joueur anonyme", "unknown player", "anonymous player"),
}
# For each kind of entry, the game's columns that point to one, and their tags.
_LINKS: dict[type[Player | Event | Source], dict[str, str]] = {
    Player: {"white_player": "White", "black_player": "Black"},
    Event: {"event": "Event"},
    Source: {"source": "Source"},
}

Names = dict[str, str]


class CatalogueLinks(Derivation[Names]):
    name, title, version, needs = "links", _("Links to the catalogue"), 3, ("verdict",)

    def compute(self, text: Text) -> Names:
        """A guest may have typed any name, so his side is linked to no player."""
        guests = text.record.tag("Guest").title().split()
        return {
            column: "" if tag in guests else _name(text.record.tag(tag), model is Player)
            for model, tags in _LINKS.items()
            for column, tag in tags.items()
        }

    def columns(self, results: Mapping[int, Names]) -> dict[int, dict[str, int | None]]:
        """Entries are made in one order, so that two workers cannot wait for each other."""
        links: dict[int, dict[str, int | None]] = {pk: {} for pk in results}
        for model, tags in _LINKS.items():
            wanted = sorted({names[column] for names in results.values() for column in tags} - {""})
            entries = model.objects.filter(name__in=wanted).values_list("name", "pk")
            known = dict(entries)
            if missing := [name for name in wanted if name not in known]:
                _add_entries(model, missing)
                known = dict(entries.all())
            for pk, names in results.items():
                links[pk] |= {f"{column}_id": known.get(names[column]) for column in tags}
        return links

    def verify(self, results: Mapping[int, Names], games: Mapping[int, Game]) -> set[int]:
        paths = [f"{column}__name" for tags in _LINKS.values() for column in tags]
        stored = Game.objects.filter(pk__in=results).values_list("pk", *paths)
        return {
            pk for pk, *names in stored if [n or "" for n in names] != list(results[pk].values())
        }


def _add_entries(model: type[Player | Event | Source], names: list[str]) -> None:
    """Only an editor can tell whether two spellings of a source are one edition."""
    if issubclass(model, Source):
        new = [Source(name=name, folded=fold(name)) for name in names]
        Source.objects.bulk_create(new, ignore_conflicts=True)
    else:
        spellings.add(model, names)


def _name(value: str, is_person: bool) -> str:
    if fold(value).strip("?.()[] ") in (_PLACEHOLDERS if is_person else _NOBODY):
        return ""
    return entry_name(value)
