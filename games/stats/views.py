"""The statistics pages, the lists behind their figures, and their charts and tables as files."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games.catalogue import players
from games.derived.measures import KEYS
from games.http import caching, costly
from games.http.requests import number
from games.http.responses import download
from games.http.spreadsheets import csv_lines
from games.search.chips import filter_context, in_words
from games.stats import lists, rankings, tables
from games.stats.comparison import PLAYER_FILTERS, SECOND, Comparison, Series
from games.stats.questions import MOVED_TOPICS, PLAYER_TOPIC, TOPICS
from games.stats.sections import sections
from games.stats.selection import Selection

_TOTALS = {
    "whole": "whole.games",
    "fragments": "fragments",
    "without_moves": "results.only",
    "throws": "throws",
    "composed": "composed",
    "simulated": "simulated",
}


def _page_url(name: str, query: Any, anchor: str) -> str:
    route, arguments = ("stats", [name]) if name else ("stats-overview", [])
    return reverse(route, args=arguments, query=query, fragment=anchor or None)


@caching.with_extras
@costly.guarded
def topic(request: HttpRequest, name: str = "") -> HttpResponse:
    if name in MOVED_TOPICS:
        successor, anchor = MOVED_TOPICS[name]
        return redirect(_page_url(successor, request.GET, anchor))
    if name not in TOPICS:
        raise Http404
    page = TOPICS[name]
    shown = Comparison(request.GET, request.user, may_add_baseline=page.takes_baseline)
    if name == "profiles" and all(each.player_ids is not None for each in shown.selections):
        page = PLAYER_TOPIC
    has_only_results = shown.first["results"] and not any(s["games"] for s in shown.selections)
    context = {
        "name": name,
        "title": page.title,
        "topics": TOPICS,
        "shown": shown,
        "populations": [_population(series) for series in shown.series],
        "has_only_results": name != "profiles" and has_only_results,
        "leading": list(sections(page.leading, shown)),
        "further": list(sections(page.further, shown)),
        **_controls(shown),
    }
    return render(request, "stats/topic.html", context, status=200 if shown.is_valid else 400)


def _population(series: Series) -> dict[str, Any]:
    counted = series.selection
    return {"series": series} | {
        name: tables.Cell(counted[key], tables.list_url(key, counted))
        for name, key in _TOTALS.items()
    }


def _controls(shown: Comparison) -> dict[str, Any]:
    """Return what the page needs to change its selections: their filters, players and links."""
    first, second = shown.first, shown.second
    kept = {k: v for k, v in second.search.query.items() if k not in PLAYER_FILTERS}
    return {
        "filters": filter_context(first.search),
        "players": [_player_field(first), _player_field(second)],
        "second_errors": second.search.errors.values(),
        "names": players.names(first.viewer),
        "kept": {f"{SECOND}-{name}": value for name, value in kept.items()},
        "with_baseline": {f"{SECOND}-simulated": "only"},
        "as_second": {f"{SECOND}-{name}": value for name, value in first.query.items()},
    }


def _player_field(selection: Selection) -> dict[str, Any]:
    """Return the field for a player's name, and the players whom a vague name may mean."""
    form, asked = selection.search.form, selection.asked
    by_name, by_id = form.add_prefix("player"), form.add_prefix("player_id")
    return {
        "name": by_name,
        "value": in_words(selection.search, "player_id")
        if "player_id" in asked
        else asked.get("player", ""),
        "is_unknown": "player" in asked and not ("player_id" in asked or selection.candidates),
        "candidates": [(each, {by_name: None, by_id: each.pk}) for each in selection.candidates],
    }


@costly.guarded
def chart(request: HttpRequest, name: str) -> StreamingHttpResponse:
    """Return a chart as a file, with the same series as on its page."""
    if name not in rankings.TABLE_NAMES:
        raise Http404
    takes_baseline = any(
        t.takes_baseline and name in t.leading + t.further for t in TOPICS.values()
    )
    shown = Comparison(request.GET, request.user, may_add_baseline=takes_baseline)
    shown.first.checked()
    shown.second.checked()
    section = next(sections([name], shown))
    return download([section.chart(standalone=True)], f"{name}.svg", "image/svg+xml")


@caching.of_archive
@costly.guarded
def behind_figure(request: HttpRequest) -> HttpResponse:
    if (key := request.GET.get("measure", "")) not in KEYS:
        raise Http404
    selection = Selection(request.GET, request.user).checked()
    items, after = lists.items(key, selection, number(request.GET, "after", 0))
    home = lists.home_of(key)
    context = {
        "title": home.title,
        "back": _page_url(home.topic, selection.query, home.question),
        "is_later": "after" in request.GET,
        "total": selection[key],
        "counts_points": key.endswith("points") or key == "given",
        "filters": filter_context(selection.search),
        "items": lists.merged(items),
        "after": after,
    }
    return render(request, "stats/list.html", context)


@costly.guarded
def table_csv(request: HttpRequest, name: str) -> StreamingHttpResponse:
    if name not in rankings.TABLE_NAMES:
        raise Http404
    table = rankings.table(name, [Selection(request.GET, request.user).checked()])
    rows = [tables.FIELDS, *(list(cell.values()) for cell in tables.flattened(table))]
    return download(csv_lines(rows), f"{name}.csv", "text/csv; charset=utf-8")
