"""Standings and their cross-table, as a page and as a spreadsheet."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.http import caching, costly
from games.http.responses import download, page_of
from games.http.spreadsheets import csv_lines
from games.search.chips import filter_context, in_words
from games.search.filters import Query
from games.stats.periods import SEASON
from games.stats.selection import Selection
from games.stats.standings import Against, Meeting, Standing, Standings

_LINES_A_PAGE = 100
_MOST_CROSSED, _MOST_CROSSED_IN_CSV = 40, 200
_MOST_GAMES_A_CELL = 6
_MOST_NOTICED = 5
_MOST_SEASONS = 6
_CSV_COLUMNS = (
    *("rank", "name", "played", "won", "lost", "won_by_forfeit", "lost_by_forfeit"),
    *("trous_for", "trous_against", "rating", "rating_margin"),
)


class Crossing(NamedTuple):
    """A cell of the cross-table. Where there are too many games to list, it only counts them."""

    is_own: bool
    games: list[tuple[Meeting, str]]
    total: int
    won: int
    # The filters that find its games.
    query: Query


def outcome(meeting: Meeting) -> str:
    """Return a game as the cross-table gives it: its score, or else whether it was won."""
    if meeting.is_forfeit:
        return _("won by forfeit") if meeting.won else _("lost by forfeit")
    if not meeting.has_score:
        return pgettext("one game", "won") if meeting.won else pgettext("one game", "lost")
    score = f"{meeting.trous_for}–{meeting.trous_against}"
    # A player may resign while he is level or ahead.
    if meeting.won and meeting.trous_for <= meeting.trous_against:
        return _("won at %(score)s") % {"score": score}
    if meeting.lost and meeting.trous_for >= meeting.trous_against:
        return _("lost at %(score)s") % {"score": score}
    return score


def _crossing(
    line: Standing, opponent: Standing, against: Against, query: Query
) -> Crossing | None:
    """Return None for two players who have not met."""
    meetings = against.get(opponent.player, [])
    if not meetings and opponent is not line:
        return None
    listed = meetings if len(meetings) <= _MOST_GAMES_A_CELL else []
    games = [(each, outcome(each)) for each in listed]
    pair: Query = {"player_id": str(line.player), "opponent_id": str(opponent.player)}
    won = sum(each.won for each in meetings)
    return Crossing(opponent is line, games, len(meetings), won, query | pair)


def tables_context(request: HttpRequest, selection: Selection, *, paged: bool) -> dict[str, Any]:
    """Return what stats/_standings.html needs. Unless `paged`, it shows the first page."""
    table = Standings(selection)
    lines, against_himself = table.lines, table.against_himself
    page = page_of(request, lines, _LINES_A_PAGE) if paged else lines[:_LINES_A_PAGE]
    crossed = lines[:_MOST_CROSSED]
    met = table.meetings(crossed, crossed)
    return {
        "query": selection.query,
        "page": page,
        "players": len(lines),
        "games": sum(line.played for line in lines) // 2,
        "cross": [
            (line, [_crossing(line, other, met[line.player], selection.query) for other in crossed])
            for line in crossed
        ],
        "against_himself": len(against_himself),
        "first_against_himself": against_himself[:_MOST_NOTICED],
        "merges": list(islice(table.possible_merges(), _MOST_NOTICED)),
    }


@caching.with_extras
@costly.guarded
def page(request: HttpRequest) -> HttpResponse:
    selection = Selection(request.GET, request.user)
    context = tables_context(request, selection, paged=True) | {
        "filters": filter_context(selection.search),
        "about": [in_words(selection.search, name) for name in selection.query],
        "seasons": _seasons(selection),
        "has_simulated": selection.asked.get("simulated") in ("include", "only"),
    }
    status = 200 if selection.search.is_valid() else 400
    return render(request, "stats/standings.html", context, status=status)


class Season(NamedTuple):
    label: str
    query: Query
    is_chosen: bool


def _seasons(selection: Selection) -> list[Season]:
    """Return the latest seasons in which the selection, at any date, has a game with a result."""
    others = {name: v for name, v in selection.query.items() if not name.startswith("date_")}
    games = (
        selection if others == selection.query else Selection(others, selection.viewer)
    ).summaries
    days = games["days"][:, 0]
    numbers = np.unique(SEASON.numbers(days[(games["result"] > 0) & (days > 0)]))
    seasons = []
    for span in map(SEASON.span, numbers[::-1][:_MOST_SEASONS].tolist()):
        dates: Query = {"date_from": str(span.first)[:7], "date_to": str(span.last)[:7]}
        seasons.append(Season(span.label, others | dates, selection.query == others | dates))
    return seasons


@costly.guarded
def as_csv(request: HttpRequest) -> StreamingHttpResponse:
    table = Standings(Selection(request.GET, request.user).checked())
    # The rows are made here, while the request holds its place and its language.
    text = list(csv_lines(_csv_rows(table)))
    return download(text, "standings.csv", "text/csv; charset=utf-8")


def _csv_rows(table: Standings) -> Iterator[Sequence[object]]:
    """Yield the standings, with the cross-table to their right."""
    crossed = table.lines[:_MOST_CROSSED_IN_CSV]
    met = table.meetings(table.lines, crossed)
    yield *_CSV_COLUMNS, *(line.name for line in crossed)
    for line in table.lines:
        against = met[line.player]
        cells = (", ".join(map(outcome, against.get(other.player, ()))) for other in crossed)
        yield *(getattr(line, column) for column in _CSV_COLUMNS), *cells
