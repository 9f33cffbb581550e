from typing import Self

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language, gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from engine.notation.reading import Reading, numbered_lines
from engine.notation.record import Record
from engine.notation.titles import game_title
from games.models.accounts import User, Viewer
from games.models.catalogue import Collection, Event, Player, Source


class Visibility(models.TextChoices):
    PUBLIC = "public", pgettext_lazy("game", "Public")
    PRIVATE = "private", pgettext_lazy("game", "Private")


class Verdict(models.TextChoices):
    WAITING = "waiting", _("Waiting")
    VALID = "valid", _("Valid")
    IRREGULAR = "irregular", _("Irregular")
    INVALID = "invalid", _("Invalid")


# Which games the figures count: by the filter that can say otherwise, a column and its values.
COUNTED: dict[str, tuple[str, tuple[object, ...]]] = {
    "visibility": ("visibility", (Visibility.PUBLIC,)),
    "status": ("status", (Verdict.VALID, Verdict.IRREGULAR)),
    "simulated": ("simulated", (False,)),
    "copies": ("shadowed", (False,)),
    "kind": ("kind", ("game", "lesson", "result")),
    "computer": ("computer", (False,)),
}

# The bits are stored, so a new name goes at the end.
FEATURE_BITS = {
    name: 1 << bit
    for bit, name in enumerate(
        [
            *("double", "petite", "grande", "true_hit", "false_hit", "corner_hit", "six_tables"),
            *("deux_tables", "contre_deux_tables", "mezeas", "contre_mezeas"),
            *("petit_jan_filled", "petit_jan_conserved", "grand_jan_filled", "grand_jan_conserved"),
            *("jan_de_retour_filled", "jan_de_retour_conserved", "helpless", "sortie"),
            *("rencontre", "margot", "pile_made", "pile_conserved"),
            "forfeit",
        ]
    )
}


def shown_title(title: str, french: str) -> str:
    return french if title and french and get_language() == "fr" else title


def record_title(record: Record) -> str:
    return shown_title(record.tag("Title"), record.tag("Titre")) or record.title(gettext)


def counted(*lifted: str, through: str = "") -> Q:
    """The condition on games that count, less the `lifted` rules. `through` is a path to them."""
    rules = {
        f"{column}__in": kept for name, (column, kept) in COUNTED.items() if name not in lifted
    }
    return Q(**{through + path: value for path, value in (rules | {"deleted": None}).items()})


class GameQuerySet(models.QuerySet["Game"]):
    def live(self) -> Self:
        return self.filter(deleted__isnull=True)

    def visible_to(self, viewer: Viewer) -> Self:
        """Every page, figure and export starts here."""
        return self.filter(visible(viewer))

    def of_library(self) -> Self:
        """The subquery makes the database start from the few games that have a Key."""
        return self.filter(pk__in=Game.objects.filter(library_key__gt="").values("pk"))

    def editable_by(self, viewer: Viewer) -> Self:
        """Deleted games too, since they can be brought back."""
        if viewer is not None and viewer.is_staff:
            return self.all()
        return self.filter(_owned_by(viewer))


def visible(viewer: Viewer) -> Q:
    """Return the condition on the games that a viewer may see."""
    live, public = Q(deleted__isnull=True), Q(visibility=Visibility.PUBLIC)
    if viewer is not None and not viewer.is_authenticated:
        return live & public
    if viewer is not None and viewer.is_staff:
        return live
    return live & (public | _owned_by(viewer))


def _owned_by(viewer: Viewer) -> Q:
    if viewer is None:
        return Q(owner__isnull=True)
    return Q(owner=viewer) if viewer.is_authenticated else Q(pk__in=[])


