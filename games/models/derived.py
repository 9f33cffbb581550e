"""Rows made from the games' texts. All of them can be thrown away and made again."""

from django.db import models
from django.utils.translation import gettext

from engine import findings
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

    Positions are indexed by blocks of games. In one index of them all, each new turn would land on
    a page of its own, and an import would slow down as the archive grew.
    """

    GAMES_A_BLOCK = 512

    pk = models.CompositePrimaryKey("game", "index")
    # A constraint would double the cost of inserting; only games.derived writes here.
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
    game_block = models.IntegerField(db_column="shelf")

    class Meta:
        indexes = [models.Index(fields=["game_block", "before", "game"], name="turn_position")]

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
        finding = findings.Finding(
            self.code, self.law, self.facts, self.line, self.turn, self.thrower
        )
        return finding_json(finding, NUMBERINGS[self.numbering], gettext) | {"text": self.text}


class Layout(models.Model):
    """The measures of packed counts, in order. The first `shared` belong to both sides."""

    name = models.CharField(max_length=8, primary_key=True)
    keys = models.JSONField()
    shared = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"Layout {self.name}"


class Tally(models.Model):
    """A game's counts for each side, packed as games.derived.counts describes."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    layout = models.CharField(max_length=8)
    white = models.BinaryField()
    black = models.BinaryField()

    def __str__(self) -> str:
        return f"Tally of game {self.game_id}"


class Rollup(models.Model):
    """The summed tallies of the counted games that agree in all these columns.

    `facet` says which of the columns after it are set. Each game is in one rollup of a facet.
    """

    name = models.CharField(max_length=100, primary_key=True)
    layout = models.CharField(max_length=8)
    simulated = models.BooleanField()
    composed = models.BooleanField()
    status = models.CharField(max_length=9)
    group = models.PositiveSmallIntegerField()
    facet = models.CharField(max_length=8)
    result = models.CharField(max_length=10, default="")
    source = models.BigIntegerField(default=0)
    first_year = models.IntegerField(default=0)
    last_year = models.IntegerField(default=0)
    features = models.BigIntegerField(default=0)
    rules = models.IntegerField(default=0)
    counts = models.BinaryField()

    class Meta:
        indexes = [
            models.Index(fields=["facet", "source", "first_year", "last_year"], name="rollup_facet")
        ]

    def __str__(self) -> str:
        return self.name


class Contribution(models.Model):
    """The names of the rollups that a game's tally is now added into."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    rollups = models.JSONField()

    def __str__(self) -> str:
        return f"Contribution of game {self.game_id}"


class OpeningTurns(models.Model):
    """A game's turns near the talons, and whether the Openings now hold them."""

    class Summed(models.TextChoices):
        NO = ""
        AS_PLAYED = "played"
        AS_SIMULATED = "simulated"

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    turns = models.JSONField()
    summed = models.CharField(max_length=9, choices=Summed)

    def __str__(self) -> str:
        return f"Opening turns of game {self.game_id}"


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


class PatternBlock(models.Model):
    """The patterns that 512 consecutive games reach, packed as games.derived.patterns describes."""

    GAMES = 512

    number = models.IntegerField(primary_key=True)
    # Bitmaps of the block's counted games that have moves.
    played = models.BinaryField()
    simulated = models.BinaryField()
    # The patterns, and in the same order a bitmap of the games that reach each.
    patterns = models.BinaryField()
    bitmaps = models.BinaryField()

    def __str__(self) -> str:
        return f"Patterns of block {self.number}"


class SummaryBlock(models.Model):
    """The summaries of 512 consecutive games, packed as games.derived.summaries describes."""

    GAMES = 512

    number = models.IntegerField(primary_key=True)
    summaries = models.BinaryField()

    def __str__(self) -> str:
        return f"Summaries of block {self.number}"


class Rating(models.Model):
    """A player's latest rating and its history, in a large archive: see games.stats.ratings."""

    # The id of his main spelling.
    player = models.BigIntegerField(primary_key=True)
    value = models.IntegerField()
    margin = models.IntegerField()
    history = models.BinaryField()

    def __str__(self) -> str:
        return f"Rating of player {self.player}"


class Luck(models.Model):
    """A side's scoring luck in a game, and its luckiest throws as [turn, dice, luck]."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="luck")
    side = models.CharField(max_length=5)
    throws = models.PositiveIntegerField()
    total = models.FloatField(db_index=True)
    best = models.JSONField()

    def __str__(self) -> str:
        return f"Luck of {self.side} in game {self.game_id}"


class Review(models.Model):
    """The evaluator's opinion, as `trictrac review --json` gives it. `turns` can be long."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    white = models.JSONField()
    black = models.JSONField()
    turns = models.JSONField()

    def __str__(self) -> str:
        return f"Review of game {self.game_id}"
