"""The filters that lists, exports, statistics and the API all share."""

from functools import cache, cached_property
from typing import Any, Self

import django_filters as filters
from django import forms
from django.db.models import F
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from engine.laws.options import OPTIONS
from engine.notation.dates import Period, read_date
from games.catalogue import aliases, entries, players
from games.database import LARGEST_ID
from games.errors import Refusal
from games.labels.titles import INCLUSION, JAN_TITLES, KIND_TITLES, OPTION_TITLES, RESULTS
from games.models import (
    FEATURE_BITS,
    Event,
    Game,
    GameQuerySet,
    Member,
    Player,
    Source,
    Verdict,
    Viewer,
    Visibility,
)
from games.search import words

# Filters as they stand in an address. A filter that may be repeated has a list.
Query = dict[str, str | list[str]]

_ENTRIES = {"player": Player, "opponent": Player, "source": Source, "event": Event}
_BREDOUILLES = {
    "double": _("Double trou"),
    "petite": _("Petite bredouille"),
    "grande": _("Grande bredouille"),
}
_SORTS: dict[str, tuple[Any, tuple[Any, ...]]] = {
    "-added": (_("Newest in the archive"), ("-id",)),
    "added": (_("Oldest in the archive"), ("id",)),
    "date": (_("Earliest played"), (F("first_day").asc(nulls_last=True), "id")),
    "-date": (_("Latest played"), (F("first_day").desc(nulls_last=True), "-id")),
    "-length": (_("Longest"), ("-length", "-id")),
    "length": (_("Shortest"), ("length", "id")),
}


class PeriodField(forms.CharField):
    def clean(self, value: Any) -> Period | None:
        if not (text := super().clean(value)):
            return None
        if (period := read_date(text)).first is None or period.doubt:
            raise forms.ValidationError(gettext("Write a date as 1738, 1738-05 or 1738-05-12."))
        return period


class PeriodFilter(filters.CharFilter):  # type: ignore[misc]
    field_class = PeriodField


class KindsWidget(forms.CheckboxSelectMultiple):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        """Return the kinds named, once each. As with any filter, an empty value names none."""
        values = super().value_from_datadict(data, files, name) or []
        return list(filter(None, dict.fromkeys([values] if isinstance(values, str) else values)))


class IdFilter(filters.NumberFilter):  # type: ignore[misc]
    field_class = forms.IntegerField

    def __init__(self, label: str, method: str) -> None:
        bounds = {"min_value": 1, "max_value": LARGEST_ID}
        super().__init__(label=label, method=method, widget=forms.HiddenInput, **bounds)


def _choice(label: Any, choices: dict[str, Any], method: str | None = None, empty: Any = "") -> Any:
    return filters.ChoiceFilter(
        label=label, choices=list(choices.items()), method=method, empty_label=empty
    )