class Game(models.Model):
    """A game's identity, then a summary derived from its current revision."""

    owner = models.ForeignKey(User, models.PROTECT, null=True)
    visibility = models.CharField(max_length=7, choices=Visibility, default=Visibility.PUBLIC)
    revision = models.PositiveIntegerField(default=1)
    copy_of = models.ForeignKey("self", models.SET_NULL, null=True, related_name="copies")
    collections = models.ManyToManyField(
        Collection, related_name="games", blank=True, through="Member"
    )
    # The Key of the library's record that this game is, or was before it was edited or deleted.
    library_key = models.CharField(max_length=100, default="", db_index=True)
    baseline = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)
    deleted = models.DateTimeField(null=True)
    deleted_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    # The derivations that are up to date with the current revision: see games.derived.registry.
    stamp = models.TextField(default="", db_index=True)
    status = models.CharField(max_length=9, choices=Verdict, default=Verdict.WAITING)
    kind = models.CharField(max_length=8, default="game")
    title = models.TextField(default="")
    french_title = models.TextField(default="")
    # The turns at which an irregular game has a finding.
    faults = models.PositiveIntegerField(default=0)
    white = models.TextField(default="")
    black = models.TextField(default="")
    white_player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="white_games")
    black_player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="black_games")
    event = models.ForeignKey(Event, models.PROTECT, null=True, related_name="games")
    source = models.ForeignKey(Source, models.PROTECT, null=True, related_name="games")
    date = models.TextField(default="")
    first_day = models.DateField(null=True)
    last_day = models.DateField(null=True)
    rules = models.CharField(max_length=60, default="")
    a_ecrire = models.BooleanField(default=False)
    # The Match tag, folded.
    match = models.CharField(max_length=200, default="", db_index=True)
    simulated = models.BooleanField(default=False)
    composed = models.BooleanField(default=False)
    computer = models.BooleanField(default=False)
    result = models.CharField(max_length=6, default="")
    score = models.CharField(max_length=40, default="")
    length = models.PositiveIntegerField(default=0, db_index=True)
    # The sum of the FEATURE_BITS of what occurs.
    features = models.PositiveIntegerField(default=0)
    # The first throws, as digits, by which copies are found.
    fingerprint = models.CharField(max_length=16, default="", db_index=True)
    # A linked copy whose original is counted in its place.
    shadowed = models.BooleanField(default=False)
    biggest_throw = models.PositiveIntegerField(default=0, db_index=True)
    white_throw = models.PositiveIntegerField(default=0)
    black_throw = models.PositiveIntegerField(default=0)
    longest_releve = models.PositiveIntegerField(default=0, db_index=True)
    comeback = models.PositiveIntegerField(default=0, db_index=True)
    # Where to see each of those five feats: their turns' labels, with spaces between.
    feat_turns = models.CharField(max_length=80, default="")

    objects = GameQuerySet.as_manager()

    class Meta:
        indexes = [
            # It holds what the usual lists filter on, so they are counted without the wide rows.
            models.Index(
                fields=[
                    *("baseline", "visibility", "simulated", "status", "owner", "deleted"),
                    *("kind", "first_day", "last_day", "features", "id"),
                ],
                name="game_population",
            ),
            models.Index(fields=["first_day", "last_day"], name="game_dates"),
        ]

    def __str__(self) -> str:
        return shown_title(self.title, self.french_title) or game_title(
            self.white, self.black, gettext
        )

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.pk])

    def may_be_edited_by(self, viewer: Viewer) -> bool:
        return viewer is None or viewer.is_staff or (self.owner_id or 0) == viewer.pk

    def may_be_restored_by(self, viewer: Viewer) -> bool:
        """What an editor has deleted, only an editor brings back."""
        return viewer is None or viewer.is_staff or self.deleted_by_id in (None, viewer.pk)

    def left_out_by(self) -> set[str]:
        """The rules of COUNTED that keep this game out of the figures."""
        return {
            name for name, (column, kept) in COUNTED.items() if getattr(self, column) not in kept
        }

    def is_counted(self, *lifted: str) -> bool:
        return not self.deleted and self.left_out_by().issubset(lifted)

    def current_revision(self) -> "Revision":
        return self.revisions.get(number=self.revision)


class Member(models.Model):
    """A game in a collection. Those that have no place yet come last, as they were added."""

    ORDER = (F("place").asc(nulls_last=True), "id")

    game = models.ForeignKey(Game, models.CASCADE)
    collection = models.ForeignKey(Collection, models.CASCADE)
    place = models.PositiveIntegerField(null=True)
    chapter = models.CharField(max_length=200, default="")

    class Meta:
        db_table = "games_game_collections"
        unique_together = [("game", "collection")]

    def __str__(self) -> str:
        return f"Game {self.game_id} in collection {self.collection_id}"


class RevisionQuerySet(models.QuerySet["Revision"]):
    def current(self) -> Self:
        return self.filter(number=F("game__revision"))


class Revision(models.Model):
    """A game's text as it was sent, and how it was read. Neither ever changes."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="revisions", db_index=False)
    number = models.PositiveIntegerField()
    # SHA-256 of the canonical text; and of the same before the importer's credits were added.
    digest = models.CharField(max_length=64, db_index=True)
    uncredited_digest = models.CharField(max_length=64, db_index=True, default="")
    author = models.ForeignKey(User, models.PROTECT, null=True)
    note = models.CharField(max_length=200, default="")
    created = models.DateTimeField(default=timezone.now)
    upload = models.ForeignKey("games.Upload", models.SET_NULL, null=True)
    # Where the text stood in the upload, as runs of [first line, number of lines].
    lines = models.JSONField(default=list)
    # As it was typed, or the canonical text for a game that came from a sheet.
    text = models.TextField()
    # See engine.notation.reading. Replays and derivations use this alone.
    reading = models.JSONField(default=dict)

    objects = RevisionQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_revision")]

    def __str__(self) -> str:
        return f"Revision {self.number} of game {self.game_id}"

    def numbered_lines(self) -> list[tuple[int, str]]:
        """Return the lines of the text, numbered as in the file that they came from."""
        return numbered_lines(self.text, self.lines)

    def record(self) -> Record:
        """Return the game as it was read when it was stored. Nothing is guessed again."""
        return Reading.from_json(self.reading).record()

    @property
    def canonical(self) -> str:
        """The game in the canonical form, in the numbering that it was typed in."""
        return str(self.reading["text"])

    def reads_like(self, other: "Revision") -> bool:
        """Return whether both were read as the same game, with the same findings and notices."""
        mine, theirs = ([f["law"] for f in each.reading["findings"]] for each in (self, other))
        return self.canonical == other.canonical and mine == theirs
