from collections.abc import Iterable, Iterator

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from engine.findings import Finding, LawError
from games.errors import in_words
from games.models.accounts import User
from games.models.catalogue import Collection
from games.models.games import Game, Visibility

_MOST_REMARKS = 200


class Import(models.Model):
    """Files sent together, and what the sender asked for their games."""

    class Origin(models.TextChoices):
        SENT = "sent"
        HISTORICAL = "historical"
        BASELINE = "baseline"

    owner = models.ForeignKey(User, models.PROTECT, null=True)
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.SENT)
    visibility = models.CharField(max_length=7, choices=Visibility, default=Visibility.PUBLIC)
    collection = models.ForeignKey(Collection, models.SET_NULL, null=True)
    transcriber = models.CharField(max_length=200, default="")
    licence = models.CharField(max_length=200, default="")
    replaces = models.ForeignKey(Game, models.SET_NULL, null=True)
    base_revision = models.PositiveIntegerField(null=True)
    # Its files wait to be read until the sender has seen how they are understood.
    held = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)
    # When it was undone. The games that went with it were deleted at that very time.
    undone = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Import {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("import-report", args=[self.pk])


class Upload(models.Model):
    """One file, whose bytes are kept as they came."""

    # The name of a text that was pasted, and so is known to be UTF-8.
    PASTED = "pasted.txt"
    # The columns that tell what reading the file found.
    FOUND = ("games_found", "encoding", "skipped", "remarks")

    batch = models.ForeignKey(Import, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=255)
    size = models.PositiveBigIntegerField(default=0)
    # SHA-256 of the bytes.
    digest = models.CharField(max_length=64, default="", db_index=True)
    # What the sender said of the file, as fields of engine.importing.choices.Choices.
    choices = models.JSONField(default=dict)
    encoding = models.CharField(max_length=40, default="")
    games_found = models.PositiveIntegerField(default=0)
    games_read = models.PositiveIntegerField(default=0)
    # The names of a workbook's sheets that are not score sheets.
    skipped = models.JSONField(default=list)
    # What else was noticed of its sheets and columns, each as a law and its facts.
    remarks = models.JSONField(default=list)
    done = models.BooleanField(default=False)
    # Why the file gave no game: a law and its facts. Version 1 also stored plain messages.
    error = models.JSONField(null=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def title(self) -> str:
        """What a page calls it."""
        return str(_("Text typed on the site")) if self.name == self.PASTED else self.name

    def refuse(self, error: LawError) -> None:
        """Note why the file gives no game. It is not saved."""
        self.error = {"law": error.law, "facts": error.facts}

    def note(self, notices: Iterable[Finding]) -> None:
        """Keep the notices on the file, which only its sender may see. They are not saved."""
        for notice in notices:
            remark = {"law": notice.law, "facts": notice.facts}
            if notice.law.startswith("sheet-") and notice.facts["recorded"] not in self.skipped:
                self.skipped.append(notice.facts["recorded"])
            is_new = notice.law != "sheet-skipped" and remark not in self.remarks
            if is_new and len(self.remarks) < _MOST_REMARKS:
                self.remarks.append(remark)

    @property
    def problem(self) -> str:
        if not self.error or "message" in self.error:
            return str((self.error or {}).get("message", ""))
        return in_words(LawError(self.error["law"], **self.error["facts"]))

    @property
    def notices(self) -> list[str]:
        hidden = {r["facts"]["recorded"] for r in self.remarks if r["law"] == "sheet-hidden"}
        skipped = (name for name in self.skipped if name not in hidden)
        return [
            *(in_words(LawError("sheet-skipped", recorded=name)) for name in skipped),
            *(in_words(LawError(remark["law"], **remark["facts"])) for remark in self.remarks),
        ]

    def content(self) -> Iterator[bytes]:
        for pk in list(self.chunks.order_by("index").values_list("pk", flat=True)):
            yield bytes(UploadChunk.objects.get(pk=pk).data)


class UploadChunk(models.Model):
    """A piece of an upload, so that no file has to fit in memory."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="chunks")
    index = models.PositiveIntegerField()
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"Chunk {self.index} of upload {self.upload_id}"


class ImportEntry(models.Model):
    """What became of one game of an upload."""

    class Outcome(models.TextChoices):
        ADDED = "added", _("Added")
        REVISED = "revised", _("Corrected")
        REPEAT = "repeat", _("Already in the archive")
        DELETED = "deleted", _("Deleted earlier")

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="entries")
    line = models.PositiveIntegerField()
    game = models.ForeignKey(Game, models.CASCADE, related_name="entries")
    outcome = models.CharField(max_length=7, choices=Outcome)
    # The game's revision that has the text sent. Version 1 did not note it.
    revision = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["upload_id", "id"]

    def __str__(self) -> str:
        return f"Game {self.game_id}, {self.outcome}"
