"""The page on which a game is hidden, collected, corrected, linked or deleted."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.archive import copies, revisions
from games.catalogue import entries
from games.errors import Refusal
from games.http.requests import action, number, signed_in, visible_game
from games.intake.corrections import receive_correction
from games.models import Collection, Game, Import, User, Visibility


class VisibilityForm(forms.Form):
    """Who sees a game, and which of the user's collections hold it."""

    visibility = forms.ChoiceField(
        label=gettext_lazy("Visibility"),
        choices=Visibility.choices,
        help_text=gettext_lazy(
            "A private game is seen only by the person who added it, and by the editors."
        ),
    )
    collections = forms.ModelMultipleChoiceField(
        Collection.objects.none(),
        label=gettext_lazy("Your collections that hold this game"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, data: Any, game: Game, user: User) -> None:
        super().__init__(
            data, initial={"visibility": game.visibility, "collections": game.collections.all()}
        )
        own = entries.own_collections(user)
        self.fields["collections"].queryset = own  # type: ignore[attr-defined]
        self.shown_in = game.collections.filter(pk__in=own)
        if not own.exists():
            self.fields["collections"].help_text = _("You have no collection yet.")


@login_required
def manage(request: HttpRequest, pk: int) -> HttpResponse:
    """Whoever may see a game but not edit it can only put it in his own collections."""
    user = signed_in(request)
    if not (game := Game.objects.editable_by(user).filter(pk=pk).first()):
        return _collect(request, visible_game(request, pk), user)
    refusal = None
    if request.method == "POST":
        try:
            return _act(request, game, user)
        except Refusal as error:
            refusal = error
    context = {
        "game": game,
        "refusal": refusal,
        "may_restore": game.may_be_restored_by(user),
        "form": VisibilityForm(None, game, user),
        "linked_copies": copies.linked(game, user),
        "probable_copies": copies.probable(game, user),
    }
    return render(
        request, "archive/manage.html", context, status=refusal.status if refusal else 200
    )


def _collect(request: HttpRequest, game: Game, user: User) -> HttpResponse:
    form = VisibilityForm(request.POST or None, game, user)
    del form.fields["visibility"]
    if request.method != "POST":
        return render(request, "archive/collect.html", {"game": game, "form": form})
    if request.POST.get("action") != "collect":
        raise Http404
    if not form.is_valid():
        raise Refusal.of_form(form)
    entries.set_collections(game, form.cleaned_data["collections"], user, _shown_in(request))
    messages.success(request, _("Saved."))
    return redirect(game)


def _shown_in(request: HttpRequest) -> list[int]:
    """Return the collections that the form showed the game in."""
    return [number({"shown_in": pk}, "shown_in") for pk in request.POST.getlist("shown_in")]


def _act(request: HttpRequest, game: Game, user: User) -> HttpResponse:
    def save() -> None:
        """Only what the user changed is saved, since the game may have changed meanwhile."""
        form = VisibilityForm(request.POST, game, user)
        if not form.is_valid():
            raise Refusal.of_form(form)
        if form.cleaned_data["visibility"] != (shown := request.POST.get("shown")):
            revisions.set_visibility(game, form.cleaned_data["visibility"])
        before = _shown_in(request) if shown else None
        entries.set_collections(game, form.cleaned_data["collections"], user, before)

    def replace() -> Import:
        if not (file := request.FILES.get("file")):
            raise Refusal(_("Choose a file, or paste a game."))
        base = number(request.POST, "base")
        batch = Import(owner=user, replaces=game, base_revision=base, held=True)
        return receive_correction(batch, [(file.name or "", file)])

    def link() -> HttpResponse | None:
        """Return a page that asks again, if the two games differ widely."""
        pk = number(request.POST, "original")
        if not (original := Game.objects.visible_to(user).filter(pk=pk).first()):
            raise Refusal(_("There is no game %(number)d.") % {"number": pk})
        likeness = copies.likeness(game, original)
        if likeness.is_slight and "anyway" not in request.POST:
            context = {"game": game, "other": original, "likeness": likeness}
            return render(request, "archive/link_anyway.html", context)
        copies.link(game, original)
        return None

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
            "delete": lambda: revisions.set_deleted(game, True, user),
            "restore": lambda: revisions.set_deleted(game, False, user),
        },
    )
    if isinstance(done, HttpResponse):
        return done
    if isinstance(done, Import):
        return redirect(done)
    if not game.deleted:
        messages.success(request, _("Saved."))
    return redirect(game)
