"""Working copies. Only publishing one makes a game or a revision."""

from io import BytesIO

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.files import Choices
from games.archive import revisions
from games.errors import Conflict, Refusal
from games.intake import uploads
from games.models import Draft, Game, Import, User


def of_game(game: Game, user: User) -> Draft:
    """The user's working copy of a game. One that was never touched follows the game."""
    user.drafts.filter(game=game, version=0).exclude(base_revision=game.revision).delete()
    return user.drafts.filter(game=game).first() or user.drafts.create(
        game=game, base_revision=game.revision, text=game.current_revision().text
    )


def blank(user: User, text: str = "") -> Draft:
    return user.drafts.filter(game=None, version=0, text=text).first() or user.drafts.create(
        text=text
    )


def save(draft: Draft, text: str, version: int) -> None:
    """Save over `version` only, so that two tabs cannot undo each other's work."""
    current = Draft.objects.filter(pk=draft.pk, version=version)
    if not current.update(text=text, version=F("version") + 1, saved=timezone.now()):
        raise Conflict(_("This working copy was changed elsewhere."), "version")
    draft.refresh_from_db()


@transaction.atomic
def publish(
    draft: Draft, visibility: str, note: str = "", base_revision: int | None = None
) -> Game | Import:
    """A new game takes the same way in as a file."""
    published: Game | Import
    if game := draft.game:
        if not game.may_be_edited_by(draft.owner):
            raise Refusal(_("You may no longer edit this game."))
        revisions.revise(
            game, draft.text, draft.owner, base_revision or draft.base_revision or 0, note
        )
        published = game
    else:
        revisions.read_one_game(draft.text)
        file = "editor.ttn", BytesIO(draft.text.encode())
        published = uploads.receive(
            Import(owner=draft.owner, visibility=visibility), [file], Choices("utf-8")
        )
    draft.delete()
    return published
