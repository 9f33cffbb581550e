"""The forms that start a game and join one."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.labels.titles import OPTION_TITLES
from games.live.seats import LONGEST_NAME
from games.live.starting import DEFAULT_LEVEL

LEVEL_TITLES = {
    1: _("Level 1: a beginner, who overlooks danger"),
    2: _("Level 2: an amateur"),
    3: _("Level 3: a practised player"),
    4: _("Level 4: its strongest play"),
}
_MARQUES = (2, 4, 6, 8, 12)


def _name(*, required: bool) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "nickname"})
    return forms.CharField(
        label=_("Your name"), max_length=LONGEST_NAME, required=required, widget=widget
    )


def _kinds_of_game() -> list[tuple[int, str]]:
    a_ecrire = gettext("A partie à écrire of %(count)d marqués")
    ordinary = gettext("The ordinary game, to 12 trous")
    return [(0, ordinary), *((count, a_ecrire % {"count": count}) for count in _MARQUES)]


class JoinForm(forms.Form):
    name = _name(required=True)


class PlayOnForm(forms.Form):
    """What can be chosen for any game against the computer."""

    name = _name(required=False)
    level = forms.TypedChoiceField(
        label=_("Strength of the computer"),
        choices=LEVEL_TITLES.items(),
        coerce=int,
        initial=DEFAULT_LEVEL,
    )
    marking = forms.ChoiceField(
        label=_("Points"),
        choices=[
            ("auto", _("Points are marked for us")),
            ("own", _("We mark our own points, and may take écoles")),
        ],
        initial="auto",
        widget=forms.RadioSelect,
    )
    private = forms.BooleanField(label=_("Keep the game private"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""


class StartForm(PlayOnForm):
    opponent = forms.ChoiceField(
        label=_("Opponent"),
        choices=[("friend", _("A friend")), ("computer", _("The computer"))],
        initial="friend",
        widget=forms.RadioSelect,
    )
    marques = forms.TypedChoiceField(
        label=_("Kind of game"),
        choices=_kinds_of_game,
        coerce=int,
    )
    rules = forms.MultipleChoiceField(
        choices=OPTION_TITLES.items(), required=False, widget=forms.CheckboxSelectMultiple
    )
