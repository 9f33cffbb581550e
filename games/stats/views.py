"""The statistics pages, the lists behind their figures, and their tables as CSV."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render

from engine.laws.jans import HITS
from games.derived.measures import KEYS
from games.http import caching
from games.http.requests import number
from games.http.responses import download
from games.http.spreadsheets import csv_lines
from games.labels.titles import JAN_TITLES
from games.search.chips import filter_context
from games.stats import charts, lists, tables
from games.stats.questions import QUESTIONS, TOPICS, measure_title
from games.stats.rankings import TABLE_NAMES
from games.stats.rankings import tables as tables_named
from games.stats.selection import Selection

SECOND = "b"


def _population(selection: Selection, letter: str) -> dict[str, Any]:
    counted = ("games", "throws", "releves", "composed", "simulated")
    return {
        "letter": letter,
        "query": selection.query,
        "filters": filter_context(selection.search),
        "totals": {
            key: tables.Cell(selection[key], tables.list_url(key, selection)) for key in counted
        },
    }


@caching.with_extras
def topic(request: HttpRequest, name: str = "") -> HttpResponse:
    if name not in TOPICS:
        raise Http404
    first, second = (
        Selection(request.GET, request.user),
        Selection(request.GET, request.user, SECOND),
    )
    selections = [first, second] if second.asked or second.search.errors else [first]
    letters = ["A", "B"] if len(selections) == 2 else [""]
    title, names = TOPICS[name]
    sections = [
        {
            "name": table_name,
            "table": table,
            "letter": "" if table_name in QUESTIONS else letters[n],
            "sources": list(zip(letters, selections, strict=True))[
                slice(None) if table_name in QUESTIONS else slice(n, n + 1)
            ],
            "maps": _heat_maps(letters, selections) if table_name == "hits" else (),
        }
        for table_name in names
        for n, table in enumerate(tables_named(table_name, selections))
    ]
    context = {
        "name": name,
        "title": title,
        "topics": {key: heading for key, (heading, _tables) in TOPICS.items()},
        "populations": list(map(_population, selections, letters)),
        "first_form": first.search.form,
        "second_form": second.search.form,
        "without_second": {field.html_name: None for field in second.search.form},
        "with_baseline": {field.html_name: None for field in second.search.form}
        | {"b-simulated": "only"},
        "sections": sections,
    }
    valid = all(selection.search.is_valid() for selection in selections)
    return render(request, "stats/topic.html", context, status=200 if valid else 400)


def _heat_maps(letters: list[str], selections: list[Selection]) -> list[tuple[str, str]]:
    return [
        (title := f"{letter} {JAN_TITLES[kind]}".strip(), charts.heat_map(kind, selection, title))
        for letter, selection in zip(letters, selections, strict=True)
        for kind in sorted(HITS, reverse=True)
    ]


@caching.of_archive
def behind_figure(request: HttpRequest) -> HttpResponse:
    if (key := request.GET.get("measure", "")) not in KEYS:
        raise Http404
    selection = Selection(request.GET, request.user).checked()
    items, after = lists.items(key, selection, number(request.GET, "after", 0))
    context = {
        "title": measure_title(key),
        "total": selection[key],
        "weighted": key.endswith("points") or key == "given",
        "filters": filter_context(selection.search),
        "items": items,
        "after": after,
    }
    return render(request, "stats/list.html", context)


def table_csv(request: HttpRequest, name: str) -> StreamingHttpResponse:
    if name not in TABLE_NAMES:
        raise Http404
    (table,) = tables_named(name, [Selection(request.GET, request.user).checked()])
    rows = [tables.FIELDS, *(list(cell.values()) for cell in tables.flattened(table))]
    return download(csv_lines(rows), f"{name}.csv", "text/csv; charset=utf-8")
