"""Rows made from the games' texts. All of them can be thrown away and made again."""

from django.db import models
from django.utils.translation import gettext

from engine import findings
from engine.laws.side import Side
from engine.notation.numbering import NUMBERINGS
from engine.reports import Json, finding_json
from games.models.games import Game


class Description(models.Model):
    """A game's tags as ordered pairs, and its words, folded for searching."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    words = models.TextField()
    comments = models.TextField()
    tags = models.JSONField()

    def __str__(self) -> str:
        return f"Description of game {self.game_id}"


class Turn(models.Model):
    """`before` and `after` are board keys, from the thrower's side.

    Positions are indexed shelf by shelf. In one index of them all, each new turn would land on
    a page of its own, and an import would slow down as the archive grew.
    """

    GAMES_A_SHELF = 512

    pk = models.CompositePrimaryKey("game", "index")
    # A constraint would double the cost of inserting; only games.judging writes here.
    game = models.ForeignKey(
        Game, models.CASCADE, related_name="turns", db_index=False, db_constraint=False
    )
    index = models.PositiveSmallIntegerField()
    number = models.PositiveIntegerField()
    side = models.CharField(max_length=5)
    dice = models.CharField(max_length=3)
    play = models.TextField()
    before = models.CharField(max_length=24)
    after = models.CharField(max_length=24)
    score = models.CharField(max_length=40)
    jans = models.JSONField()
    shelf = models.IntegerField()

    class Meta:
        indexes = [models.Index(fields=["shelf", "before", "game"], name="turn_position")]

    def __str__(self) -> str:
        return f"{self.number}. {self.side} {self.dice}: {self.play}"


class Finding(models.Model):
    """A finding or a notice, with the text of its line."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="findings")
    code = models.CharField(max_length=20)
    law = models.CharField(max_length=30)
    facts = models.JSONField()
    line = models.PositiveIntegerField()
    turn = models.PositiveIntegerField(null=True)
    thrower = models.CharField(max_length=5)
    numbering = models.CharField(max_length=10)
    text = models.TextField()

    class Meta:
        ordering = ["line", "id"]

    def __str__(self) -> str:
        return f"{self.code} on line {self.line}"

    @property
    def report(self) -> Json:
        """The finding as `trictrac check --json` gives it, in the reader's language."""
        thrower = Side(self.thrower) if self.thrower else None
        finding = findings.Finding(self.code, self.law, self.facts, self.line, self.turn, thrower)
        return finding_json(finding, NUMBERINGS[self.numbering], gettext) | {"text": self.text}


class Tally(models.Model):
    """A game's counts for each side, packed as games.stats.counts describes.

    `cell` and `facets` name the rollups that hold them now; `cell` is empty while the game is
    not counted. `openings` lists its turns that the explorer's rollup holds.
    """

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    cell = models.CharField(max_length=40)
    facets = models.JSONField(default=list)
    white = models.BinaryField()
    black = models.BinaryField()
    openings = models.JSONField()

    def __str__(self) -> str:
        return f"Tally of game {self.game_id}"


class Rollup(models.Model):
    """The summed tallies of the counted games that share a facet and a cell."""

    pk = models.CompositePrimaryKey("facet", "first", "last", "cell")
    facet = models.CharField(max_length=20)
    first = models.BigIntegerField()
    last = models.BigIntegerField()
    cell = models.CharField(max_length=40)
    counts = models.BinaryField()

    def __str__(self) -> str:
        return f"{self.facet} {self.first}–{self.last}, {self.cell}"


class Opening(models.Model):
    """How often a play was made in a position near the talons, and how those games went."""

    pk = models.CompositePrimaryKey("position", "simulated", "dice", "play")
    position = models.CharField(max_length=24)
    simulated = models.BooleanField()
    dice = models.CharField(max_length=3)
    play = models.TextField()
    after = models.CharField(max_length=24)
    turns = models.IntegerField()
    won = models.IntegerField()
    lost = models.IntegerField()

    def __str__(self) -> str:
        return f"{self.dice}: {self.play} from {self.position}"


class Luck(models.Model):
    """A side's scoring luck in a game, and its luckiest throws as [turn, dice, luck]."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="luck")
    side = models.CharField(max_length=5)
    throws = models.PositiveIntegerField()
    total = models.FloatField(db_index=True)
    best = models.JSONField()

    def __str__(self) -> str:
        return f"Luck of {self.side} in game {self.game_id}"
