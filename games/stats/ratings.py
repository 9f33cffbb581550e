"""The players' ratings, from all the counted games of the archive, whoever asks.

In a small archive they are computed for the first reader after a change. In a large one that
would take seconds, so a worker computes them and stores them.
"""

from array import array
from collections import defaultdict
from collections.abc import Generator, Iterator
from datetime import date
from typing import NamedTuple

import numpy as np
from django.db import transaction

from games.database import insert_rows, lock, snapshot
from games.derived.summaries import RESULTS
from games.http import caching
from games.jobs import queue
from games.models import Job, Rating, Stamp
from games.stats import glicko
from games.stats.selection import Selection, main_spellings

# An archive that counts more games than this is a large one.
MOST_RATED_AT_ONCE = 2000
# Games without a date are taken together, before all others.
_UNDATED = 0

# By each player's main spelling: his days, ratings and margins in turn, which is quick to keep.
Histories = dict[int, "array[int]"]


class DayRating(NamedTuple):
    """A rating after a day's games, and half its 95% interval. Undated games have no `day`."""

    day: date | None
    value: int
    margin: int


class Ratings:
    """A player is named by his main spelling's id."""

    def __init__(self) -> None:
        self._computed: Histories | None = None
        if not Rating.objects.exists():
            self._computed = caching.until_games_change("ratings", _histories)

    def history(self, player: int) -> list[DayRating]:
        """Return a rating for each day on which the player had a rated game, the earliest first."""
        if self._computed is not None:
            numbers = self._computed.get(player, array("i"))
        else:
            stored = Rating.objects.filter(pk=player).values_list("history", flat=True).first()
            numbers = array("i", bytes(stored or b""))
        return [
            DayRating(None if day == _UNDATED else date.fromordinal(day), value, margin)
            for day, value, margin in zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True)
        ]

    def latest(self) -> dict[int, tuple[int, int]]:
        """Return the rating and the margin of each player who has one."""
        if self._computed is not None:
            return {player: (own[-2], own[-1]) for player, own in self._computed.items()}
        rows = Rating.objects.values_list("player", "value", "margin")
        return {player: (value, margin) for player, value, margin in rows}


def queue_if_behind() -> None:
    """Ask for a large archive's ratings, if its games have changed since they were stored.

    After an edit they go before other work. After an import they wait until it has ended.
    """
    stamp = Stamp.objects.first()
    if not stamp or (stamp.edits, stamp.additions) == (stamp.rated_edits, stamp.rated_additions):
        return
    priority = Job.Priority.SINGLE if stamp.edits != stamp.rated_edits else Job.Priority.ASKED
    is_queued = Job.objects.filter(kind=Job.Kind.RATE, priority__lte=priority).exists()
    if not is_queued and (Rating.objects.exists() or _is_large()):
        queue.enqueue(Job.Kind.RATE, priority, [1])


def store(job: Job) -> Generator[None, None, None]:
    """Replace the stored ratings. An archive that is small again keeps none."""
    with snapshot():
        stamp = Stamp.objects.get()
        wins = _wins_by_day() if _is_large() else {}
    histories: Histories = {}
    yield from _rate(wins, histories)
    rows = [(player, own[-2], own[-1], own.tobytes()) for player, own in histories.items()]
    with transaction.atomic():
        lock("ratings")
        Rating.objects.all().delete()
        insert_rows(Rating, ("player", "value", "margin", "history"), rows)
        Stamp.objects.update(rated_edits=stamp.edits, rated_additions=stamp.additions)
        Stamp.renew(Stamp.Change.EXTRAS)


def _is_large() -> bool:
    return Selection({}, None)["results"] > MOST_RATED_AT_ONCE


def _histories() -> Histories:
    histories: Histories = {}
    list(_rate(_wins_by_day(), histories))
    return histories


def _rate(wins: dict[int, list[glicko.Win]], histories: Histories) -> Iterator[None]:
    """Fill in the histories, and yield after each day, so that a job can show that it is alive."""
    for day, ratings in glicko.rate(wins):
        for player, rating in ratings.items():
            own = histories.setdefault(player, array("i"))
            own.extend((day, round(rating.value), round(rating.margin)))
        yield


def _wins_by_day() -> dict[int, list[glicko.Win]]:
    """A game is rated if one player beat another, and not by forfeit."""
    with snapshot():
        games = Selection({}, None).summaries
        white, black = main_spellings(games["players"]).T
    white_won, black_won = (games["result"] == RESULTS.index(side) for side in ("white", "black"))
    between_two = (white > 0) & (black > 0) & (white != black)
    is_rated = between_two & (white_won | black_won) & ~games["is_forfeit"]
    winners, losers = np.where(white_won, (white, black), (black, white))
    columns = (column[is_rated].tolist() for column in (games["days"][:, 0], winners, losers))
    days: dict[int, list[glicko.Win]] = defaultdict(list)
    for day, winner, loser in zip(*columns, strict=True):
        days[day].append((winner, loser))
    return days
