"""The page on which one result is added or edited."""

from io import BytesIO

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from engine.notation.writer import write_game
from games.archive import revisions
from games.catalogue import entries
from games.database import lock
from games.errors import Conflict
from games.http.requests import editable_game, number, signed_in
from games.intake import storing, uploads
from games.intake.decisions import as_correction
from games.intake.identity import Result
from games.intake.result_form import CORRECT, ResultForm
from games.models import Event, Game, Import, Player, User

_SUGGESTIONS = 2000
# After one result the form comes back for the next, with these as they were.
_KEPT = ("date", "event", "variant", "match", "marques")


@login_required
def result_page(request: HttpRequest) -> HttpResponse:
    """With `?game=ID`, the form edits that result."""
    user = signed_in(request)
    game = editable_game(request, number(request.GET, "game")) if "game" in request.GET else None
    stored = game.current_revision().record() if game else None
    if game and stored and stored.kind != "result":
        return redirect(reverse("edit", args=[game.pk], query={"text": 1}))
    form = ResultForm(request.POST or None, user, stored=stored, initial=request.GET.dict())
    if form.is_bound and (saved := _save(request, form, game)):
        return saved
    known = {
        "players": entries.seen(Player, user, listed=True),
        "events": entries.seen(Event, user),
    }
    names = {
        kind: rows.values_list("name", flat=True)[:_SUGGESTIONS] for kind, rows in known.items()
    }
    context = {"form": form, "game": game, "names": names}
    return render(request, "intake/result.html", context, status=400 if form.errors else 200)


@transaction.atomic
def _save(request: HttpRequest, form: ResultForm, game: Game | None) -> HttpResponse | None:
    """Save the result and return where to go next. Return None if the form has more to ask."""
    lock("intake")
    if not form.is_valid():
        return None
    user, record = signed_in(request), form.record()
    if game:
        try:
            revisions.revise(game, write_game(record), user, number(request.POST, "base"))
        except Conflict:
            message = _(
                "Somebody changed this result while you were editing it. It is now: %(result)s. "
                "Save again to replace it with yours."
            )
            form.add_error(None, message % {"result": Result.of(game.current_revision().record())})
            return None
        messages.success(request, _("Saved."))
        return redirect(game)
    if form.earlier and form.earlier.stored and form.cleaned_data["meant"] == CORRECT:
        corrected, text = form.earlier.stored.game, as_correction(record, form.earlier)
        revisions.revise(corrected, write_game(text), user, corrected.revision)
        told = _("Corrected: %(result)s.")
    else:
        _add(write_game(record), user)
        told = _("Added: %(result)s.")
    messages.success(request, told % {"result": Result.of(record)})
    kept = {name: form.cleaned_data[name] for name in _KEPT if form.cleaned_data[name]}
    return redirect(reverse("add-result", query=kept))


def _add(text: str, user: User) -> None:
    """The result is stored at once, so that the next one can be compared with it."""
    batch = uploads.receive(
        Import(owner=user, held=True), [(uploads.PASTED, BytesIO(text.encode()))]
    )
    storing.store_new_result(batch.uploads.get(), revisions.read_one_game(text))
    uploads.release(batch)
