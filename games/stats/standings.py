"""The standings of any selection of games, from those that have two players and a result."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Q
from numpy.typing import NDArray

from engine.notation.folding import fold
from games.catalogue import entries, spellings
from games.database import snapshot
from games.derived.summaries import RESULTS
from games.models import Player, Viewer
from games.stats.ratings import Ratings
from games.stats.selection import Selection, main_spellings


class Meeting(NamedTuple):
    """A game as one of its players saw it. A refait is neither won nor lost."""

    game: int
    trous_for: int
    trous_against: int
    won: bool
    lost: bool
    is_forfeit: bool

    @property
    def has_score(self) -> bool:
        """False if only the winner is known."""
        return bool(self.trous_for or self.trous_against) or self.won == self.lost


@dataclass
class Standing:
    """A player's line. `main` is the id of his main spelling, and `player` of the one shown."""

    main: int
    player: int
    name: str
    rating: int | None
    rating_margin: int | None
    played: int
    won: int
    lost: int
    won_by_forfeit: int
    lost_by_forfeit: int
    trous_for: int
    trous_against: int
    rank: int = 0

    @property
    def merit(self) -> tuple[int, int, int]:
        return self.won, self.trous_for - self.trous_against, self.trous_for

    @property
    def refaits(self) -> int:
        return self.played - self.won - self.lost


# A player's games by each opponent's `player`, in the order played.
Against = dict[int, list[Meeting]]


class Standings:
    """`lines` are ranked by games won, then the difference in trous, then trous won.

    Equals share a rank. `against_himself` are the games that were left out because one player
    has both sides.
    """

    def __init__(self, selection: Selection) -> None:
        with snapshot():
            games = selection.summaries
            players = main_spellings(games["players"])
            white, black = players.T
            is_played = (games["result"] > 0) & (white > 0) & (black > 0)
            self.against_himself: list[int] = games["id"][is_played & (white == black)].tolist()
            # Each of these has a row for each game. Some have a column for each side.
            places = np.flatnonzero(is_played & (white != black))
            self._games, self._players = games.take(places), players.take(places, axis=0)
            self._won = np.column_stack(
                [self._games["result"] == RESULTS.index(side) for side in ("white", "black")]
            )
            self.lines = self._unranked_lines(selection.viewer)
        self.lines.sort(key=lambda line: (fold(line.name), line.name))
        self.lines.sort(key=lambda line: line.merit, reverse=True)
        for n, line in enumerate(self.lines):
            above = self.lines[n - 1]
            line.rank = above.rank if n and above.merit == line.merit else n + 1

    def _unranked_lines(self, viewer: Viewer) -> list[Standing]:
        players, won, trous = self._players.ravel(), self._won, self._games["trous"]
        played, lost = np.bincount(players), won[:, ::-1]
        mains, is_forfeit = np.flatnonzero(played), self._games["is_forfeit"][:, None]

        def by_player(values: NDArray[Any]) -> list[int]:
            return list(np.bincount(players, values.ravel())[mains].astype(int).tolist())

        added = won, lost, won & is_forfeit, lost & is_forfeit, trous, trous[:, ::-1]
        totals = zip(played[mains].tolist(), *map(by_player, added), strict=True)
        shown, ratings = _shown_spellings(mains.tolist(), viewer), Ratings().latest()
        return [
            Standing(main, *shown[main], *ratings.get(main, (None, None)), *figures)
            for main, figures in zip(mains.tolist(), totals, strict=True)
        ]

    def meetings(
        self, lines: Sequence[Standing], opponents: Sequence[Standing]
    ) -> dict[int, Against]:
        """Return the games of some players against some others, by each line's `player`."""
        own, others = ({line.main: line.player for line in each} for each in (lines, opponents))
        is_wanted = np.isin(self._players, list(own)) & np.isin(
            self._players[:, ::-1], list(others)
        )
        rows, sides = np.nonzero(is_wanted)
        order = np.argsort(self._games["days"][rows, 0], kind="stable")
        rows, sides = rows[order], sides[order]
        games = self._games
        columns = (
            *(self._players[rows, sides], self._players[rows, 1 - sides], games["id"][rows]),
            *(games["trous"][rows, sides], games["trous"][rows, 1 - sides]),
            *(self._won[rows, sides], self._won[rows, 1 - sides], games["is_forfeit"][rows]),
        )
        found: dict[int, Against] = {line.player: defaultdict(list) for line in lines}
        for player, opponent, *meeting in zip(*(each.tolist() for each in columns), strict=True):
            found[own[player]][others[opponent]].append(Meeting(*meeting))
        return found

    def possible_merges(self) -> Iterator[tuple[Standing, Standing]]:
        """Yield pairs of lines that may be one player, the fuller name first.

        Two who have met are two people. So are two whose names fold alike: an editor separated
        them.
        """
        named = {line.name: line for line in self.lines[: spellings.MOST_COMPARED]}
        for name, others in spellings.lookalikes(Player, list(named), named).items():
            for other in others:
                if fold(name) != fold(other) and (len(name), name) > (len(other), other):
                    fuller, shorter = named[name], named[other]
                    if not self.meetings([fuller], [shorter])[fuller.player]:
                        yield fuller, shorter


def _shown_spellings(mains: list[int], viewer: Viewer) -> dict[int, tuple[int, str]]:
    """Return, by each main spelling's id, the id and name to show for a player of visible games.

    Only a player who has several spellings may have some that the viewer must not see.
    """
    names = Player.objects.filter(pk__in=mains).order_by().values_list("pk", "name")
    shown = {pk: (pk, name) for pk, name in names}
    aliases = Player.objects.exclude(alias_of=None)
    merged = Q(alias_of__isnull=False) | Q(pk__in=aliases.values("alias_of"))
    visible = entries.seen(Player, viewer).filter(merged).only("name", "alias_of")
    return shown | {main: (p.pk, p.name) for main, p in entries.shown_spellings(visible).items()}
