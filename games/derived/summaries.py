"""A few figures for each game, packed so that a ranking of the whole archive reads few rows.

A summary is an element of a numpy array, with the fields of `SUMMARY`. Those of the counted games
are stored, simulated ones included. Any other game's is made when it is asked for.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

import numpy as np
from django.utils.translation import gettext_lazy as _
from numpy.typing import NDArray

from engine.laws.score import Score
from games.database import binary_rows, lock_sums
from games.derived.derivation import Sum, Text
from games.models import FEATURE_BITS, Game, Luck, SummaryBlock, counted

# A summary's `result` is a place in this list.
RESULTS = ("", "white", "black", "refait")
# A player is the id of the game's own spelling, and a day is its ordinal. Zero stands for none.
# A field with two values has White's and then Black's.
SUMMARY = np.dtype(
    [
        ("id", "<u4"),
        ("players", "<u4", 2),
        ("days", "<u4", 2),  # The first and the last that the game's date may mean.
        ("result", "u1"),
        ("trous", "<u2", 2),
        ("is_forfeit", "?"),
        ("is_simulated", "?"),
        ("has_luck", "?"),
        ("luck", "<f8", 2),
        ("throws", "<u2", 2),
    ]
)
_GAMES_A_QUERY = 500

Summaries = NDArray[np.void]


def stored() -> Summaries:
    """Return the summaries of all the counted games, simulated ones too, in order of id."""
    blocks = binary_rows(SummaryBlock.objects.order_by("pk").values_list("summaries"))
    return np.frombuffer(b"".join(packed for (packed,) in blocks), SUMMARY)


def of_games(ids: Sequence[int]) -> Summaries:
    """Return the summaries of some judged games, in order of id."""
    if len(ids) > _GAMES_A_QUERY:
        everything = stored()
        found = everything[np.isin(everything["id"], ids)]
        if len(found) == len(ids):
            return found
    return _made(sorted(ids))


def _made(ids: Sequence[int]) -> Summaries:
    starts = range(0, len(ids), _GAMES_A_QUERY)
    rows = [row for start in starts for row in _rows(ids[start : start + _GAMES_A_QUERY])]
    return np.array(rows, SUMMARY)


def _rows(ids: Sequence[int]) -> Iterator[tuple[Any, ...]]:
    lucky = Luck.objects.filter(game__in=ids).values_list("game", "side", "total", "throws")
    luck = {(pk, side): (total, throws) for pk, side, total, throws in lucky}
    games = Game.objects.filter(pk__in=ids).order_by("pk")
    for pk, white, black, first, last, result, score, features, simulated in games.values_list(
        *("pk", "white_player", "black_player", "first_day", "last_day"),
        *("result", "score", "features", "simulated"),
    ):
        totals, throws = zip(*(luck.get((pk, s), (0, 0)) for s in ("white", "black")), strict=True)
        yield (
            pk,
            (white or 0, black or 0),
            (first.toordinal(), last.toordinal()) if first and last else (0, 0),
            RESULTS.index(result),
            _trous(score),
            bool(features & FEATURE_BITS["forfeit"]),
            simulated,
            (pk, "white") in luck,
            totals,
            throws,
        )


@lru_cache(maxsize=8192)
def _trous(score: str) -> tuple[int, int]:
    white, black = Score.parse(score)
    return white.trous, black.trous


def renew(ids: Collection[int]) -> None:
    """Store the summaries of those of these games that count, and drop those of the others."""
    lock_sums()
    games = Game.objects.filter(counted("simulated"), pk__in=ids).order_by("pk")
    _replace(ids, _made(list(games.values_list("pk", flat=True))))


def _replace(ids: Collection[int], fresh: Summaries) -> None:
    for number, own in groupby(sorted(ids), key=lambda pk: pk // SummaryBlock.GAMES):
        block = SummaryBlock.objects.filter(pk=number).first() or SummaryBlock(pk=number)
        old, replaced = np.frombuffer(block.summaries, SUMMARY), list(own)
        new = np.concatenate(
            [old[~np.isin(old["id"], replaced)], fresh[np.isin(fresh["id"], replaced)]]
        )
        packed = new[np.argsort(new["id"])].tobytes()
        if packed != block.summaries:
            block.summaries = packed
            block.save()


class GameSummaries(Sum[None]):
    name, title, version = "summaries", _("Sums for the rankings"), 1
    needs = ("features", "links")

    def compute(self, text: Text) -> None:
        """The games' own rows, and their luck, hold all that is needed."""

    def recount(self, games: Sequence[Game]) -> None:
        due = [game.pk for game in games if game.is_counted("simulated")]
        _replace([game.pk for game in games], _made(sorted(due)))

    def verify(self, results: Mapping[int, None], games: Mapping[int, Game]) -> set[int]:
        blocks = SummaryBlock.objects.filter(pk__in={pk // SummaryBlock.GAMES for pk in results})
        held = np.frombuffer(b"".join(block.summaries for block in blocks), SUMMARY)
        due = _made(sorted(pk for pk in results if games[pk].is_counted("simulated")))
        old, new = ({int(each["id"]): each.tobytes() for each in own} for own in (held, due))
        return {pk for pk in results if old.get(pk) != new.get(pk)}

    def adds_up(self) -> bool:
        """Each game's own summary is checked by `verify`, and nothing else is added up."""
        return True

    def empty(self) -> None:
        SummaryBlock.objects.all().delete()
