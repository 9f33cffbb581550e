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


def filter_context(search: GameSearch) -> dict[str, Any]:
    """The form, and the filters that are set, each in words and with its name in the address."""
    chips = []
    for name, value in search.query.items():
        field = search.form[name]
        if name in _BY_ID:
            text = str(
                _BY_ID[name](search.viewer).filter(pk=search.asked[name]).first() or _("Unknown")
            )
        else:
            shown = dict(getattr(field.field, "choices", ())).get(value, value)
            text = _("%(label)s: %(value)s") % {"label": field.label, "value": shown}
        typed = search.form[name.removesuffix("_id")].html_name if name == "player_id" else "page"
        chips.append(
            {"text": text, "without": dict.fromkeys((field.html_name, typed, "page", "after"))}
        )
    return {"form": search.form, "chips": chips, "query": search.query}
