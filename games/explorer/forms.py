from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from engine.findings import LawError
from engine.laws.board import START
from engine.laws.dice import THROWS
from engine.laws.position import Position
from engine.laws.score import Score
from engine.laws.side import WHITE, Side
from engine.notation.numbering import NUMBERINGS, OWN, Numbering
from games.errors import in_words
from games.labels.titles import INCLUSION, NUMBERING_TITLES, OPTION_TITLES


class PositionForm(forms.Form):
    """What the explorer is asked, on its page or through the API. Every field has a default."""

    position = forms.CharField(
        label=_("Position"),
        help_text=_(
            "White’s checkers, then Black’s. 1:15 means 15 checkers on point 1. Each side counts "
            "the points from its own talon."
        ),
        max_length=400,
        required=False,
    )
    side = forms.ChoiceField(
        label=_("To throw"), choices=[("white", _("White")), ("black", _("Black"))], required=False
    )
    score = forms.CharField(
        label=_("Score (trous/points)"),
        help_text=_("2/10 4/0 gives White 2 trous and 10 points, and Black 4 trous."),
        max_length=40,
        required=False,
        widget=forms.TextInput({"placeholder": "0/0 0/0"}),
    )
    numbering = forms.ChoiceField(
        label=_("Numbering"), choices=list(NUMBERING_TITLES.items()), required=False
    )
    simulated = forms.ChoiceField(
        label=_("Simulated games"), choices=list(INCLUSION.items()), required=False
    )
    rules = forms.MultipleChoiceField(
        label=_("Optional rules"),
        choices=list(OPTION_TITLES.items()),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    dice = forms.ChoiceField(choices=[(str(dice), str(dice)) for dice in THROWS], required=False)
    after = forms.RegexField(f"^[.a-oA-O]{{{len(START.key)}}}$", required=False)

    def __init__(self, data: Any) -> None:
        data = data.copy()
        data["position"] = data.get("position") or str(Position())
        super().__init__(data, label_suffix="")

    def clean_position(self) -> Position:
        try:
            return Position.parse_unchecked(self.cleaned_data["position"] or str(Position()))
        except LawError as error:
            raise forms.ValidationError(in_words(error)) from None

    def clean_score(self) -> str:
        try:
            return str(Score.parse(text)) if (text := self.cleaned_data["score"]) else ""
        except LawError as error:
            raise forms.ValidationError(in_words(error)) from None

    def clean_numbering(self) -> Numbering:
        return NUMBERINGS.get(self.cleaned_data["numbering"], OWN)

    def clean_side(self) -> Side:
        return Side(self.cleaned_data["side"] or WHITE)

    def clean_simulated(self) -> str:
        return str(self.cleaned_data["simulated"] or "exclude")
