"""The statistics pages, the lists behind their figures, and their tables as CSV."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from engine.laws.jans import HITS
from games.derived.measures import KEYS
from games.http import caching, costly
from games.http.requests import number
from games.http.responses import download
from games.http.spreadsheets import csv_lines
from games.intake import baseline
from games.labels.titles import JAN_TITLES
from games.models import Import, Job
from games.search.chips import filter_context
from games.stats import answers, charts, lists, tables
from games.stats.questions import QUESTIONS, TOPICS, home_of
from games.stats.rankings import TABLE_NAMES
from games.stats.rankings import tables as tables_named
from games.stats.selection import Selection

SECOND = "b"
# Below so many games, a question is answered by the baseline, with the archive beside it.
_THIN = 30
_WITH_BASELINE = ("", "jans", "bredouilles", "choices")


class _Comparison:
    """The selections that a page is about. `series` names them by index, the leading one first."""

    def __init__(self, request: HttpRequest, *, may_add_baseline: bool) -> None:
        self.first = Selection(request.GET, request.user)
        self.second = Selection(request.GET, request.user, SECOND)
        self.selections, self.series, self.notice = [self.first], {0: _name(self.first, "")}, ""
        if self.second.asked or self.second.search.errors:
            self.selections.append(self.second)
            self.series = {0: _name(self.first, "A"), 1: _name(self.second, "B")}
        elif may_add_baseline and not self.first.asked and self.first["games"] < _THIN:
            self._add_baseline(Selection({"simulated": "only"}, request.user))

    def _add_baseline(self, simulated: Selection) -> None:
        if simulated["games"]:
            self.selections.append(simulated)
            self.series = {1: _name(simulated, ""), 0: _("The archive’s own games")}
            self.notice = _(
                "The archive’s own games are still few, so these answers come from simulated "
                "games. Its own figures stand beside them."
            )
        if Job.objects.filter(
            Q(kind=Job.Kind.SIMULATE) | Q(batch__origin=Import.Origin.BASELINE)
        ).exists():
            self.notice += " " + _("The simulated games are still being added.")
        elif not simulated["games"]:
            self.notice = _(
                "The archive’s own games are still few, and it has no simulated games to set "
                "beside them. Its owner can add them under Operations."
            )


def _name(selection: Selection, otherwise: str) -> str:
    """Simulated games are always named so, on a downloaded chart too."""
    if not selection["simulated"]:
        return otherwise
    if selection.asked.get("simulated") != "only":
        return _("With simulated games")
    if selection.games.filter(baseline=False).exists():
        return _("Simulated games")
    return (
        _("Simulated: the earlier, weaker player")
        if baseline.is_weak()
        else _("Simulated: the expert")
    )


def _population(selection: Selection, letter: str) -> dict[str, Any]:
    counted = ("games", "throws", "composed", "simulated", "results")
    form = selection.search.form
    return {
        "letter": letter,
        "query": selection.query,
        "filters": filter_context(selection.search),
        "candidates": [
            (player, {form.add_prefix("player"): None, form.add_prefix("player_id"): player.pk})
            for player in selection.candidates
        ],
        "totals": {
            key: tables.Cell(selection[key], tables.list_url(key, selection)) for key in counted
        },
    }


def _sections(name: str, shown: _Comparison, letters: list[str]) -> Iterator[dict[str, Any]]:
    """Selections share a question's section, and each has its own for a ranking."""
    sources = [(letter, each.query) for letter, each in zip(letters, shown.selections, strict=True)]
    shared = name in QUESTIONS
    for n, table in enumerate(tables_named(name, shown.selections)):
        series = shown.series if shared else {0: shown.series[n]}
        lead = next(iter(series))
        sentence, doubt = answers.sentence(name, table, lead)
        yield {
            "name": name,
            "table": table,
            "letter": "" if shared else letters[n],
            "sources": sources if shared else sources[n : n + 1],
            "series": series[lead],
            "sentence": sentence,
            "doubt": doubt,
            "term": answers.term(name),
            "chart": sentence
            and charts.bar_chart(table, answers.drawn_rows(name, table, lead), series),
            "picture_query": sources[n][1] if n else None,
            "maps": _heat_maps([series[lead]], [shown.selections[lead]]) if name == "hits" else (),
        }


