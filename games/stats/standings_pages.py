"""Standings and their cross-table, as a page and as a spreadsheet."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice
from typing import Any, NamedTuple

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
from games.stats.standings import Meeting, Standing, possible_merges, standings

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

    opponent: Standing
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


def _crossing(line: Standing, opponent: Standing, query: Query) -> Crossing:
    meetings = line.against.get(opponent.player, [])
    listed = meetings if len(meetings) <= _MOST_GAMES_A_CELL else []
    games = [(each, outcome(each)) for each in listed]
    pair: Query = {"player_id": str(line.player), "opponent_id": str(opponent.player)}
    won = sum(each.won for each in meetings)
    return Crossing(opponent, games, len(meetings), won, query | pair)


def tables_context(request: HttpRequest, selection: Selection, *, paged: bool) -> dict[str, Any]:
    """Return what stats/_standings.html needs. Unless `paged`, it shows the first page."""
    lines, against_himself = standings(selection)
    page = page_of(request, lines, _LINES_A_PAGE) if paged else lines[:_LINES_A_PAGE]
    crossed = lines[:_MOST_CROSSED]
    return {
        "query": selection.query,
        "page": page,
        "players": len(lines),
        "games": sum(line.played for line in lines) // 2,
        "cross": [
            (line, [_crossing(line, other, selection.query) for other in crossed])
            for line in crossed
        ],
        "against_himself": len(against_himself),
        "first_against_himself": against_himself[:_MOST_NOTICED],
        "merges": list(islice(possible_merges(lines), _MOST_NOTICED)),
    }


@caching.of_archive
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
    games = Selection(others, selection.viewer).games.exclude(result="")
    days = games.order_by("-first_day").values_list("first_day", flat=True)
    seasons: list[Season] = []
    before = date.max
    while len(seasons) < _MOST_SEASONS and (day := days.filter(first_day__lt=before).first()):
        span = next(SEASON.spans(day, day))
        dates: Query = {"date_from": str(span.first)[:7], "date_to": str(span.last)[:7]}
        seasons.append(Season(span.label, others | dates, selection.query == others | dates))
        before = span.first
    return seasons


@costly.guarded
def as_csv(request: HttpRequest) -> StreamingHttpResponse:
    lines = standings(Selection(request.GET, request.user).checked()).lines
    # The rows are made here, while the request holds its place and its language.
    text = list(csv_lines(_csv_rows(lines)))
    return download(text, "standings.csv", "text/csv; charset=utf-8")


def _csv_rows(lines: list[Standing]) -> Iterator[Sequence[object]]:
    """Yield the standings, with the cross-table to their right."""
    crossed = lines[:_MOST_CROSSED_IN_CSV]
    yield *_CSV_COLUMNS, *(line.name for line in crossed)
    for line in lines:
        cells = (", ".join(map(outcome, line.against.get(other.player, ()))) for other in crossed)
        yield *(getattr(line, column) for column in _CSV_COLUMNS), *cells
