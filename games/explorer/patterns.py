"""Find positions by what they have in common: the points made in each jan, and the coins."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from engine.laws.board import COIN, JAN_NAMES, OFF
from engine.notation.numbering import OWN
from games.explorer import queries
from games.http import caching, costly
from games.http.requests import number
from games.labels.titles import INCLUSION
from games.models import Game, Turn

# No index can serve a pattern, so a page reads so many games, and the next goes on from there.
_GAMES_READ, _GAMES_AT_ONCE, _SHOWN = 400, 20, 40
_LABELS = {
    "petit_jan": _("Points made in the petit jan"),
    "grand_jan": _("Points made in the grand jan"),
    "jan_de_retour": _("Points made in the jan de retour"),
    "coin": _("Rest corner (coin)"),
}
_ANY = ("", pgettext_lazy("pattern", "Any"))
_COUNTS = [_ANY, *((str(n), str(n)) for n in range(7))]
_COINS = [_ANY, ("1", pgettext_lazy("coin", "Held")), ("0", _("Not taken"))]
# In a board's key, the letters of two checkers or more.
_MADE = {"own": frozenset("bcdefghijklmno"), "other": frozenset("BCDEFGHIJKLMNO")}
_POINTS = {name: jan for jan, name in JAN_NAMES.items()} | {"coin": range(COIN, COIN + 1)}


class PatternForm(forms.Form):
    simulated = forms.ChoiceField(
        label=_("Simulated games"), choices=list(INCLUSION.items()), required=False
    )

    def __init__(self, data: Any) -> None:
        super().__init__(data, label_suffix="")
        for side in _MADE:
            for name, label in _LABELS.items():
                choices: Any = _COINS if name == "coin" else _COUNTS
                self.fields[f"{side}_{name}"] = forms.ChoiceField(
                    label=label, choices=choices, required=False
                )

    def sides(self) -> list[tuple[Any, list[forms.BoundField]]]:
        titles = {"own": _("The thrower"), "other": _("The opponent")}
        return [
            (title, [self[f"{side}_{name}"] for name in _LABELS]) for side, title in titles.items()
        ]

    def test(self) -> Callable[[str], bool] | None:
        """Whether a board's key has the pattern; None if none is asked for."""
        wanted = [
            (_MADE[side], [p - 1 if side == "own" else OFF - p - 1 for p in points], int(count))
            for side in _MADE
            for name, points in _POINTS.items()
            if (count := self.cleaned_data[f"{side}_{name}"])
        ]

        def fits(key: str) -> bool:
            return all(
                sum([key[n] in made for n in places]) == count for made, places, count in wanted
            )

        return fits if wanted else None


def _find(fits: Callable[[str], bool], ids: list[int]) -> tuple[list[Turn], int]:
    """The first turn of each game that has the pattern, and how many games were read."""
    found: dict[int, int] = {}
    read = 0
    while read < len(ids) and len(found) < _SHOWN:
        some, read = ids[read : read + _GAMES_AT_ONCE], min(read + _GAMES_AT_ONCE, len(ids))
        rows = Turn.objects.filter(game__in=some).order_by("game", "index")
        for pk, index, key in rows.values_list("game", "index", "before"):
            if pk not in found and fits(key):
                found[pk] = index
    turns = Turn.objects.filter(game__in=found, index__in=found.values()).select_related("game")
    return [t for t in turns.order_by("-game_id") if found[t.game_id] == t.index], read


@caching.of_archive
@costly.guarded
def search(request: HttpRequest) -> HttpResponse:
    form = PatternForm(request.GET)
    context: dict[str, Any] = {"form": form, "is_empty": bool(request.GET) and form.is_valid()}
    if form.is_valid() and (fits := form.test()):
        games = Game.objects.filter(
            queries.population(form.cleaned_data["simulated"] or "exclude"), length__gt=0
        )
        if before := number(request.GET, "before", 0):
            games = games.filter(pk__lt=before)
        ids = list(games.order_by("-pk").values_list("pk", flat=True)[: _GAMES_READ + 1])
        turns, read = _find(fits, ids[:_GAMES_READ])
        context |= {
            "asked": True,
            "turns": queries.occurrences(turns, OWN),
            "read": read,
            "before": ids[read - 1] if read < len(ids) else None,
        }
    return render(request, "explorer/patterns.html", context, status=400 if form.errors else 200)