@caching.with_extras
@costly.guarded
def topic(request: HttpRequest, name: str = "") -> HttpResponse:
    if name not in TOPICS:
        raise Http404
    shown = _Comparison(request, may_add_baseline=name in _WITH_BASELINE)
    letters = ["A", "B"] if len(shown.selections) == 2 else [""]
    title, names = TOPICS[name]
    if name == "profiles" and shown.first.player_ids is None:
        names = ("outcomes", "periods")  # Counted from both sides, a game is both won and lost.
    without_second = {field.html_name: None for field in shown.second.search.form}
    context = {
        "name": name,
        "title": title,
        "topics": {key: heading for key, (heading, _tables) in TOPICS.items()},
        "notice": shown.notice,
        "only_results": name != "profiles" and shown.first["results"] and not shown.first["games"],
        "populations": list(map(_population, shown.selections, letters)),
        "compared": shown.second in shown.selections,
        "first_form": shown.first.search.form,
        "second_form": shown.second.search.form,
        "without_second": without_second,
        "with_baseline": without_second | {"b-simulated": "only"},
        "sections": [section for each in names for section in _sections(each, shown, letters)],
    }
    valid = all(selection.search.is_valid() for selection in shown.selections)
    return render(request, "stats/topic.html", context, status=200 if valid else 400)


@costly.guarded
def chart(request: HttpRequest, name: str) -> StreamingHttpResponse:
    """A chart as a file for a paper."""
    if name not in TABLE_NAMES:
        raise Http404
    shown = _Comparison(request, may_add_baseline=any(name in TOPICS[t][1] for t in _WITH_BASELINE))
    table = tables_named(name, [each.checked() for each in shown.selections])[0]
    series = shown.series if name in QUESTIONS else {0: shown.series[0]}
    rows = answers.drawn_rows(name, table, next(iter(series)))
    return download(
        [charts.bar_chart(table, rows, series, standalone=True)], f"{name}.svg", "image/svg+xml"
    )


def _heat_maps(letters: list[str], selections: list[Selection]) -> list[tuple[str, str]]:
    return [
        (
            title := f"{letter} · {JAN_TITLES[kind]}".strip(" ·"),
            charts.heat_map(kind, selection, title),
        )
        for letter, selection in zip(letters, selections, strict=True)
        for kind in sorted(HITS, reverse=True)
    ]


@caching.of_archive
@costly.guarded
def behind_figure(request: HttpRequest) -> HttpResponse:
    if (key := request.GET.get("measure", "")) not in KEYS:
        raise Http404
    selection = Selection(request.GET, request.user).checked()
    items, after = lists.items(key, selection, number(request.GET, "after", 0))
    title, question = home_of(key)
    topic = next(
        (name for name, (_title, names) in TOPICS.items() if name and question in names), ""
    )
    page = reverse("stats", args=[topic]) if topic else reverse("stats-overview")
    context = {
        "title": title,
        "back": f"{page}?{urlencode(selection.query, doseq=True)}#{question}",
        "is_later": "after" in request.GET,
        "total": selection[key],
        "weighted": key.endswith("points") or key == "given",
        "filters": filter_context(selection.search),
        "items": items,
        "after": after,
    }
    return render(request, "stats/list.html", context)


@costly.guarded
def table_csv(request: HttpRequest, name: str) -> StreamingHttpResponse:
    if name not in TABLE_NAMES:
        raise Http404
    (table,) = tables_named(name, [Selection(request.GET, request.user).checked()])
    rows = [tables.FIELDS, *(list(cell.values()) for cell in tables.flattened(table))]
    return download(csv_lines(rows), f"{name}.csv", "text/csv; charset=utf-8")
