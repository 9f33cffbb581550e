"""The page on which a game is hidden, collected, corrected, linked or deleted."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.archive import copies, revisions
from games.catalogue import entries
from games.errors import Refusal
from games.http.requests import action, editable_game, number, signed_in
from games.intake import uploads
from games.models import Collection, Game, Import, User, Visibility


class VisibilityForm(forms.Form):
    """Who sees a game, and which of the user's collections hold it."""

    visibility = forms.ChoiceField(label=gettext_lazy("Visibility"), choices=Visibility.choices)
    collections = forms.ModelMultipleChoiceField(
        Collection.objects.none(),
        label=gettext_lazy("Collections"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, data: Any, game: Game, user: User) -> None:
        super().__init__(
            data, initial={"visibility": game.visibility, "collections": game.collections.all()}
        )
        self.fields["collections"].queryset = entries.own_collections(user)  # type: ignore[attr-defined]


@login_required
def manage(request: HttpRequest, pk: int) -> HttpResponse:
    game, user = editable_game(request, pk), signed_in(request)
    if request.method != "POST":
        context = {
            "game": game,
            "form": VisibilityForm(None, game, user),
            "linked_copies": copies.linked(game, user),
            "probable_copies": copies.probable(game, user),
        }
        return render(request, "archive/manage.html", context)

    def save() -> None:
        form = VisibilityForm(request.POST, game, user)
        if not form.is_valid():
            raise Refusal.of_form(form)
        revisions.set_visibility(game, form.cleaned_data["visibility"])
        entries.set_collections(game, form.cleaned_data["collections"], user)

    def replace() -> Import:
        if not (file := request.FILES.get("file")):
            raise Refusal(_("Choose a file, or paste a game."))
        batch = Import(owner=user, replaces=game, base_revision=number(request.POST, "base"))
        return uploads.receive(batch, [(file.name or "", file)])

    def link() -> None:
        original = get_object_or_404(
            Game.objects.visible_to(user), pk=number(request.POST, "original")
        )
        copies.link(game, original)

    done = action(
        request,
        {
            "save": save,
            "replace": replace,
            "link": link,
            "unlink": lambda: copies.link(game, None),
            "revert": lambda: revisions.revert(
                game, number(request.POST, "number"), user, number(request.POST, "base")
            ),
            "delete": lambda: revisions.set_deleted(game, True),
            "restore": lambda: revisions.set_deleted(game, False),
        },
    )
    if isinstance(done, Import):
        return redirect(done)
    if not game.deleted:
        messages.success(request, _("Saved."))
    return redirect(game)
