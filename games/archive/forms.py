from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.catalogue import entries
from games.models import Collection, Game, User, Visibility


class ShelvingForm(forms.Form):
    """Who sees a game, and which of the user's collections hold it."""

    visibility = forms.ChoiceField(label=_("Visibility"), choices=Visibility.choices)
    collections = forms.ModelMultipleChoiceField(
        Collection.objects.none(),
        label=_("Collections"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, data: Any, game: Game, user: User) -> None:
        super().__init__(
            data, initial={"visibility": game.visibility, "collections": game.collections.all()}
        )
        self.fields["collections"].queryset = entries.own_collections(user)  # type: ignore[attr-defined]
