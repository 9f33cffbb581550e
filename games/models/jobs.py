from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.games import Game, Verdict
from games.models.imports import Import


class Revalidation(models.Model):
    """A run that judges games again. It is over when it has no job left to run."""

    rules_version = models.PositiveSmallIntegerField()
    total = models.PositiveIntegerField()
    started = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Revalidation {self.pk}"


class ChangedVerdict(models.Model):
    """A verdict or a score that a revalidation changed."""

    run = models.ForeignKey(Revalidation, models.CASCADE, related_name="changes")
    game = models.ForeignKey(Game, models.CASCADE)
    old_status = models.CharField(max_length=9)
    new_status = models.CharField(max_length=9)
    old_score = models.CharField(max_length=40)
    new_score = models.CharField(max_length=40)

    class Meta:
        ordering = ["game_id"]

    def __str__(self) -> str:
        old, new = f"{self.old_status} {self.old_score}", f"{self.new_status} {self.new_score}"
        return f"game {self.game_id}: {old} → {new}"

    @property
    def old_verdict(self) -> Verdict:
        return Verdict(self.old_status)

    @property
    def new_verdict(self) -> Verdict:
        return Verdict(self.new_status)


class Job(models.Model):
    """Work to do on some ids. The row is deleted when the work is done."""

    class Kind(models.TextChoices):
        """A derivation that runs apart from the verdict is a kind too, under its own name."""

        READ = "read"
        JUDGE = "judge"
        REPAIR = "repair"
        SIMULATE = "simulate"
        ASKED_REVIEW = "asked-review"
        ROLLOUT = "rollout"
        RATE = "rate"

    class Priority(models.IntegerChoices):
        SINGLE = 0
        BULK = 1
        # A review that a reader is waiting for, or the ratings after an import.
        ASKED = 2
        IDLE = 3
        LAST = 4

    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        RUNNING = "running", _("Running")
        SET_ASIDE = "set-aside", _("Set aside")

    kind = models.CharField(max_length=30)
    priority = models.PositiveSmallIntegerField(choices=Priority)
    ids = models.JSONField()
    # Where a long job was when it gave way to a more urgent one.
    place = models.JSONField(null=True)
    batch = models.ForeignKey(Import, models.CASCADE, null=True, related_name="jobs")
    run = models.ForeignKey(Revalidation, models.CASCADE, null=True, related_name="jobs")
    state = models.CharField(max_length=9, choices=State, default=State.WAITING)
    worker = models.CharField(max_length=300, default="")
    lease = models.DateTimeField(null=True)
    crashes = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(default="")
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["priority", "id"]
        indexes = [models.Index(fields=["state", "priority", "id"], name="job_queue")]

    def __str__(self) -> str:
        nouns = {"read": "upload", "repair": "repair"}
        nouns |= dict.fromkeys(["simulate", "rollout", "rate"], "number")
        noun = nouns.get(self.kind, "game")
        return f"job {self.pk} ({self.kind} {noun} {' '.join(map(str, self.ids))})"


class Worker(models.Model):
    """A worker's last sign of life."""

    name = models.CharField(max_length=300, primary_key=True)
    seen = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
