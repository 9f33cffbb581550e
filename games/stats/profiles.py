"""The pages of a player and of an event: their results, above their games."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from engine.laws.side import Side
from games.catalogue.standings import standings
from games.http import caching, costly
from games.labels.opinions import MISTAKES
from games.models import Event, Player, Review
from games.search.entries import entry_page
from games.stats import answers, charts, rankings
from games.stats.markup import written
from games.stats.periods import Span, scale_for
from games.stats.selection import Selection
from games.stats.tables import Cell, Row, Table, list_url

_LATEST_REVIEWS = 500
_LARGEST_CROSS_TABLE = 40


@caching.of_archive
@costly.guarded
def event(request: HttpRequest, pk: int) -> HttpResponse:
    def figures(shown: Event) -> str:
        lines = standings(shown.pk, request.user)
        crossed = lines[:_LARGEST_CROSS_TABLE]
        cross = [
            (line, [(o is line, line.against.get(o.player, ())) for o in crossed])
            for line in crossed
        ]
        return render_to_string("stats/_standings.html", {"lines": lines, "cross": cross})

    return entry_page(request, "events", pk, figures)


@caching.with_extras
@costly.guarded
def player(request: HttpRequest, pk: int) -> HttpResponse:
    def figures(shown: Player) -> str:
        own = Selection({"player_id": str(shown.pk)}, request.user)
        sections = [
            {
                "name": name,
                "table": table,
                "sentence": sentence or answers.sentence(name, table)[0],
                "chart": charts.bar_chart(table, table.rows, {0: ""}),
            }
            for name, table, sentence in _from_reviews(own)
            if table.rows
        ]
        context = {
            "totals": {
                key: Cell(own[key], list_url(key, own)) for key in ("results", "wins", "losses")
            },
            "rivals": rankings.head_to_head(own),
            "sections": sections,
        }
        return render_to_string("stats/_player.html", context, request)

    return entry_page(request, "players", pk, figures)


def _from_reviews(own: Selection) -> Iterator[tuple[str, Table, str]]:
    """Composed throws tell nothing of luck, nor of a player."""
    games = own.games.filter(composed=False)
    found = Review.objects.filter(game__in=games.values("pk")).order_by("-game")[:_LATEST_REVIEWS]
    rows = found.values_list(
        "game__first_day",
        "game__last_day",
        "game__created",
        "game__white_player",
        "game__black_player",
        *Side,
    )
    reviews = [
        ((first or added.date(), last or added.date(), 1), summaries[side is Side.BLACK])
        for first, last, added, white, black, *summaries in rows
        for side in own.sides(white, black)
    ]
    if not reviews:
        return
    scale = scale_for([days for days, _summary in reviews])
    by_period: dict[Span, list[dict[str, Any]]] = defaultdict(list)
    mistakes: dict[str, float] = defaultdict(float)
    for (day, _last, _one), summary in reviews:
        by_period[next(scale.spans(day, day))].append(summary)
        for kind, loss in summary["mistakes"].items():
            mistakes[kind] += 100 * loss / len(reviews)
    periods, everything = sorted(by_period.items()), [summary for _day, summary in reviews]
    note = _("A model’s opinion, from the reviews of the latest games.")
    for name, measure, title, column, sentence in (
        (
            "errors",
            _error_rate,
            _("Error rate over time"),
            _("Chance lost on each choice, in %"),
            _("Each choice costs %(value)s%% of the game."),
        ),
        (
            "fortune",
            _luck,
            _("Luck over time"),
            _("Chance gained from the dice in a game, in %"),
            _("On average, the dice change the chance of winning by %(value)s%%."),
        ),
    ):
        lines = [
            Row(span.label, [[Cell(measure(each)), Cell(len(each))]]) for span, each in periods
        ]
        yield (
            name,
            Table(title, note, [column, _("Games")], lines),
            sentence % {"value": written(measure(everything))},
        )
    costliest = sorted(mistakes.items(), key=lambda pair: -pair[1])[:6]
    lines = [Row(str(MISTAKES[kind][0]), [[Cell(loss)]]) for kind, loss in costliest]
    yield (
        "mistakes",
        Table(_("The costliest mistakes"), note, [_("Chance lost in a game, in %")], lines),
        "",
    )


def _error_rate(summaries: list[dict[str, Any]]) -> float:
    choices = sum(each["choices"] for each in summaries)
    return float(
        100 * sum(each["error_rate"] * each["choices"] for each in summaries) / (choices or 1)
    )


def _luck(summaries: list[dict[str, Any]]) -> float:
    return float(100 * sum(each["luck"] for each in summaries) / len(summaries))
