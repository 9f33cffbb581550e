"""Keep the sums over all counted games up to date, so that the usual pages read few rows."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from engine.laws.options import OPTIONS
from games.database import execute_values, lock
from games.explorer import openings
from games.models import Game, Tally, Visibility
from games.stats import counts
from games.stats.counted import COUNTED_VERDICTS, is_shadowed, with_copies

# Games fall into groups by their id. The spread between groups gives a rate its interval.
GROUPS = 32
RULE_BITS = {rule: 1 << n for n, rule in enumerate(("ordinaire", "a-ecrire", *OPTIONS))}

_SELECT = """
    WITH wanted (facet, first, last, cell) AS ({values})
    SELECT facet, first, last, cell, counts
    FROM wanted JOIN games_rollup USING (facet, first, last, cell)
"""
_UPSERT = """
    INSERT INTO games_rollup (facet, first, last, cell, counts) {values}
    ON CONFLICT (facet, first, last, cell) DO UPDATE SET counts = excluded.counts
"""


def cell_name(simulated: bool, composed: bool, status: str, group: int) -> str:
    kind, throws = "simulated" if simulated else "played", "composed" if composed else "thrown"
    return f"{kind} {throws} {status} {group}"


def cell_of(game: Game) -> str:
    public = game.visibility == Visibility.PUBLIC and not game.deleted
    if not public or game.shadowed or game.status not in COUNTED_VERDICTS:
        return ""
    return cell_name(game.simulated, game.composed, game.status, game.pk % GROUPS)


def facets_of(game: Game) -> list[list[Any]]:
    """The large selections that a game is summed into, each a name and two numbers.

    The numbers are a range, except that `features` has the bits of what occurred and those of the
    rules. Most games share a few such patterns, and a facet for each bit would slow imports.
    """
    rules = ["a-ecrire" if game.a_ecrire else "ordinaire", *game.rules.split()]
    facets: list[list[Any]] = [
        ["all", 0, 0],
        [f"result {game.result or 'unfinished'}", 0, 0],
        ["features", game.features, sum(RULE_BITS[rule] for rule in rules)],
    ]
    if game.source_id:
        facets.append(["source", game.source_id, game.source_id])
    if game.first_day and game.last_day:
        facets.append(["years", game.first_day.year, game.last_day.year])
    return facets


def recount(ids: Sequence[int], fresh: Iterable[Tally] = ()) -> None:
    """Call this in any transaction that changes whether, or how, these games count."""
    lock("rollups")
    games = list(with_copies(ids))
    old = Tally.objects.in_bulk([game.pk for game in games])
    new = {tally.game_id: tally for tally in fresh}
    change = Change()
    for game in games:
        if game.shadowed != is_shadowed(game, games):
            game.shadowed = not game.shadowed
            game.save(update_fields=["shadowed"])
        if tally := old.get(game.pk):
            change.add(tally, -1)
        if tally := new.get(game.pk, tally):
            tally.cell, tally.facets = cell_of(game), facets_of(game)
            change.add(tally, +1)
            if game.pk not in new:
                tally.save(update_fields=["cell", "facets"])
    Tally.objects.filter(game_id__in=new.keys() & old.keys()).delete()
    Tally.objects.bulk_create(new.values())
    change.save()


class Change:
    """What to add to the rollups."""

    def __init__(self) -> None:
        self.cells: dict[tuple[str, int, int, str], int] = defaultdict(int)
        self.openings = openings.Change()

    def add(self, tally: Tally, sign: int) -> None:
        if tally.cell:
            both = counts.together(counts.load(tally.white), counts.load(tally.black))
            for facet, first, last in tally.facets:
                self.cells[facet, first, last, tally.cell] += sign * both
            self.openings.add(tally.openings, tally.cell.startswith("simulated"), sign)

    def save(self) -> None:
        changed = sorted(key for key, amount in self.cells.items() if amount)
        stored = {row[:4]: counts.load(row[4]) for row in execute_values(_SELECT, changed)}
        sums = ((*key, counts.dump(stored.get(key, 0) + self.cells[key])) for key in changed)
        execute_values(_UPSERT, sums)
        self.openings.save()


def summed_afresh() -> Change:
    """What the rollups should hold, from the tallies alone."""
    total = Change()
    for tally in Tally.objects.exclude(cell="").iterator(chunk_size=500):
        total.add(tally, +1)
    return total
