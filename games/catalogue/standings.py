"""An event's standings and cross-table, from those of its games that have a result."""

from collections import defaultdict
from dataclasses import dataclass, field

from engine.laws.score import Score
from engine.laws.side import Side
from games.catalogue import aliases
from games.models import Event, Game, Viewer, counted


@dataclass
class Standing:
    """`against` has, by each opponent's id, their games as an id, his trous and the other's."""

    player: int
    name: str
    rank: int = 0
    played: int = 0
    won: int = 0
    lost: int = 0
    trous_for: int = 0
    trous_against: int = 0
    against: dict[int, list[tuple[int, int, int]]] = field(
        default_factory=lambda: defaultdict(list)
    )

    @property
    def merit(self) -> tuple[int, int, int]:
        return self.won, self.trous_for - self.trous_against, self.trous_for


def standings(event: int, viewer: Viewer) -> list[Standing]:
    """By games won, then the difference in trous, then trous made. Equals share a rank."""
    games = Game.objects.filter(counted(), event__in=aliases.merged_with(Event, event, viewer))
    played = games.exclude(result="").filter(white_player__isnull=False, black_player__isnull=False)
    table: dict[int, Standing] = {}
    columns = [f"{side}_player{part}" for side in Side for part in ("", "__alias_of", "__name")]
    for pk, result, score, *named in played.order_by("pk").values_list(
        "pk", "result", "score", *columns
    ):
        if (named[1] or named[0]) == (named[4] or named[3]):  # Nobody wins against himself.
            continue
        pair = []
        for own, main, name in (named[:3], named[3:]):
            pair.append(line := table.setdefault(main or own, Standing(own, name)))
            if not main:
                line.name = name
        trous = [side.trous for side in Score.parse(score)]
        for n, side in enumerate(Side):
            line = pair[n]
            line.played += 1
            line.won += result == side
            line.lost += result == side.other
            line.trous_for += trous[n]
            line.trous_against += trous[1 - n]
            line.against[pair[1 - n].player].append((pk, trous[n], trous[1 - n]))
    ranked = sorted(
        sorted(table.values(), key=lambda line: line.name),
        key=lambda line: line.merit,
        reverse=True,
    )
    for n, line in enumerate(ranked):
        line.rank = ranked[n - 1].rank if n and ranked[n - 1].merit == line.merit else n + 1
    return ranked
