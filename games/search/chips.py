"""The search form, as lists and statistics show it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.catalogue import entries
from games.models import Event, Game, Player, Source, Viewer
from games.search.filters import GameSearch

_BY_ID: dict[str, Callable[[Viewer], QuerySet[Any]]] = {
    "game_id": Game.objects.visible_to,
    "player_id": partial(entries.seen, Player),
    "opponent_id": partial(entries.seen, Player),
    "source_id": partial(entries.seen, Source),
    "event_id": partial(entries.seen, Event),
    "collection_id": entries.collections,
}


def in_words(search: GameSearch, name: str) -> str:
    """Return a filter that is set as a reader would say it, such as “Source: Soumille”."""
    if name in _BY_ID:
        if name not in search.entry_names:
            entry = _BY_ID[name](search.viewer).filter(pk=search.asked[name]).first()
            search.entry_names[name] = str(entry or _("Unknown"))
        return search.entry_names[name]
    field, value = search.form[name], search.query[name]
    titles = dict(getattr(field.field, "choices", ()))
    values = value if isinstance(value, list) else [value]
    shown = ", ".join(str(titles.get(each, each)) for each in values)
    return _("%(label)s: %(value)s") % {"label": field.label, "value": shown}


def filter_context(search: GameSearch, left_out: str = "") -> dict[str, Any]:
    """Return the form, and for each filter that is set a chip that takes it out of the address."""
    chips = []
    for name in search.query:
        if name != left_out:
            # A player's id may stand for a name that was typed.
            names = (name, "player") if name == "player_id" else (name,)
            without = [*map(search.form.add_prefix, names), "page", "after"]
            chips.append({"text": in_words(search, name), "without": dict.fromkeys(without)})
    return {"form": search.form, "chips": chips, "query": search.query}
