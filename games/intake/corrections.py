"""A corrected file, which is read as the game's first file was."""

from collections.abc import Iterable
from io import BytesIO
from typing import IO

from django.db import transaction

from engine.findings import Status, UnreadableFile
from engine.importing.choices import ABOUT_STORING, Choices
from engine.importing.file import GameFile
from engine.referee.game import replay
from games.intake.uploads import PASTED, File, receive
from games.models import Game, Import

# A larger file is not tried while its sender waits.
_LARGEST_TRIED = 2**18


@transaction.atomic
def receive_correction(
    batch: Import, files: Iterable[File], choices: Choices = Choices(), *, limited: bool = True
) -> Import:
    """As `receive`, with the choices of the first file wherever the sender makes none.

    A preview shows them, and lets them be changed. Without a preview, they are taken only if
    the file cannot be read well without them.
    """
    assert batch.replaces, "A correction replaces a game."
    earlier = Choices(**_earlier_choices(batch.replaces) | choices.as_json())
    if batch.held or earlier == choices:
        return receive(batch, files, earlier, limited=limited)
    receive(batch, files, choices, limited=limited)
    for upload in batch.uploads.filter(done=False, size__lte=_LARGEST_TRIED):
        file = BytesIO(b"".join(upload.content()))
        if not _reads_well(file, Choices(**upload.choices)) and _reads_well(file, earlier):
            batch.uploads.filter(pk=upload.pk).update(choices=earlier.as_json())
    return batch


def _earlier_choices(game: Game) -> dict[str, str]:
    """Return the choices of the last file that the game came from. Its row numbers are left out."""
    revision = (
        game.revisions.exclude(upload=None).select_related("upload").order_by("number").last()
    )
    if not revision or not revision.upload:
        return {}
    left_out = {"starts", "encoding"} if revision.upload.name == PASTED else {"starts"}
    left_out |= ABOUT_STORING
    return {name: value for name, value in revision.upload.choices.items() if name not in left_out}


def _reads_well(file: IO[bytes], choices: Choices) -> bool:
    try:
        return all(replay(game).status is not Status.INVALID for game in GameFile(file, choices))
    except UnreadableFile:
        return False
