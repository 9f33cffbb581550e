"""The games that a figure is about, and their counts."""

from collections.abc import Iterator
from datetime import date
from functools import cached_property
from typing import Any, Self

from django.db.models import F, Q

from engine.laws.side import BLACK, WHITE, Side
from games.archive.search import GameSearch
from games.catalogue import entries, players
from games.judging.features import BITS
from games.models import GameQuerySet, Rollup, Source, Verdict, Viewer, Visibility
from games.stats import counts
from games.stats.counted import COUNTED_VERDICTS
from games.stats.rollups import GROUPS, RULE_BITS, cell_name

_CHUNK = 1000
_IN_A_CELL = ("simulated", "throws", "status")


class Selection:
    """Unless the filters ask otherwise: public, valid or irregular, not simulated, not a copy.

    With `player_id`, only that player's side of each game is counted.
    """

    def __init__(self, data: Any, viewer: Viewer, prefix: str | None = None) -> None:
        self.search = GameSearch(data, viewer, prefix)
        self.asked = {name: value for name, value in self.search.asked.items() if name != "sort"}
        self.query, self.viewer = self.search.query, viewer

    def checked(self) -> Self:
        self.search.checked()
        return self

    @cached_property
    def games(self) -> GameQuerySet:
        defaults = {
            "visibility": Q(visibility=Visibility.PUBLIC),
            "status": Q(status__in=COUNTED_VERDICTS),
            "simulated": Q(simulated=False),
            "copies": Q(shadowed=False),
        }
        games = self.search.games().exclude(status=Verdict.WAITING).order_by()
        return games.filter(*(rule for name, rule in defaults.items() if name not in self.asked))

    @cached_property
    def player_ids(self) -> set[int] | None:
        pk = self.asked.get("player_id")
        return None if pk is None else set(players.matching(Q(pk=pk), self.viewer))

    def sides(self, white_player: int | None, black_player: int | None) -> tuple[Side, ...]:
        if (ids := self.player_ids) is None:
            return WHITE, BLACK
        return (WHITE,) * (white_player in ids) + (BLACK,) * (black_player in ids)

    def tallies(self, games: GameQuerySet) -> Iterator[tuple[int, tuple[Side, ...], Any, Any]]:
        """Each game's id, the sides that count, and White's and Black's stored counts."""
        rows = games.filter(tally__isnull=False).values_list(
            "pk", "white_player", "black_player", "tally__white", "tally__black"
        )
        for pk, white_player, black_player, white, black in rows.iterator(_CHUNK):
            yield pk, self.sides(white_player, black_player), white, black

    @cached_property
    def groups(self) -> list[tuple[int, ...]]:
        """The counts of each group of games."""
        sums = [0] * GROUPS
        if (facet := self._facet()) and (cells := self._cells()):
            rollups = Rollup.objects.filter(facet).values_list("cell", "counts")
            for cell, stored in rollups.filter(cell__range=(min(cells), max(cells))):
                if cell in cells:
                    sums[cells[cell]] += counts.load(stored)
        else:
            both = [[0, 0] for _ in range(GROUPS)]
            for pk, sides, white, black in self.tallies(self.games):
                if len(sides) == 2:
                    both[pk % GROUPS][0] += counts.load(white)
                    both[pk % GROUPS][1] += counts.load(black)
                else:
                    sums[pk % GROUPS] += counts.load(white if sides == (WHITE,) else black)
            sums = [own + counts.together(*pair) for own, pair in zip(sums, both, strict=True)]
        return [counts.unpack(total) for total in sums if total]

    def _facet(self) -> Q | None:
        """The rollups that the filters choose; None if the games must be summed one by one."""
        asked = {name: value for name, value in self.asked.items() if name not in _IN_A_CELL}
        if not self.search.is_valid():
            return None
        match sorted(asked):
            case []:
                return Q(facet="all")
            case ["result"]:
                return Q(facet=f"result {asked['result']}")
            case ["source_id"]:
                return Q(facet="source", first=asked["source_id"])
            case ["source"]:
                named = Source.objects.filter(entries.having_words("folded", asked["source"]))
                return Q(facet="source", first__in=named.values("pk"))
            case ["date_from"] | ["date_to"] | ["date_from", "date_to"]:
                first = asked["date_from"].first if "date_from" in asked else date.min
                last = asked["date_to"].last if "date_to" in asked else date.max
                if (first.month, first.day, last.month, last.day) == (1, 1, 12, 31):
                    return Q(facet="years", last__gte=first.year, first__lte=last.year)
            case names if set(names) <= {"jan", "bredouille", "rules"}:
                features = sum(BITS[asked[name]] for name in names if name != "rules")
                rules = RULE_BITS.get(asked.get("rules", ""), 0)
                with_bits = {"first": F("first").bitor(features), "last": F("last").bitor(rules)}
                return Q(facet="features", **with_bits)
        return None

    def _cells(self) -> dict[str, int] | None:
        """The cells that the filters choose, with their groups; None if no rollup has them."""
        asked = self.asked
        statuses = [asked["status"]] if "status" in asked else COUNTED_VERDICTS
        if statuses[0] not in COUNTED_VERDICTS:
            return None
        simulated = {"include": [False, True], "only": [True]}.get(
            asked.get("simulated", ""), [False]
        )
        composed = [asked["throws"] == "composed"] if "throws" in asked else [False, True]
        return {
            cell_name(one, other, status, group): group
            for one in simulated
            for other in composed
            for status in statuses
            for group in range(GROUPS)
        }

    def by_group(self, key: str) -> list[int]:
        lane = counts.LANE[key]
        return [group[lane] for group in self.groups]

    def __getitem__(self, key: str) -> int:
        return sum(self.by_group(key))
