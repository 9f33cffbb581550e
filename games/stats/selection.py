"""The games that a figure is about, and their counts."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property
from typing import Any, Self
from urllib.parse import urlencode

import numpy as np
from django.db.models import F, Q, QuerySet
from django.urls import reverse
from numpy.typing import NDArray

from engine.laws.side import BLACK, WHITE, Side
from games.catalogue import players
from games.database import binary_rows, streamed
from games.derived import counts, summaries
from games.derived.counts import Lanes
from games.derived.rollups import GROUPS, RULE_BITS
from games.derived.summaries import Summaries
from games.http import caching
from games.models import (
    COUNTED,
    FEATURE_BITS,
    GameQuerySet,
    Player,
    Rollup,
    Verdict,
    Viewer,
    counted,
)
from games.search.filters import GameSearch
from games.search.kinds import USUAL_KINDS

_IN_EVERY_ROLLUP = ("simulated", "throws", "status")

# A game's id, the layout of its tally, and the stored counts of each side that counts.
SideCounts = tuple[int, Lanes, list[counts.Stored]]


class Selection:
    """The games that the filters find and that count, unless a filter lifts a rule of COUNTED.

    With `player_id`, or a `player` that is one player's name, only his side of each game is
    counted, and no game in which he meets himself. `candidates` are the players of a name that
    several bear.
    """

    def __init__(self, data: Any, viewer: Viewer, prefix: str | None = None) -> None:
        self.search = GameSearch(data, viewer, prefix)
        name = None if "player_id" in self.search.asked else self.search.asked.get("player")
        self.candidates = players.candidates(name, viewer) if name else []
        if len(self.candidates) == 1:
            data, form = data.copy(), self.search.form
            data[form.add_prefix("player")] = ""
            data[form.add_prefix("player_id")] = str(self.candidates.pop().pk)
            self.search = GameSearch(data, viewer, prefix)
        self.asked = {name: value for name, value in self.search.asked.items() if name != "sort"}
        if set(self.asked.get("kind", ())) == set(USUAL_KINDS):  # They count without being asked.
            del self.asked["kind"]
        self.query = {name: v for name, v in self.search.query.items() if name in self.asked}
        self.viewer = viewer

    @cached_property
    def list_address(self) -> tuple[str, str]:
        """The path of the lists behind the figures, and the filters that end their query."""
        filters = urlencode(self.query, doseq=True)
        return reverse("stats-list"), filters and f"&{filters}"

    def checked(self) -> Self:
        self.search.checked()
        return self

    @cached_property
    def games(self) -> GameQuerySet:
        if ids := self.player_ids:
            return self._found.exclude(white_player__in=ids, black_player__in=ids)
        return self._found

    @property
    def against_himself(self) -> GameQuerySet:
        """The games that would count, but that the chosen player has both sides of."""
        ids = self.player_ids or ()
        return self._found.filter(white_player__in=ids, black_player__in=ids)

    @cached_property
    def _found(self) -> GameQuerySet:
        games = self.search.games().exclude(status=Verdict.WAITING).order_by()
        return games.filter(counted(*self.asked))

    @cached_property
    def player_ids(self) -> set[int] | None:
        return set(self.search.entry_ids("player_id")) if "player_id" in self.asked else None

    def sides(self, white_player: int | None, black_player: int | None) -> tuple[Side, ...]:
        if (ids := self.player_ids) is None:
            return WHITE, BLACK
        return tuple(
            side for side, pk in ((WHITE, white_player), (BLACK, black_player)) if pk in ids
        )

    def tallies(self, games: GameQuerySet) -> Iterator[SideCounts]:
        for pk, white_player, black_player, layout, white, black in streamed(_tallies_of(games)):
            sides = self.sides(white_player, black_player)
            yield pk, counts.lanes_named(layout), [white if s is WHITE else black for s in sides]

    @cached_property
    def summaries(self) -> Summaries:
        """A summary of each game, in order of id."""
        if self.asked.keys() <= {"simulated"} and self.search.is_valid():
            expected, games = self["results"], summaries.stored()
            if (simulated := self.asked.get("simulated")) != "include":
                games = games.compress(games["is_simulated"] == (simulated == "only"))
            if len(games) >= expected:  # After an upgrade, some may not be stored yet.
                return games
        return summaries.of_games(list(self.games.values_list("pk", flat=True)))

    @cached_property
    def _counts(self) -> list[tuple[Lanes, list[list[int]]]]:
        """For each layout that the tallies have, each lane's count in each group of games."""
        if (rollups := self._rollups()) is not None:
            rows = binary_rows(rollups.values_list("layout", "group", "counts"))
            sums = counts.add_up(((layout, group, False), own) for layout, group, own in rows)
        elif self.viewer is not None and self.viewer.is_authenticated:
            # Their pages are not kept, but the same games give the same sums for every reader.
            ids = sorted(self.games.values_list("pk", flat=True))
            sides = self.player_ids and sorted(self.player_ids)
            sums = caching.until_games_change(("tallies", ids, sides), self._summed_tallies)
        else:
            sums = self._summed_tallies()
        layouts = {name: counts.lanes_named(name) for name, _group, _is_second in sums}
        tables = {n: np.zeros((len(lanes.keys), GROUPS), np.uint64) for n, lanes in layouts.items()}
        for (name, group, is_second), totals in sums.items():
            first = layouts[name].shared if is_second else 0
            tables[name][first:, group] += totals[first:]
        return [(layouts[name], table.tolist()) for name, table in tables.items()]

    def _summed_tallies(self) -> dict[tuple[str, int, bool], NDArray[np.uint64]]:
        """Return the sums by layout and group. Those of a game's second side are kept apart."""
        rows = binary_rows(_tallies_of(self.games))
        return counts.add_up(
            ((layout, pk % GROUPS, place > 0), white if side is WHITE else black)
            for pk, white_player, black_player, layout, white, black in rows
            for place, side in enumerate(self.sides(white_player, black_player))
        )

    def _rollups(self) -> QuerySet[Rollup] | None:
        """The rollups that the filters choose; None if the games must be summed one by one."""
        asked, (_column, verdicts) = self.asked, COUNTED["status"]
        if not (facet := self._facet()) or asked.get("status", verdicts[0]) not in verdicts:
            return None
        rollups = Rollup.objects.filter(facet)
        if asked.get("simulated") != "include":
            rollups = rollups.filter(simulated=asked.get("simulated") == "only")
        if "throws" in asked:
            rollups = rollups.filter(composed=asked["throws"] == "composed")
        return rollups.filter(status=asked["status"]) if "status" in asked else rollups

    def _facet(self) -> Q | None:
        asked = {name: value for name, value in self.asked.items() if name not in _IN_EVERY_ROLLUP}
        if not self.search.is_valid():
            return None
        match sorted(asked):
            case []:
                return Q(facet="all")
            case ["result"]:
                return Q(facet="result", result=asked["result"])
            case ["source" | "source_id" as name]:
                return Q(facet="source", source__in=self.search.entry_ids(name))
            case ["date_from"] | ["date_to"] | ["date_from", "date_to"]:
                first = asked["date_from"].first if "date_from" in asked else date.min
                last = asked["date_to"].last if "date_to" in asked else date.max
                if (first.month, first.day, last.month, last.day) == (1, 1, 12, 31):
                    years = Q(last_year__gte=first.year, first_year__lte=last.year)
                    return Q(years, facet="years", source=0)
            case names if set(names) <= {"jan", "bredouille", "rules"}:
                features = sum(FEATURE_BITS[asked[name]] for name in names if name != "rules")
                rules = RULE_BITS.get(asked.get("rules", ""), 0)
                return Q(
                    facet="features",
                    features=F("features").bitor(features),
                    rules=F("rules").bitor(rules),
                )
        return None

    def by_group(self, key: str, beside: str = "") -> Sequence[int]:
        """A tally made before a measure was added is left out of it, and of any rate beside it."""
        found = [
            by_lane[lanes.index[key]]
            for lanes, by_lane in self._counts
            if key in lanes.index and (not beside or beside in lanes.index)
        ]
        if len(found) == 1:
            return found[0]
        return [sum(counts[group] for counts in found) for group in range(GROUPS)]

    def __getitem__(self, key: str) -> int:
        return sum(self.by_group(key))


def _tallies_of(games: GameQuerySet) -> QuerySet[Any, Any]:
    return games.filter(tally__isnull=False).values_list(
        "pk", "white_player", "black_player", "tally__layout", "tally__white", "tally__black"
    )


def main_spellings(players: NDArray[np.uint32]) -> NDArray[np.intp]:
    """Return these ids of players' spellings, with each alias replaced by its main spelling."""
    mains = np.arange(players.max(initial=0) + 1, dtype=np.intp)
    aliases = Player.objects.filter(pk__lt=len(mains), alias_of__isnull=False).order_by()
    for pk, main in aliases.values_list("pk", "alias_of"):
        mains[pk] = main
    return mains.take(players)
