"""A user's own page: his progress in the course, his games, his error rate and his mistakes."""

from collections.abc import Sequence
from typing import NamedTuple

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.http.requests import signed_in
from games.study import lessons, mistakes
from games.study.drills import all_drills
from games.study.own_games import MOST_GAMES, OwnGame, own_games

# The most games on each side of the comparison between lately and before.
_COMPARED = 5


class Bar(NamedTuple):
    """One game in the chart. `height` is in hundredths of the tallest."""

    own: OwnGame
    height: int


class Trend(NamedTuple):
    """The error rate of the latest `games` games, and of as many before them."""

    games: int
    lately: float
    before: float


@login_required
def page(request: HttpRequest) -> HttpResponse:
    games = own_games(signed_in(request))
    rated = [own for own in games if own.error_rate is not None]
    context = {
        "route": lessons.route(),
        "drills": all_drills(request.user),
        "games": games,
        "is_cut": len(games) == MOST_GAMES,
        "bars": _bars(rated),
        "highest": max((own.summary["error_rate"] for own in rated), default=0),
        "overall": _error_rate(rated) if rated else None,
        "trend": _trend(rated),
        "mistakes": mistakes.costliest(games),
        "games_drilled": mistakes.GAMES_DRILLED,
        "mistakes_a_game": mistakes.MISTAKES_A_GAME,
    }
    return render(request, "study/learner.html", context)


def _bars(rated: Sequence[OwnGame]) -> list[Bar]:
    """The oldest game comes first."""
    rates = [own.summary["error_rate"] for own in rated]
    highest = max(rates, default=0) or 1
    return [Bar(own, round(100 * own.summary["error_rate"] / highest)) for own in reversed(rated)]


def _trend(rated: Sequence[OwnGame]) -> Trend | None:
    if not (count := min(len(rated) // 2, _COMPARED)):
        return None
    return Trend(count, _error_rate(rated[:count]), _error_rate(rated[count : 2 * count]))


def _error_rate(games: Sequence[OwnGame]) -> float:
    """Every choice weighs the same, so a long game counts for more than a short one."""
    lost = sum(own.summary["error_rate"] * own.summary["choices"] for own in games)
    return float(lost / sum(own.summary["choices"] for own in games))
