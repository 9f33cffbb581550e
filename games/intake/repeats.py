"""Find the games that the archive already has: by a file's bytes, or by a game's canonical text."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import Q

from engine.importing.choices import ABOUT_STORING
from games.models import Game, GameQuerySet, Import, ImportEntry, Revision, Upload, User

Outcome = ImportEntry.Outcome


class Known(NamedTuple):
    """A stored game, and the number of its revision that has the text that was sent."""

    game: Game
    revision: int | None


def outcome_of_repeat(game: Game) -> Outcome:
    return Outcome.DELETED if game.deleted else Outcome.REPEAT


def seen_by(sender: User | None) -> GameQuerySet:
    """Return the games that a file may repeat: those that its sender sees, or has deleted.

    The games of an import that was undone are not among them, so it can be sent again.
    """
    undone = Import.objects.exclude(undone=None).values("undone")
    deleted = Game.objects.editable_by(sender).exclude(deleted=None).exclude(deleted__in=undone)
    return Game.objects.visible_to(sender) | deleted


def known_games(batch: Import, texts: list[Revision]) -> dict[str, Known]:
    """By digest, the game and revision that have one of these texts, if the sender may see it."""
    digests = {
        digest for text in texts for digest in (text.digest, text.uncredited_digest) if digest
    }
    same = Revision.objects.filter(Q(digest__in=digests) | Q(uncredited_digest__in=digests))
    found = list(
        same.order_by("number").values_list("game_id", "number", "digest", "uncredited_digest")
    )
    seen = seen_by(batch.owner).in_bulk({game_id for game_id, *_digests in found})
    # Live games come last, so that they win over deleted ones.
    found.sort(key=lambda row: row[0] in seen and not seen[row[0]].deleted)
    return {
        digest: Known(seen[pk], number)
        for pk, number, *pair in found
        if pk in seen
        for digest in pair
        if digest
    }


def twins(batch: Import, uploads: list[Upload]) -> dict[int, Upload]:
    """By an upload's id, an earlier one of the same bytes whose games the sender may all see.

    This does not depend on the reader or the writer, which change from one release to the next.
    """
    earlier = defaultdict(list)
    read = Upload.objects.filter(
        done=True, error__isnull=True, games_found__gt=0, batch__replaces=None
    )
    for twin in read.filter(digest__in={upload.digest for upload in uploads} - {""}).order_by(
        "-id"
    ):
        earlier[twin.digest].append(twin)

    def is_twin(twin: Upload, upload: Upload) -> bool:
        if not _says_same(twin, upload):
            return False
        games = seen_by(batch.owner).filter(entries__upload=twin)
        # A file that may change results is always compared with them as they now stand.
        if upload.choices.keys() & {"update", "correct"}:
            games = games.exclude(kind="result")
        return games.count() == twin.games_found

    found = {
        upload.pk: next((t for t in earlier[upload.digest][:20] if is_twin(t, upload)), None)
        for upload in uploads
    }
    return {pk: twin for pk, twin in found.items() if twin}


def _says_same(one: Upload, other: Upload) -> bool:
    """Pasted text is UTF-8 by choice, and a file of the same bytes by detection."""
    first, second = (
        {name: value for name, value in each.choices.items() if name not in ABOUT_STORING}
        for each in (one, other)
    )
    return first in (second, {"encoding": "utf-8"} | second)
