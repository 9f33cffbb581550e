from typing import Any, Self

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext

from engine.importing.text.game import read_as_one
from games.models.accounts import User
from games.models.games import Game, record_title
from games.models.imports import Import

# The tags stand first, so this much of a text is enough to name it.
_HEAD_LENGTH = 5_000


class DraftQuerySet(models.QuerySet["Draft"]):
    def open_of(self, user: User) -> Self:
        return self.filter(owner=user, closed=False)

    def close(self, **outcome: Any) -> int:
        """The row stays, so that a tab which still has the draft open can learn what it was of."""
        return self.update(closed=True, text="", form={}, **outcome)


class Draft(models.Model):
    """A game being edited, seen by its owner alone. games.editor.drafts has its rules."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="drafts")
    game = models.ForeignKey(Game, models.SET_NULL, null=True)
    base_revision = models.PositiveIntegerField(null=True)
    text = models.TextField(default="")
    # What the editor's page holds beside the text. Only its scripts read this.
    form = models.JSONField(default=dict)
    version = models.PositiveIntegerField(default=0)
    saved = models.DateTimeField(default=timezone.now)
    # Published or discarded. `batch` is the import that made a new game of it.
    closed = models.BooleanField(default=False)
    batch = models.ForeignKey(Import, models.SET_NULL, null=True)

    objects = DraftQuerySet.as_manager()

    class Meta:
        ordering = ["-saved", "id"]

    def __str__(self) -> str:
        return f"Draft {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("draft", args=[self.pk])

    @property
    def title(self) -> str:
        """The game's name or, for a new game, the title or the players that its text gives."""
        if self.game:
            return str(self.game)
        head = read_as_one(enumerate(self.text[:_HEAD_LENGTH].splitlines(), 1))
        if any(map(head.tag, ("Title", "White", "Black"))):
            return Truncator(record_title(head)).chars(80)
        return gettext("A game with no names yet")


class Repair(models.Model):
    """A search for corrections to one revision. `proposals` is null until it has run."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="repairs")
    revision = models.PositiveIntegerField()
    proposals = models.JSONField(null=True)
    complete = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "revision"], name="one_repair")]

    def __str__(self) -> str:
        return f"Repair of game {self.game_id}"
