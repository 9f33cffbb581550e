"""A turn of a game whose leading choices a reader asked the computer to play out."""

from django.db import models
from django.utils import timezone

from games.models.accounts import User
from games.models.games import Game


class Rollout(models.Model):
    """It is finished when `choices` is no longer empty. Until then, `done` counts its trials."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="rollouts")
    # The position, score, throw and play. An edit that keeps them keeps the rollout too.
    question = models.CharField(max_length=400)
    # Where the turn was when the rollout was asked for. The first has the index 0.
    revision = models.PositiveIntegerField()
    index = models.PositiveIntegerField()
    asked_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(default=timezone.now)
    trials = models.PositiveIntegerField()
    done = models.PositiveIntegerField(default=0)
    # As `trictrac advise --rollout --json` gives them, with `chosen` true for the game's own.
    choices = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "question"], name="one_rollout_for_a_question")
        ]

    def __str__(self) -> str:
        return f"Rollout {self.pk} of game {self.game_id}"
