"""The selections that a page of statistics is about, and the names that it calls them by."""

from typing import Any, NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from games.intake import baseline
from games.models import Import, Job, Viewer
from games.search.chips import in_words
from games.search.filters import Query
from games.stats.selection import Selection

# In an address, the filters of the second selection start with `b-`.
SECOND = "b"
COLOURS = ("first", "second")
PLAYER_FILTERS = frozenset({"player", "player_id"})
# An archive with fewer whole games than this leads its answers with the simulated ones.
ENOUGH_GAMES = 30


class Series(NamedTuple):
    """One selection on a page. `place` is its index among a row's cells, and `colour` a class."""

    place: int
    colour: str
    name: str
    selection: Selection

    @property
    def query(self) -> Query:
        return self.selection.query

    @property
    def player(self) -> str:
        """The name of the player whose side alone is counted, if there is one."""
        search = self.selection.search
        return in_words(search, "player_id") if "player_id" in search.asked else ""


class Comparison:
    """One selection, or two side by side.

    A second selection that names only a player keeps the other filters of the first, so that two
    names are enough to compare two players. `second` holds only what the address says of it.
    """

    def __init__(self, data: Any, viewer: Viewer, *, may_add_baseline: bool = False) -> None:
        self.first, self.second = Selection(data, viewer), Selection(data, viewer, SECOND)
        self.is_compared = bool(self.second.search.query or self.second.search.errors)
        self.shares_filters = self.is_compared and self.second.search.query.keys() <= PLAYER_FILTERS
        self.wants_baseline = may_add_baseline and self._is_thin()
        self.selections = [self.first]
        if self.shares_filters:
            shared = {k: v for k, v in self.first.query.items() if k not in PLAYER_FILTERS}
            self.selections.append(Selection(shared | self.second.query, viewer))
        elif self.is_compared:
            self.selections.append(self.second)
        elif self.wants_baseline:
            simulated = Selection({"simulated": "only"}, viewer)
            self.selections += [simulated] if simulated["games"] else []
        self.series = [
            Series(place, COLOURS[place], self._name(selection), selection)
            for place, selection in enumerate(self.selections)
        ]

    def _is_thin(self) -> bool:
        asked = self.is_compared or self.first.asked or self.first.search.errors
        return not asked and self.first["whole.games"] < ENOUGH_GAMES

    @property
    def is_valid(self) -> bool:
        return not (self.first.search.errors or self.second.search.errors)

    @property
    def leads_with_baseline(self) -> bool:
        return self.wants_baseline and len(self.series) == 2

    @property
    def answering(self) -> list[Series]:
        """The series that get a sentence. Beside the baseline, a thin archive has only its bars."""
        return self.series[1:] if self.leads_with_baseline else self.series

    @property
    def is_baseline_coming(self) -> bool:
        adding = Q(kind=Job.Kind.SIMULATE) | Q(batch__origin=Import.Origin.BASELINE)
        return self.wants_baseline and Job.objects.filter(adding).exists()

    def _name(self, selection: Selection) -> str:
        """Name a selection by its player, and by the filters that the other one does not share.

        Simulated games are always named so, on a downloaded chart too.
        """
        other = next((each for each in self.selections if each is not selection), selection)
        own = [
            name
            for name, value in selection.query.items()
            if name != "simulated" and (name == "player_id" or other.query.get(name) != value)
        ]
        words = [in_words(selection.search, name) for name in own]
        if selection["simulated"]:
            words.append(_simulated_name(selection))
        if words or other is selection:
            return " · ".join(words)
        if other["simulated"]:
            return _("The archive’s own games")
        return _("All players") if other.player_ids is not None else _("All games")


def _simulated_name(selection: Selection) -> str:
    if selection.asked.get("simulated") != "only":
        return _("With simulated games")
    if baseline.is_weak() and not selection.games.filter(baseline=False).exists():
        return _("Simulated games, by an earlier and weaker program")
    return _("Simulated games")
