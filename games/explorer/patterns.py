"""Find positions by what they have in common: the points made in each jan, and the coins."""

from typing import Any

from django import forms
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from engine.laws.board import Board
from engine.notation.numbering import OWN
from games.database import snapshot
from games.derived.patterns import SIDES, Wanted, find
from games.explorer import queries
from games.http import caching, costly
from games.http.requests import number
from games.labels.titles import INCLUSION
from games.models import Turn

_SHOWN = 20
_LABELS = {
    "petit_jan": _("Points made in the petit jan"),
    "grand_jan": _("Points made in the grand jan"),
    "jan_de_retour": _("Points made in the jan de retour"),
    "coin": _("Rest corner (coin)"),
}
_ANY = ("", pgettext_lazy("pattern", "Any"))
_COUNTS = [_ANY, *((str(n), str(n)) for n in range(7))]
_COINS = [_ANY, ("1", pgettext_lazy("coin", "Held")), ("0", _("Not taken"))]


class PatternForm(forms.Form):
    simulated = forms.ChoiceField(
        label=_("Simulated games"), choices=list(INCLUSION.items()), required=False
    )

    def __init__(self, data: Any) -> None:
        super().__init__(data, label_suffix="")
        for side in SIDES:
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

    def wanted(self) -> Wanted | None:
        """Return the pattern that a valid form asks for, or None if it asks for none."""
        asked = self.cleaned_data.items()
        counts = {name: int(count) for name, count in asked if count and name != "simulated"}
        return Wanted.of(counts) if counts else None


def _first_turns(wanted: Wanted, ids: list[int]) -> list[Turn]:
    """Return the first turn that has the pattern in each of these games, the latest game first."""
    rows = Turn.objects.filter(game__in=ids).order_by("game", "index")
    first: dict[int, int] = {}
    for pk, index, key in rows.values_list("game", "index", "before"):
        if pk not in first and wanted.fits(Board.from_key(key)):
            first[pk] = index
    places = Q(*(Q(game=pk, index=index) for pk, index in first.items()), _connector=Q.OR)
    turns = Turn.objects.filter(places, game__in=first).select_related("game")
    return list(turns.order_by("-game_id"))


@caching.of_archive
@costly.guarded
def search(request: HttpRequest) -> HttpResponse:
    form = PatternForm(request.GET)
    context: dict[str, Any] = {"form": form, "is_empty": bool(request.GET) and form.is_valid()}
    if form.is_valid() and (wanted := form.wanted()):
        before = number(request.GET, "before", 0) or None
        with snapshot():
            found = find(wanted, queries.POPULATIONS[form.cleaned_data["simulated"] or "exclude"])
            ids = found.latest(_SHOWN + 1, before)
            turns = queries.occurrences(_first_turns(wanted, ids[:_SHOWN]), OWN)
        context |= {
            "asked": True,
            "turns": turns,
            "found": found.games.bit_count(),
            "searched": found.searched,
            "before": ids[_SHOWN - 1] if len(ids) > _SHOWN else None,
        }
    return render(request, "explorer/patterns.html", context, status=400 if form.errors else 200)
