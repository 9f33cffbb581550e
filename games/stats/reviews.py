"""What the computer's reviews say of a player: errors, luck and habits, period by period."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from django.utils.translation import gettext as _

from engine.laws.side import Side
from games.labels.opinions import MISTAKES
from games.models import Game, Review
from games.stats.periods import Days, Span, scale_for
from games.stats.selection import Selection
from games.stats.tables import Cell, Row, Table

_LATEST_REVIEWS = 500
_UNDATED = (0, 0)


class Reviewed(NamedTuple):
    """One side of a reviewed game. `days` are the ordinals of its first and last possible day."""

    days: tuple[int, int]
    is_whole: bool
    summary: dict[str, Any]


# The reviewed games of each selection that is compared.
Columns = Sequence[Sequence[Reviewed]]


def tables(selections: Sequence[Selection]) -> dict[str, Table]:
    """Return the tables by name, with the same rows for every selection."""
    reviewed = [_reviewed(selection) for selection in selections]
    whole = [[each for each in own if each.is_whole] for own in reviewed]
    note = _(
        "This is the computer’s opinion, from its reviews of the player’s latest games (up to "
        "%(count)d). Games whose dice were chosen by an author are left out."
    ) % {"count": _LATEST_REVIEWS}
    per_choice = _("Winning chance lost per choice, in percentage points")
    gained = _("Winning chance gained per whole game, in percentage points")
    lost = _("Winning chance lost per whole game, in percentage points")
    return {
        "errors": Table(
            _("How much do mistakes cost?"),
            note,
            [per_choice, _("Games")],
            _over_time(reviewed, _error_rate),
        ),
        "fortune": Table(
            _("Were the dice kind?"), note, [gained, _("Games")], _over_time(whole, _luck)
        ),
        "mistakes": Table(_("Which habits cost most?"), note, [lost], _habits(whole)),
    }


def _reviewed(selection: Selection) -> list[Reviewed]:
    games = selection.games.filter(composed=False).values("pk")
    reviews = Review.objects.filter(game__in=games).order_by("-game")[:_LATEST_REVIEWS]
    of_game = ("game__first_day", "game__last_day", "game__white_player", "game__black_player")
    rows = list(reviews.values_list("game", *of_game, *Side))
    tallies = selection.tallies(Game.objects.filter(pk__in=[row[0] for row in rows]))
    whole = {pk for pk, lanes, own in tallies if lanes.count_of(own[0], "whole.games")}
    return [
        Reviewed(
            (first.toordinal(), last.toordinal()) if first else _UNDATED,
            pk in whole,
            summaries[side is Side.BLACK],
        )
        for pk, first, last, white, black, *summaries in rows
        for side in selection.sides(white, black)
    ]


def _over_time(columns: Columns, measure: Callable[[Sequence[Reviewed]], float]) -> list[Row]:
    """Return a row for all the games, then one for each period, if there are several."""
    if not any(columns):
        return []
    scale = scale_for(_dates([each for own in columns for each in own if each.days != _UNDATED]))
    periods: dict[Span | None, list[list[Reviewed]]] = defaultdict(lambda: [[] for _ in columns])
    for place, own in enumerate(columns):
        for each, (first, last) in zip(own, scale.numbers(_dates(own)).tolist(), strict=True):
            is_exact = first == last and each.days != _UNDATED
            periods[scale.span(first) if is_exact else None][place].append(each)

    def row(label: str, games: Columns) -> Row:
        return Row(label, [[Cell(measure(own) if own else None), Cell(len(own))] for own in games])

    rows = [row(span.label, periods[span]) for span in sorted(filter(None, periods))]
    if None in periods:
        rows.append(row(_("No exact date"), periods[None]))
    return [row(_("All reviewed games"), columns), *(rows if len(rows) > 1 else ())]


def _dates(games: Sequence[Reviewed]) -> Days:
    return np.array([each.days for each in games], np.int64).reshape(-1, 2)


def _habits(columns: Columns) -> list[Row]:
    def cost(kind: str, own: Sequence[Reviewed]) -> Cell:
        losses = [each.summary["mistakes"].get(kind, 0) for each in own]
        return Cell(100 * fmean(losses) if losses else None)

    made = {kind for own in columns for each in own for kind in each.summary["mistakes"]}
    return [
        Row(str(MISTAKES[kind][0]), [[cost(kind, own)] for own in columns]) for kind in sorted(made)
    ]


def _error_rate(games: Sequence[Reviewed]) -> float:
    choices = sum(each.summary["choices"] for each in games)
    lost = sum(each.summary["error_rate"] * each.summary["choices"] for each in games)
    return float(100 * lost / (choices or 1))


def _luck(games: Sequence[Reviewed]) -> float:
    return 100 * fmean(each.summary["luck"] for each in games)
