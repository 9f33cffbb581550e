"""The short form for a club game of which only the result is known."""

from io import BytesIO
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from engine.findings import LawError
from engine.importing.dates import DAY_FIRST, settle_date
from engine.notation.dates import read_date
from engine.notation.folding import fold
from engine.notation.tags import write_tag
from engine.referee.claims import final_score
from engine.referee.state import Terms
from games.catalogue import entries
from games.errors import in_words
from games.intake.uploads import PASTED, File
from games.models import Event, Player, Viewer

# The last throw may take a side well past twelve.
_MOST_TROUS = 24


def _name(label: Any, suggestions: str, **options: Any) -> forms.CharField:
    widget = forms.TextInput({"list": suggestions, "autocomplete": "off"})
    return forms.CharField(label=label, max_length=200, widget=widget, **options)


class ResultForm(forms.Form):
    event = _name(_("Event"), "events", required=False)
    date = forms.CharField(
        label=_("Date"), max_length=40, initial=lambda: str(timezone.localdate())
    )
    round = forms.CharField(label=_("Round"), max_length=20, required=False)
    white = _name(_("White"), "players")
    white_trous = forms.IntegerField(label=_("White’s trous"), min_value=0, max_value=_MOST_TROUS)
    black = _name(_("Black"), "players")
    black_trous = forms.IntegerField(label=_("Black’s trous"), min_value=0, max_value=_MOST_TROUS)

    def __init__(self, *arguments: Any, viewer: Viewer, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.viewer = viewer

    def clean_date(self) -> str:
        """French readers put the day first. English ones do not agree, so they are asked."""
        order = DAY_FIRST if get_language() == "fr" else ""
        period = read_date(settle_date(self.cleaned_data["date"], order).text)
        if period.doubt:
            raise forms.ValidationError(_("Write the date as 2026-06-03, or as 3 June 2026."))
        return period.text

    def clean(self) -> None:
        """A name that differs from a known one only by case or accents takes its spelling."""
        if self.errors:
            return
        try:
            final_score(self.final, Terms())
        except LawError as error:
            raise forms.ValidationError(in_words(error)) from None
        typed = self.cleaned_data
        if fold(typed["white"]) == fold(typed["black"]):
            self.add_error("black", _("A game has two different players."))
            return
        for name, model in (("white", Player), ("black", Player), ("event", Event)):
            alike = entries.seen(model, self.viewer).filter(folded=fold(typed[name]))
            if typed[name] not in (known := list(alike.values_list("name", flat=True))):
                typed[name] = next(iter(known), typed[name])

    @property
    def final(self) -> str:
        return "{white_trous}-{black_trous}".format_map(self.cleaned_data)

    def file(self) -> File:
        named = {
            name.title(): self.cleaned_data[name]
            for name in ("white", "black", "date", "event", "round")
        }
        tags = {"Kind": "result", **named, "Final": self.final}
        return PASTED, BytesIO(
            "".join(f"{write_tag(*tag)}\n" for tag in tags.items() if tag[1]).encode()
        )
