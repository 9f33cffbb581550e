"""Find the games that the archive already has: by a file's bytes, or by a game's canonical text."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q

from games.models import Game, Import, ImportEntry, Revision, Upload, User

Outcome = ImportEntry.Outcome


class Known(NamedTuple):
    """A stored game, and the number of its revision that has the text that was sent."""

    game: Game
    revision: int | None


def outcome_of_repeat(game: Game) -> Outcome:
    return Outcome.DELETED if game.deleted else Outcome.REPEAT


def _seen_by_sender(batch: Import, ids: Iterable[int]) -> dict[int, Game]:
    games = Game.objects.filter(pk__in=ids)
    deleted = games.editable_by(batch.owner).exclude(deleted=None)
    return {game.pk: game for game in [*deleted, *games.visible_to(batch.owner)]}


def known_games(batch: Import, texts: list[Revision]) -> dict[str, Known]:
    """By digest, the game and revision that have one of these texts, if the sender may see it."""
    digests = {
        digest for text in texts for digest in (text.digest, text.uncredited_digest) if digest
    }
    same = Revision.objects.filter(Q(digest__in=digests) | Q(uncredited_digest__in=digests))
    found = list(
        same.order_by("number").values_list("game_id", "number", "digest", "uncredited_digest")
    )
    seen = _seen_by_sender(batch, {game_id for game_id, *_digests in found})
    # Live games come last, so that they win over deleted ones.
    found.sort(key=lambda row: row[0] in seen and not seen[row[0]].deleted)
    return {
        digest: Known(seen[pk], number)
        for pk, number, *pair in found
        if pk in seen
        for digest in pair
        if digest
    }


def is_known(sender: User, data: bytes) -> bool:
    """Whether the sender has sent these very bytes before."""
    return Upload.objects.filter(
        batch__owner=sender, digest=hashlib.sha256(data).hexdigest()
    ).exists()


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

    def is_seen(twin: Upload) -> bool:
        games = Game.objects.filter(entries__upload=twin)
        seen = (
            games.visible_to(batch.owner).count()
            + games.editable_by(batch.owner).exclude(deleted=None).count()
        )
        return seen == twin.games_found

    found = (
        (
            upload.pk,
            next(
                (t for t in earlier[upload.digest][:20] if _says_same(t, upload) and is_seen(t)),
                None,
            ),
        )
        for upload in uploads
    )
    return {pk: twin for pk, twin in found if twin}


def _says_same(one: Upload, other: Upload) -> bool:
    """Pasted text is UTF-8 by choice, and a file of the same bytes by detection."""
    return one.choices in (other.choices, {"encoding": "utf-8"} | other.choices)
