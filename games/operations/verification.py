"""Check the derived rows against the texts, and make them again."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from django.db import transaction

from games.database import lock, lock_games, snapshot
from games.judging.derive import TURN_COLUMNS, Derived, derive
from games.models import Description, Finding, Game, Opening, Revision, Rollup, Tally, Turn, Verdict
from games.stats import counted, counts, rollups

_FINDING_COLUMNS = ("code", "law", "facts", "line", "turn", "thrower", "numbering", "text")


def check_games(ids: Sequence[int]) -> list[tuple[int, str]]:
    """For each judged game whose rows differ from what its text gives, which rows differ."""
    with snapshot():
        judged = Game.objects.filter(pk__in=ids).exclude(status=Verdict.WAITING)
        games, linked = judged.in_bulk(), list(counted.with_copies(ids))
        revisions = list(Revision.objects.current().filter(game__in=games))
        stored = {
            "turns": _by_game(Turn.objects.filter(game__in=games).order_by("index"), TURN_COLUMNS),
            "findings": _by_game(Finding.objects.filter(game__in=games), _FINDING_COLUMNS),
            "description": _by_game(
                Description.objects.filter(game__in=games), ("words", "comments", "tags")
            ),
            "tally": _by_game(
                Tally.objects.filter(game__in=games),
                ("cell", "facets", "white", "black", "openings"),
            ),
        }
    problems = []
    for fresh in map(derive, revisions):
        game = games[fresh.game_id]
        wrong = [
            name for name, rows in _expected(fresh, game).items() if rows != stored[name][game.pk]
        ]
        wrong += [name for name, value in fresh.summary.items() if getattr(game, name) != value]
        wrong += ["shadowed"] * (game.shadowed != counted.is_shadowed(game, linked))
        if wrong:
            problems.append((game.pk, ", ".join(wrong)))
    return problems


def _by_game(rows: Any, columns: Sequence[str]) -> dict[int, list[tuple[Any, ...]]]:
    grouped = defaultdict(list)
    for pk, *values in rows.values_list("game", *columns):
        grouped[pk].append(tuple(values))
    return grouped


def _expected(fresh: Derived, game: Game) -> dict[str, list[tuple[Any, ...]]]:
    about, tally = fresh.description, fresh.tally
    return {
        "turns": [(*row[:-1], json.loads(row[-1])) for row in fresh.turns],
        "findings": [tuple(getattr(f, name) for name in _FINDING_COLUMNS) for f in fresh.findings],
        "description": [(about.words, about.comments, about.tags)],
        "tally": [
            (
                rollups.cell_of(game),
                rollups.facets_of(game),
                tally.white,
                tally.black,
                tally.openings,
            )
        ],
    }


def check_rollups() -> Iterator[str]:
    with snapshot():
        expected = rollups.summed_afresh()
        rows = Rollup.objects.values_list("facet", "first", "last", "cell", "counts")
        cells = {row[:4]: counts.load(row[4]) for row in rows}
        columns = ("position", "simulated", "dice", "play", "turns", "won", "lost")
        openings = {row[:4]: list(row[4:]) for row in Opening.objects.values_list(*columns)}
    if {cell: total for cell, total in cells.items() if total} != expected.cells:
        yield "the statistics’ rollups"
    if openings != expected.openings.rows:
        yield "the explorer’s rollup"


@transaction.atomic
def rebuild_rollups() -> None:
    lock("rollups")
    Rollup.objects.all().delete()
    Opening.objects.all().delete()
    rollups.summed_afresh().save()


@transaction.atomic
def forget_tallies(ids: Sequence[int]) -> None:
    """Drop tallies that cannot be trusted, so that nothing is subtracted on their word."""
    lock_games()
    Tally.objects.filter(game_id__in=ids).delete()
    rebuild_rollups()
