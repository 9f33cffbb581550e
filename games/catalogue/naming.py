"""Link games to the players, events and sources that their tags name."""

import unicodedata

from engine.notation.folding import fold
from engine.notation.record import Record
from games.models import Event, Player, Source
from games.models.catalogue import NAME_LENGTH

_NOBODY = {"", "?", "-", "*"}
_PLACEHOLDERS = _NOBODY | {"white", "black", "blanc", "noir", "blancs", "noirs", "nn", "n.n."}
_LINKS: dict[str, tuple[str, type[Player | Event | Source]]] = {
    "white_player_id": ("White", Player),
    "black_player_id": ("Black", Player),
    "event_id": ("Event", Event),
    "source_id": ("Source", Source),
}


def catalogue_links(records: dict[int, Record]) -> dict[int, dict[str, int | None]]:
    """For each game, the values of its columns that point into the catalogue."""
    links: dict[int, dict[str, int | None]] = {pk: {} for pk in records}
    for column, (tag, model) in _LINKS.items():
        names = {pk: _name(record.tag(tag), model is Player) for pk, record in records.items()}
        wanted = sorted(set(names.values()) - {""})
        entries = model.objects.filter(name__in=wanted).values_list("name", "pk")
        known = dict(entries)
        if missing := [name for name in wanted if name not in known]:
            new = [model(name=name, folded=fold(name)) for name in missing]
            model.objects.bulk_create(new, ignore_conflicts=True)  # type: ignore[arg-type]
            known = dict(entries.all())
        for pk, name in names.items():
            links[pk][column] = known.get(name)
    return links


def _name(value: str, is_person: bool) -> str:
    if fold(value) in (_PLACEHOLDERS if is_person else _NOBODY):
        return ""
    return unicodedata.normalize("NFC", " ".join(value.split()))[:NAME_LENGTH]
