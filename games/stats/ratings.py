"""The players' ratings, from all the counted games of the archive, whoever asks."""

from array import array
from collections import defaultdict
from datetime import date
from typing import NamedTuple

from django.db.models import F

from engine.laws.side import Side
from games.database import snapshot
from games.http import caching
from games.models import FEATURE_BITS, Game, Player, counted
from games.stats import glicko

# Games without a date are taken together, before all others.
_UNDATED = 0


class DayRating(NamedTuple):
    """A rating after a day's games, and half its 95% interval. Undated games have no `day`."""

    day: date | None
    value: int
    margin: int


class Ratings:
    """The ratings as the archive now stands. A player is named by his main spelling's id."""

    def __init__(self) -> None:
        self._histories = caching.until_games_change("ratings", _histories)

    def history(self, player: int) -> list[DayRating]:
        """Return a rating for each day on which the player had a rated game, the earliest first."""
        numbers = self._histories.get(player, ())
        return [_unpacked(*numbers[n : n + 3]) for n in range(0, len(numbers), 3)]

    def latest(self, player: int) -> DayRating | None:
        numbers = self._histories.get(player)
        return _unpacked(*numbers[-3:]) if numbers else None


def _unpacked(day: int, value: int, margin: int) -> DayRating:
    return DayRating(None if day == _UNDATED else date.fromordinal(day), value, margin)


def _histories() -> dict[int, "array[int]"]:
    """Return each player's days, ratings and margins in one flat array, which is quick to cache."""
    histories: dict[int, array[int]] = defaultdict(lambda: array("i"))
    for day, ratings in glicko.rate(_wins_by_day()):
        for player, rating in ratings.items():
            histories[player].extend((day, round(rating.value), round(rating.margin)))
    return dict(histories)


def _wins_by_day() -> dict[int, list[glicko.Win]]:
    """A game is rated if one player beat another, and not by forfeit."""
    games = Game.objects.alias(forfeit=F("features").bitand(FEATURE_BITS["forfeit"]))
    games = games.filter(counted(), forfeit=0, result__in=list(Side))
    rows = games.values_list("first_day", "result", "white_player", "black_player")
    days: dict[int, list[glicko.Win]] = defaultdict(list)
    with snapshot():
        mains = dict(Player.objects.exclude(alias_of=None).values_list("pk", "alias_of"))
        for day, result, white, black in rows.iterator(2000):
            white, black = mains.get(white, white), mains.get(black, black)
            if white and black and white != black:
                win = (white, black) if result == "white" else (black, white)
                days[day.toordinal() if day else _UNDATED].append(win)
    return days
