"""Drafts. Only publishing one makes a game or a revision.

- A draft belongs to one account, and is of one game or of a new one. It starts from the game's
  `base_revision`. None of these ever changes, so a tab left open always knows what it started from.
- When the game has a later revision, a draft with no change is replaced by a new one. A changed
  draft is merged with that revision into a new draft. Publishing over it must be asked for.
- Its `version` counts its saves, and each save names the version that it follows.
- If two tabs save different texts, or the draft is closed, the text is kept as a separate draft.
  If the old one was to be private, so is the new.
- The browser keeps whatever the server has not yet confirmed (static/js/editor/copy.js).
"""

import math
from collections.abc import Mapping
from io import BytesIO
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.importing.choices import Choices
from engine.notation.record import Record
from engine.referee.game import replay
from games.archive import revisions
from games.editor import merging, texts
from games.editor.merging import Answer, Question
from games.errors import Conflict, Refusal
from games.intake import uploads
from games.models import Draft, Game, Import, Revision, User, Visibility

# The parts of a draft's form that hold something typed, which is not in the text yet.
_TYPED = ("entry", "waiting", "throws")


class Merging(NamedTuple):
    """The new `draft` that joins a draft with the game's `revision`, or the `questions` to answer.

    `breaks` says that each version replayed further than the two do together.
    """

    revision: int
    notice: str
    questions: list[Question]
    draft: Draft | None = None
    breaks: bool = False


def of_game(game: Game, user: User) -> Draft:
    """Return the user's draft of a game: one that holds his changes, or else a current one."""
    drafts = list(Draft.objects.open_of(user).filter(game=game).select_related("game"))
    kept = [draft for draft in drafts if not close_if_outdated(draft)]
    if kept:
        return next(filter(is_changed, kept), kept[0])
    text = texts.of_revision(game.current_revision())
    return user.drafts.create(game=game, base_revision=game.revision, text=text)


def moved_on_notice(draft: Draft) -> str:
    """Return a sentence that says who revised the game since the draft began, if anyone did."""
    if not draft.game or draft.game.revision == draft.base_revision:
        return ""
    author = draft.game.current_revision().author
    if author == draft.owner:
        return _("You published a newer version of this game after you began this draft.")
    if author:
        return _("%(name)s published a newer version while you were editing.") % {"name": author}
    return _("A newer version of this game was published while you were editing.")


def _base(draft: Draft) -> Revision | None:
    return (
        draft.game.revisions.filter(number=draft.base_revision or 0).first() if draft.game else None
    )


def is_changed(draft: Draft) -> bool:
    """Return whether the draft holds anything that the revision it started from does not."""
    base = _base(draft)
    if not base or any(draft.form.get(name) for name in _TYPED):
        return True
    if not draft.version or draft.text == base.text:
        return False
    try:
        return texts.write(texts.read(draft.text)) != texts.of_revision(base)
    except Refusal:
        return True


def close_if_outdated(draft: Draft) -> bool:
    """Close a draft that has no change, if its game has moved on. Return whether it was closed."""
    if not draft.game or draft.game.revision == draft.base_revision or is_changed(draft):
        return False
    return bool(Draft.objects.filter(pk=draft.pk, version=draft.version).close())


@transaction.atomic
def merge(
    draft: Draft, version: int, answers: Mapping[str, Answer], revision: int | None = None
) -> Merging:
    """Join a draft's changes with the game's, into a new draft that replaces it.

    Nothing changes while a question is unanswered. The `answers` count only if the `revision`
    that they were given for is still the current one.
    """
    if not (game := draft.game):
        raise Refusal(_("This draft is of a new game, so there is nothing to merge it with."))
    if not game.may_be_edited_by(draft.owner):
        raise Refusal(_("You may no longer edit this game."))
    if version != draft.version:
        raise _changed_elsewhere()
    base, current = _base(draft), game.current_revision()
    mine, theirs = texts.read(draft.text), current.record()
    answers = answers if revision == current.number else {}
    record, questions = merging.merge(base.record() if base else Record(), mine, theirs, answers)
    notice = moved_on_notice(draft)
    if questions:
        return Merging(current.number, notice, questions)
    if not Draft.objects.filter(pk=draft.pk, version=version, closed=False).close():
        raise _changed_elsewhere()
    text = texts.write(record)
    # The marks that the merge upsets are those that were right in the user's own text.
    form = {"before": draft.text} | draft.form
    merged = draft.owner.drafts.create(
        game=game, base_revision=current.number, text=text, form=form, version=1
    )
    breaks = _reach(record) < min(_reach(mine), _reach(theirs))
    return Merging(current.number, notice, [], merged, breaks)


def _reach(record: Record) -> float:
    """Return how many turns replay before a fault, or infinity if none stops the game."""
    turns = len(replay(record).turns)
    return turns if turns < len(record.entries) else math.inf


def save(draft: Draft, text: str, version: int, form: dict[str, Any] | None = None) -> None:
    current = Draft.objects.filter(pk=draft.pk, version=version, closed=False)
    changes = {"text": text, "form": draft.form if form is None else form}
    if not current.update(**changes, version=F("version") + 1, saved=timezone.now()):
        raise _changed_elsewhere()
    draft.refresh_from_db()


def _changed_elsewhere() -> Conflict:
    return Conflict(_("This draft was changed in another tab or on another device."), "version")


def branch(draft: Draft, text: str, form: dict[str, Any]) -> Draft:
    """A new draft of the same game, for a text that can no longer be saved into `draft`."""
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
        # The canonical text of an untidy revision is no change to it.
        if draft.text != texts.of_revision(game.current_revision()):
            revisions.revise(game, draft.text, draft.owner, base, note)
        return game
    revisions.read_one_game(draft.text)
    file = "editor.ttn", BytesIO(draft.text.encode())
    batch = uploads.receive(
        Import(owner=draft.owner, visibility=visibility), [file], Choices("utf-8")
    )
    Draft.objects.filter(pk=draft.pk).update(batch=batch)
    return batch
