"""The import page, its report, and the original files."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine import limits
from engine.importing.choices import ABOUT_STORING
from games.archive import copies
from games.errors import Refusal
from games.http.requests import choice, signed_in
from games.http.responses import download, page_of
from games.intake import progress, undoing, uploads
from games.intake.choices_form import SentChoices
from games.intake.forms import ImportForm
from games.intake.preview import Preview
from games.models import Import, ImportEntry, Upload, User, Verdict

_FILES_A_PAGE = 4
_IMPORTS_A_PAGE = 10


def import_page(request: HttpRequest) -> HttpResponse:
    """A text that is sent after the sign-in has expired is shown back, not lost."""
    context = {
        "file_mb": settings.MAX_FILE_BYTES >> 20,
        "zip_mb": settings.MAX_UNPACKED_BYTES >> 20,
        "line_length": limits.LINE_LENGTH,
        "game_turns": limits.GAME_TURNS,
    }
    sent = request.method == "POST"
    if not isinstance(request.user, User):
        unsaved = {"unsaved": request.POST.get("text", "")}
        return render(request, "intake/import.html", context | unsaved, status=403 if sent else 200)
    form, status = (
        ImportForm(request.POST if sent else None, request.FILES or None, request.user),
        400,
    )
    if form.is_valid():
        try:
            return redirect(uploads.receive(form.instance, form.sent()))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
    own = {
        "form": form,
        "page": page_of(request, progress.sent_by(request.user), _IMPORTS_A_PAGE),
    }
    return render(request, "intake/import.html", context | own, status=status if sent else 200)


@login_required
def report(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    batch = get_object_or_404(progress.imports_of(user), pk=pk)
    if batch.held:
        return _preview(request, batch)
    if request.method == "POST":  # A button of the preview, in another tab, has nothing left to do.
        _undo_or_bring_back(request, batch)
        return redirect(batch)
    state = progress.progress(batch)
    status = request.GET.get("status", "")
    entries = progress.report(batch, user, status if status in Verdict.values else "")
    if (outcome := request.GET.get("outcome")) in ImportEntry.Outcome.values:
        entries = entries.filter(outcome=outcome)
    only = state.done and state.found == 1 and "open" in request.GET and entries.first()
    # The report is passed over unless it has something to say.
    if only and only.game.visibility == batch.visibility and not only.upload.remarks:
        return redirect(only.game)
    context: dict[str, Any] = {
        "batch": batch,
        "state": state,
        "verdicts": [
            (verdict, state.verdicts[verdict]) for verdict in Verdict if state.verdicts[verdict]
        ],
    }
    if state.done:
        context["can_be_undone"] = undoing.can_be_undone(batch)
        page = context["page"] = page_of(request, entries)
        context["sent"] = [(each, Verdict(each.status)) for each in map(progress.AsSent, page)]
        added = [entry.game for entry in page if entry.outcome == ImportEntry.Outcome.ADDED]
        context["may_be_copies"] = {game.pk for game in added if copies.probable(game, user)}
    return render(request, "intake/report.html", context)


def _undo_or_bring_back(request: HttpRequest, batch: Import) -> None:
    steps = {"undo": undoing.undo, "bring-back": undoing.bring_back}
    step = steps.get(request.POST.get("action", ""))
    if step and (left := step(batch, signed_in(request)).left):
        told = ngettext(
            "%(count)d game was changed or sent again in the meantime, so it was left as it is.",
            "%(count)d games were changed or sent again in the meantime, so they were left as "
            "they are.",
            left,
        )
        messages.warning(request, told % {"count": left})


def _preview(request: HttpRequest, batch: Import) -> HttpResponse:
    page = page_of(request, batch.uploads.filter(done=False), _FILES_A_PAGE)
    if request.method != "POST":
        context = {"batch": batch, "page": page, "previews": list(map(Preview, page))}
        return render(request, "intake/preview.html", context)
    wanted = choice(request.POST, "action", ("look", "all", "store", "discard"), "look")
    if wanted == "discard":
        Import.objects.filter(pk=batch.pk, held=True).delete()
        return redirect(batch.replaces or "import")
    for upload in page[:1] if wanted == "all" else page:
        _keep_choices(request, upload, for_all=wanted == "all")
    if wanted != "store":
        return redirect(request.get_full_path())
    if any(Preview(upload).form.unanswered for upload in page):
        messages.error(request, _("Please answer the question below first. Nothing was added."))
        return redirect(request.get_full_path())
    uploads.release(batch)
    return redirect(batch)


def _keep_choices(request: HttpRequest, upload: Upload, *, for_all: bool) -> None:
    """Save the choices that were sent for a file, with it or with every file of its import."""
    if not (form := SentChoices(upload, request.POST)).is_valid():
        raise Refusal.of_form(form)
    if not form.was_sent:
        return
    chosen, held = form.chosen(), upload.batch.uploads.filter(batch__held=True)
    if for_all:  # The lines on which games begin, and the answers about results, are a file's own.
        shared = chosen._replace(starts="" if chosen.starts[:1].isdigit() else chosen.starts)
        others = list(held.only("choices"))
        for other in others:
            own = {name: other.choices.get(name, "") for name in ABOUT_STORING}
            other.choices = shared._replace(**own).as_json()
        Upload.objects.bulk_update(others, ["choices"], 200)
    upload.choices = chosen.as_json()
    held.filter(pk=upload.pk).update(choices=upload.choices)


@login_required
def original(request: HttpRequest, pk: int) -> StreamingHttpResponse:
    upload = get_object_or_404(Upload, batch__in=progress.imports_of(signed_in(request)), pk=pk)
    return download(
        upload.content(), upload.name, "application/octet-stream", long=upload.size > 2**20
    )
