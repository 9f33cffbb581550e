"""The list of derivations, and the stamps that say which of them a game has.

A stamp names each derivation that is up to date, with its version and those of what it needs:
`verdict:1 turns:1.1`. Nearly all games share one stamp, so stale work is one indexed query.
"""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q

from games.derived import (
    features,
    links,
    luck,
    openings,
    patterns,
    reviews,
    rollups,
    summaries,
    tallies,
    turns,
    verdict,
)
from games.derived.derivation import Derivation, Sum
from games.models import Game, GameQuerySet, Job

# Each comes after those that it needs.
DERIVATIONS: list[Derivation[Any]] = [
    verdict.Verdicts(),
    turns.TurnRows(),
    features.Features(),
    links.CatalogueLinks(),
    tallies.Tallies(),
    rollups.Rollups(),
    openings.Openings(),
    patterns.Patterns(),
    summaries.GameSummaries(),
    luck.ScoringLuck(),
    reviews.Reviews(),
]


def sums() -> list[Sum[Any]]:
    return [each for each in DERIVATIONS if isinstance(each, Sum)]


def job_kind(derivation: Derivation[Any]) -> str:
    return Job.Kind.JUDGE if derivation.priority == Job.Priority.SINGLE else derivation.name


def editions() -> dict[str, str]:
    """By name, what a stamp holds for a derivation that is up to date."""
    versions: dict[str, str] = {}
    for each in DERIVATIONS:
        versions[each.name] = ".".join([str(each.version), *(versions[n] for n in each.needs)])
    return {name: f"{name}:{version}" for name, version in versions.items()}


def lacking(stamp: str) -> list[Derivation[Any]]:
    held, wanted = stamp.split(), editions()
    return [each for each in DERIVATIONS if wanted[each.name] not in held]


def stamped(stamp: str, done: Iterable[Derivation[Any]]) -> str:
    """The stamp once these derivations are stored too."""
    held, names = stamp.split(), {each.name for each in done}
    return " ".join(mark for name, mark in editions().items() if name in names or mark in held)


def stale_games() -> GameQuerySet:
    """Two ranges use the index, where “not equal” would read every game."""
    whole = stamped("", DERIVATIONS)
    return Game.objects.filter(Q(stamp__lt=whole) | Q(stamp__gt=whole))
