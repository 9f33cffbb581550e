"""The games that a figure is about, and their counts."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, Self

from django.db.models import Q

from engine.laws.side import BLACK, WHITE, Side
from games.archive.search import GameSearch
from games.catalogue import players
from games.models import GameQuerySet, Rollup, Verdict, Viewer, Visibility
from games.stats import counts
from games.stats.rollups import COUNTED_VERDICTS, GROUPS, cell_name

_CHUNK = 1000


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
        if (cells := self._cells()) is not None:
            for cell, stored in Rollup.objects.filter(cell__in=cells).values_list("cell", "counts"):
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

    def _cells(self) -> dict[str, int] | None:
        """The rollups that make up this selection, with their groups; None if there are none such."""
        asked = self.asked
        statuses = [asked["status"]] if "status" in asked else COUNTED_VERDICTS
        plain = (
            asked.keys() <= {"simulated", "throws", "status"} and statuses[0] in COUNTED_VERDICTS
        )
        if not plain or not self.search.is_valid():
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
