"""A game that is being played on the site. The rules for changing one are in games.live."""

from typing import NamedTuple

from django.db import models
from django.urls import reverse
from django.utils import timezone

from engine.laws.side import Side
from games.models.accounts import User
from games.models.imports import Import


class Seat(NamedTuple):
    """Who plays one side. A guest has no `user_id`, and the computer has no `secret_hash` either.

    A seat that still waits for its player has no name.
    """

    name: str = ""
    user_id: int | None = None
    secret_hash: str = ""


class LiveGame(models.Model):
    """One game, or all the marqués of one partie à écrire. Each change raises `version`."""

    # The id in addresses. It cannot be guessed, since whoever has it may watch.
    key = models.CharField(max_length=16, unique=True)
    version = models.PositiveIntegerField(default=1)
    created = models.DateTimeField(default=timezone.now)
    changed = models.DateTimeField(default=timezone.now, db_index=True)
    private = models.BooleanField(default=False)

    # The side of whoever started the game. The computer plays the other if `level` is not 0.
    host = models.CharField(max_length=5, default="white")
    level = models.PositiveSmallIntegerField(default=0)
    # It gives the other seat to whoever presents it, and is then emptied.
    invitation = models.CharField(max_length=32, default="")
    white_name = models.TextField(default="")
    white_user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    white_secret_hash = models.CharField(max_length=64, default="", db_index=True)
    black_name = models.TextField(default="")
    black_user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    black_secret_hash = models.CharField(max_length=64, default="", db_index=True)

    # The record so far and the dice already thrown, as engine.live.storage writes them.
    state = models.JSONField()
    # The side that must act next. It is empty once the game is over.
    to_act = models.CharField(max_length=5, default="")
    take_back_asked_by = models.CharField(max_length=5, default="")
    rematch_offered_by = models.CharField(max_length=5, default="")
    rematch_key = models.CharField(max_length=16, default="")
    # The import that took the finished game into the archive.
    batch = models.ForeignKey(Import, models.SET_NULL, null=True, related_name="+")

    # A keyed hash of the address of the visitor who started it, by which such games are counted.
    visitor = models.CharField(max_length=64, default="", db_index=True)
    # The evaluator's review of the finished game, kept once it has been asked for.
    review = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"{self.white_name or '?'} – {self.black_name or '?'}"

    def get_absolute_url(self) -> str:
        return reverse("live", args=[self.key])

    @property
    def finished(self) -> bool:
        return not self.to_act

    @property
    def computer(self) -> Side | None:
        """The side that the computer plays, if it plays."""
        return Side(self.host).other if self.level else None

    def seat(self, side: Side) -> Seat:
        return Seat(*(getattr(self, f"{side}_{field}") for field in Seat._fields))

    def set_seat(self, side: Side, seat: Seat) -> None:
        for field, value in seat._asdict().items():
            setattr(self, f"{side}_{field}", value)
