"""Have a stored game read again by today's importer. Nothing changes until its owner agrees."""

from io import BytesIO

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from engine.findings import UnreadableFile
from engine.importing.choices import Choices
from engine.importing.credits import with_tags
from engine.importing.file import GameFile
from engine.importing.text.game import read_as_one
from engine.notation.record import Record
from engine.referee.game import replay
from games.archive import revisions
from games.archive.differences import changed_lines
from games.http.requests import editable_game, number, signed_in
from games.models import Revision, Upload, Verdict

# A larger sheet is not gone through while its sender waits. Its game is read from its text.
_LARGEST_SHEET = 2**20


@login_required
def read_again(request: HttpRequest, pk: int) -> HttpResponse:
    game = editable_game(request, pk)
    stored = game.current_revision()
    fresh = _read_afresh(stored)
    if request.method == "POST":
        fresh.author, fresh.note = signed_in(request), _("Read again")
        if revisions.add_revision(game, fresh, number(request.POST, "base")):
            messages.success(request, _("The new reading is saved."))
        return redirect(game)
    context = {
        "game": game,
        "is_same": fresh.reads_like(stored),
        "diff": changed_lines(stored.canonical, fresh.canonical),
        "before": Verdict(replay(stored.record()).status),
        "after": Verdict(replay(fresh.record()).status),
    }
    return render(request, "intake/read_again.html", context)


def _read_afresh(stored: Revision) -> Revision:
    """Return a revision of the same text or the same rows, with today's reading of them."""
    upload = stored.upload
    choices = Choices(**upload.choices) if upload else Choices()
    if upload and (on_sheet := _game_on_sheet(stored, upload, choices)):
        before = stored.record()
        credits = {name: before.tag(name) for name in ("Transcription", "Licence")}
        if before.kind == "result":  # The form or the preview may have said more than the row.
            credits |= {tag.name: tag.value for tag in before.tags if tag.name != "Result"}
        return revisions.revision_of(with_tags(on_sheet, credits), upload=upload)
    fresh = revisions.revision_of(
        read_as_one(stored.numbered_lines(), choices.dates), upload=upload
    )
    fresh.text, fresh.lines = stored.text, stored.lines
    return fresh


def _game_on_sheet(stored: Revision, upload: Upload, choices: Choices) -> Record | None:
    """Return the game at its place on the sheet, unless the sheet now holds more or fewer."""
    games = list(upload.entries.values_list("game_id", flat=True))
    if upload.size > _LARGEST_SHEET or stored.game_id not in games:
        return None
    try:
        found = list(GameFile(BytesIO(b"".join(upload.content())), choices).split())
    except UnreadableFile:
        return None
    same = found[games.index(stored.game_id)] if len(found) == len(games) else None
    return same if isinstance(same, Record) else None