class GameSearch(filters.FilterSet):  # type: ignore[misc]
    """Text is matched blind to case and accents. The baseline shows only when it is asked for."""

    base_filters: dict[str, filters.Filter]

    q = filters.CharFilter(label=_("Search"), method="by_words")
    player = filters.CharFilter(label=_("Player"), method="by_player")
    source = filters.CharFilter(label=_("Source"), method="by_entry")
    event = filters.CharFilter(label=_("Event"), method="by_entry")
    collection = filters.CharFilter(label=_("Collection"), method="by_collection_name")
    date_from = PeriodFilter(label=_("Played from"), method="by_date")
    date_to = PeriodFilter(label=_("Played until"), method="by_date")
    kind = filters.MultipleChoiceFilter(
        label=_("Kind"), choices=list(KIND_TITLES.items()), widget=KindsWidget, method="by_kind"
    )
    result = _choice(_("Result"), RESULTS, "by_result")
    status = _choice(_("Verdict"), dict(Verdict.choices))
    rules = _choice(
        _("Rules"),
        {"ordinaire": _("Ordinary game"), "a-ecrire": "Partie à écrire"} | OPTION_TITLES,
        "by_rules",
    )
    jan = _choice(
        _("Jan made"), {str(kind): title for kind, title in JAN_TITLES.items()}, "by_feature"
    )
    bredouille = _choice(_("Bredouille"), _BREDOUILLES, "by_feature")
    comment = filters.CharFilter(label=_("Words in the comments"), method="by_comment")
    throws = _choice(
        _("Throws"),
        {"thrown": _("Really thrown"), "composed": _("Chosen by an author")},
        "by_throws",
    )
    simulated = _choice(_("Simulated games"), INCLUSION, "by_flag")
    computer = _choice(_("Games against the computer"), INCLUSION, "by_flag")
    copies = _choice(_("Copies of other games"), INCLUSION, "by_flag")
    visibility = _choice(
        _("Visibility"),
        dict(Visibility.choices) | {"all": pgettext_lazy("games", "All")},
        "by_visibility",
    )
    game_id = IdFilter("One game", "by_id")
    player_id = IdFilter("A player, with the aliases", "by_player")
    opponent_id = IdFilter("The other player, with the aliases", "by_player")
    source_id = IdFilter("A source", "by_entry")
    event_id = IdFilter("An event", "by_entry")
    collection_id = IdFilter("A collection", "by_collection")
    sort = _choice(
        _("Order"), {key: label for key, (label, _order) in _SORTS.items()}, "in_order", None
    )

    def __init__(self, data: Any = None, viewer: Viewer = None, prefix: str | None = None) -> None:
        # A FilterSet copies each of its filters, which is slow. Only those in use are needed.
        data, start = data or {}, f"{prefix}-" if prefix else ""
        self.base_filters = {n: f for n, f in type(self).base_filters.items() if start + n in data}
        super().__init__(data, Game.objects.visible_to(viewer).order_by("-id"), prefix=prefix)
        self.viewer = viewer
        self._entry_ids: dict[str, list[int]] = {}
        # The names of the entries that are asked for by id, once chips.py has looked them up.
        self.entry_names: dict[str, str] = {}
        self.form.label_suffix = ""

    @classmethod
    @cache
    def get_form_class(cls) -> type[forms.Form]:
        fields = {name: each.field for name, each in cls.base_filters.items()}
        return type("GameSearchForm", (forms.Form,), fields)

    def filter_queryset(self, queryset: GameQuerySet) -> GameQuerySet:
        for name, value in self.asked.items():
            queryset = self.filters[name].filter(queryset, value)
        return queryset

    @cached_property
    def asked(self) -> dict[str, Any]:
        """The filters that are set."""
        self.is_valid()
        return {name: value for name, value in self.form.cleaned_data.items() if value}

    @property
    def query(self) -> Query:
        """The filters as they would stand in an address, without a prefix or an order."""
        typed = {name: self.form[name].value() for name in self.asked if name != "sort"}
        return {name: v if isinstance(v, list) else str(v) for name, v in typed.items()}

    def checked(self) -> Self:
        if not self.is_valid():
            raise Refusal.of_form(self.form)
        return self

    def games(self) -> GameQuerySet:
        found: GameQuerySet = self.qs if self.is_valid() else self.qs.none()
        if {"simulated", "player_id", "game_id"} & self.asked.keys():
            return found
        return found.filter(baseline=False)

    def by_words(self, games: GameQuerySet, name: str, text: str) -> GameQuerySet:
        return games.filter(words.shown_in_row(text, self.viewer))

    def by_comment(self, games: GameQuerySet, name: str, text: str) -> GameQuerySet:
        return games.filter(words.in_text("comments", entries.words_of(text)))

    def by_kind(self, games: GameQuerySet, name: str, kinds: list[str]) -> GameQuerySet:
        return games.filter(kind__in=kinds)

    def by_player(self, games: GameQuerySet, name: str, value: Any) -> GameQuerySet:
        return games.filter(players.played_by(self.entry_ids(name)))

    def entry_ids(self, name: str) -> list[int]:
        """Return the ids of the players, sources or events that a filter names, with aliases."""
        if name not in self._entry_ids:
            model, value = _ENTRIES[name.removesuffix("_id")], self.asked[name]
            if name.endswith("_id"):
                found = aliases.merged_with(model, value, self.viewer)
            elif model is Player:
                found = aliases.matching(model, players.called(value, self.viewer), self.viewer)
            else:
                found = aliases.matching(model, entries.having_words("folded", value), self.viewer)
            self._entry_ids[name] = found
        return self._entry_ids[name]

    def by_id(self, games: GameQuerySet, name: str, pk: int) -> GameQuerySet:
        return games.filter(pk=pk)

    def by_entry(self, games: GameQuerySet, name: str, value: Any) -> GameQuerySet:
        return games.filter(**{f"{name}__in": self.entry_ids(name)})

    def by_collection_name(self, games: GameQuerySet, name: str, text: str) -> GameQuerySet:
        named = entries.named(entries.collections(self.viewer), text, self.viewer)
        members = Member.objects.filter(collection__in=named)
        return games.filter(pk__in=members.values("game"))

    def by_collection(self, games: GameQuerySet, name: str, pk: int) -> GameQuerySet:
        return games.filter(collections=pk)

    def by_date(self, games: GameQuerySet, name: str, period: Period) -> GameQuerySet:
        """A game is found if any day that its date may mean lies in the range."""
        if name == "date_from":
            return games.filter(last_day__gte=period.first)
        return games.filter(first_day__lte=period.last)

    def by_result(self, games: GameQuerySet, name: str, result: str) -> GameQuerySet:
        return games.filter(result="" if result == "unfinished" else result)

    def by_rules(self, games: GameQuerySet, name: str, rule: str) -> GameQuerySet:
        if rule in OPTIONS:
            return games.filter(rules__contains=rule)
        return games.filter(a_ecrire=rule == "a-ecrire")

    def by_feature(self, games: GameQuerySet, name: str, feature: str) -> GameQuerySet:
        has = f"has_{name}"
        return games.alias(**{has: F("features").bitand(FEATURE_BITS[feature])}).exclude(**{has: 0})

    def by_throws(self, games: GameQuerySet, name: str, throws: str) -> GameQuerySet:
        return games.filter(composed=throws == "composed")

    def by_flag(self, games: GameQuerySet, name: str, choice: str) -> GameQuerySet:
        flag = "shadowed" if name == "copies" else name
        return games if choice == "include" else games.filter(**{flag: choice == "only"})

    def by_visibility(self, games: GameQuerySet, name: str, visibility: str) -> GameQuerySet:
        return games if visibility == "all" else games.filter(visibility=visibility)

    def in_order(self, games: GameQuerySet, name: str, sort: str) -> GameQuerySet:
        return games.order_by(*_SORTS[sort][1])
