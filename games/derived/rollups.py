"""The sums of the tallies of all counted games, so that the usual pages read few rows."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from engine.laws.options import OPTIONS
from games.database import execute_values, insert_rows, lock_sums
from games.derived import counts
from games.derived.derivation import Sum, Text
from games.models import Contribution, Game, Rollup, Tally

# Games fall into groups by their id. The spread between groups gives a rate its interval.
GROUPS = 32
RULE_BITS = {rule: 1 << n for n, rule in enumerate(("ordinaire", "a-ecrire", *OPTIONS))}


class Heading(NamedTuple):
    """The columns that tell one rollup from another."""

    layout: str
    simulated: bool
    composed: bool
    status: str
    group: int
    facet: str
    result: str = ""
    source: int = 0
    first_year: int = 0
    last_year: int = 0
    features: int = 0
    rules: int = 0

    @property
    def name(self) -> str:
        return " ".join([str(value or "-") for value in self])


_COLUMNS = ", ".join(f'"{column}"' for column in Heading._fields)
_SELECT = f"""
    WITH wanted (name) AS ({{values}})
    SELECT name, counts, {_COLUMNS} FROM wanted JOIN games_rollup USING (name)
"""
_UPSERT = f"""
    INSERT INTO games_rollup (name, counts, {_COLUMNS}) {{values}}
    ON CONFLICT (name) DO UPDATE SET counts = excluded.counts
"""


def headings_of(game: Game, layout: str) -> list[Heading]:
    """The rollups that a game belongs in: one for each large selection, or facet."""
    if not game.is_counted("simulated"):
        return []
    kind = layout, game.simulated, game.composed, str(game.status), game.pk % GROUPS
    rules = ["a-ecrire" if game.a_ecrire else "ordinaire", *game.rules.split()]
    headings = [
        Heading(*kind, "all"),
        Heading(*kind, "result", result=game.result or "unfinished"),
        # Most games share a few patterns of bits, and a facet for each bit would slow imports.
        Heading(
            *kind, "features", features=game.features, rules=sum(map(RULE_BITS.__getitem__, rules))
        ),
    ]
    if game.source_id:
        headings.append(Heading(*kind, "source", source=game.source_id))
    if game.first_day and game.last_day:
        years = {"first_year": game.first_day.year, "last_year": game.last_day.year}
        headings.append(Heading(*kind, "years", **years))  # type: ignore[arg-type]
    return headings


class Rollups(Sum[None]):
    name, title, version = "rollups", _("Sums for the statistics"), 1
    needs = ("tallies", "features", "links")

    def compute(self, text: Text) -> None:
        """The tallies hold all that is added up."""

    def clear(self, ids: Sequence[int]) -> None:
        lock_sums()
        _move(ids, {})

    def recount(self, games: Sequence[Game]) -> None:
        _move([game.pk for game in games], {game.pk: game for game in games})

    def verify(self, results: Mapping[int, None], games: Mapping[int, Game]) -> set[int]:
        held = _held(list(results))
        return {
            pk
            for pk in results
            if held.get(pk, [])
            != [each.name for each in headings_of(games[pk], counts.CURRENT.name)]
        }

    def adds_up(self) -> bool:
        expected: dict[str, int] = defaultdict(int)
        tallies = Tally.objects.filter(game__contribution__isnull=False)
        rows = tallies.values_list("game__contribution__rollups", "layout", "white", "black")
        for names, layout, white, black in rows.iterator(500):
            both = _both_sides(layout, white, black)
            for name in names:
                expected[name] += both
        stored = Rollup.objects.values_list("name", "counts").iterator(500)
        return expected == {name: counts.load(packed) for name, packed in stored}

    def empty(self) -> None:
        Rollup.objects.all().delete()
        Contribution.objects.all().delete()


def _held(ids: Sequence[int]) -> dict[int, list[str]]:
    return dict(Contribution.objects.filter(game_id__in=ids).values_list("game_id", "rollups"))


def _both_sides(layout: str, white: counts.Stored, black: counts.Stored) -> int:
    return counts.lanes_named(layout).together(counts.load(white), counts.load(black))


def _move(ids: Sequence[int], counting: Mapping[int, Game]) -> None:
    """Take tallies out of the rollups that hold them, and put those of `counting` where due."""
    held, moved = _held(ids), {}
    amounts: dict[str, int] = defaultdict(int)
    headings: dict[str, Heading] = {}
    tallies = Tally.objects.filter(game_id__in=ids)
    for pk, layout, white, black in tallies.values_list("game_id", "layout", "white", "black"):
        due = {h.name: h for h in headings_of(counting[pk], layout)} if pk in counting else {}
        if list(due) != held.get(pk, []):
            moved[pk], both = list(due), _both_sides(layout, white, black)
            headings |= due
            for name in held.get(pk, ()):
                amounts[name] -= both
            for name in due:
                amounts[name] += both
    _add({name: amount for name, amount in amounts.items() if amount}, headings)
    if left := [pk for pk in held if pk in moved or pk not in counting]:
        Contribution.objects.filter(game_id__in=left).delete()
    rows = [(pk, json.dumps(names)) for pk, names in moved.items() if names]
    insert_rows(Contribution, ("game_id", "rollups"), rows)


def _add(amounts: dict[str, int], headings: dict[str, Heading]) -> None:
    for name, packed, *heading in execute_values(_SELECT, [[name] for name in amounts]):
        amounts[name] += counts.load(packed)
        headings.setdefault(name, Heading(*heading))
    kept: Iterable[tuple[Any, ...]] = (
        (name, counts.lanes_named(headings[name].layout).dump(total), *headings[name])
        for name, total in amounts.items()
        if total > 0
    )
    execute_values(_UPSERT, kept)
    if emptied := [name for name, total in amounts.items() if total <= 0]:
        Rollup.objects.filter(name__in=emptied).delete()
