"""Working copies. Only publishing one makes a game or a revision.

- A copy belongs to one account, and is of one game or of a new one. Neither ever changes.
- It follows the game's `base_revision`, and publishing over a later one must be asked for.
- Its `version` counts its saves, and each save names the version that it follows.
- A text that follows another version, or a closed copy, goes into a new copy: both are kept.
  If the old one was to be private, so is the new.
- The browser keeps whatever the server has not yet confirmed (static/js/editor/copy.js).
"""

from io import BytesIO
from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.files import Choices
from games.archive import revisions
from games.errors import Conflict, Refusal
from games.intake import uploads
from games.models import Draft, Game, Import, User, Visibility


def of_game(game: Game, user: User) -> Draft:
    """The user's working copy of a game.

    One that was never saved serves only while it is current.
    """
    usable = Q(version__gt=0) | Q(base_revision=game.revision)
    return Draft.objects.open_of(user).filter(usable, game=game).first() or user.drafts.create(
        game=game, base_revision=game.revision, text=game.current_revision().text
    )


def save(draft: Draft, text: str, version: int, form: dict[str, Any] | None = None) -> None:
    current = Draft.objects.filter(pk=draft.pk, version=version, closed=False)
    changes = {"text": text, "form": draft.form if form is None else form}
    if not current.update(**changes, version=F("version") + 1, saved=timezone.now()):
        raise _changed_elsewhere()
    draft.refresh_from_db()


def _changed_elsewhere() -> Conflict:
    return Conflict(_("This working copy was changed elsewhere."), "version")


def branch(draft: Draft, text: str, form: dict[str, Any]) -> Draft:
    """A new copy of the same game, for a text that can no longer be saved into `draft`."""
    game, base = draft.game, draft.base_revision
    if batch := draft.batch:  # It has become a game, of which this text has seen no revision.
        if batch.uploads.filter(done=False).exists():
            raise Conflict(_("The game is being stored. Try again in a moment."))
        game = Game.objects.editable_by(draft.owner).filter(entries__upload__batch=batch).first()
        base = 0 if game else None
    if Visibility.PRIVATE in (draft.form.get("visibility"), batch and batch.visibility):
        form = form | {"visibility": Visibility.PRIVATE.value}
    return draft.owner.drafts.create(game=game, base_revision=base, text=text, form=form, version=1)


@transaction.atomic
def publish(
    draft: Draft,
    visibility: str,
    note: str = "",
    base_revision: int | None = None,
    version: int | None = None,
) -> Game | Import:
    """A new game takes the same way in as a file. `version` is the one that the user saw."""
    seen = Draft.objects.filter(pk=draft.pk, closed=False, version=draft.version)
    if version not in (None, draft.version) or not seen.close():
        raise _changed_elsewhere()
    if game := draft.game:
        if not game.may_be_edited_by(draft.owner):
            raise Refusal(_("You may no longer edit this game."))
        base = base_revision or draft.base_revision or 0
        revisions.revise(game, draft.text, draft.owner, base, note)
        return game
    revisions.read_one_game(draft.text)
    file = "editor.ttn", BytesIO(draft.text.encode())
    batch = uploads.receive(
        Import(owner=draft.owner, visibility=visibility), [file], Choices("utf-8")
    )
    Draft.objects.filter(pk=draft.pk).update(batch=batch)
    return batch
