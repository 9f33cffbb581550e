import unicodedata
from functools import cached_property
from typing import Any
from urllib.parse import quote

from django.core.validators import MaxValueValidator, MinValueValidator, URLValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from engine.notation.folding import fold
from games.models.accounts import User

NAME_LENGTH = 500
USUAL_TROUS = 12


def entry_name(tagged: str) -> str:
    """The name of the entry that a tag's value stands for."""
    return unicodedata.normalize("NFC", " ".join(tagged.split()))[:NAME_LENGTH]


class Named(models.Model):
    """Something that tags name. There is one for each spelling, made when a game is judged.

    Merging makes one an alias of another. Games go on pointing at their own spelling. A player's
    or an event's name that folds like an earlier one is its alias from the start.
    """

    name = models.CharField(_("name"), max_length=NAME_LENGTH, unique=True, editable=False)
    folded = models.TextField(editable=False)
    notes = models.TextField(_("notes"), blank=True)
    alias_of = models.ForeignKey(
        "self", models.SET_NULL, null=True, editable=False, related_name="aliases"
    )
    alias_of_id: int | None

    class Meta:
        abstract = True
        ordering = ["folded", "id"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded = fold(self.searchable_text())
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse(str(self._meta.model_name), args=[self.pk])

    @property
    def main_id(self) -> int:
        """The id of the main spelling, which all the spellings of one entry share."""
        return self.alias_of_id or int(self.pk)

    def searchable_text(self) -> str:
        return self.name


class Player(Named):
    class Meta(Named.Meta):
        verbose_name = _("player")


class Event(Named):
    trous_to_win = models.PositiveSmallIntegerField(
        _("trous needed to win a game"),
        default=USUAL_TROUS,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(USUAL_TROUS)],
        help_text=_("Write a number below 12 if this event plays shorter games."),
    )

    class Meta(Named.Meta):
        verbose_name = _("event")

    def clean(self) -> None:
        """A field that is left empty means the usual game."""
        self.trous_to_win = self.trous_to_win or USUAL_TROUS


class Source(Named):
    author = models.CharField(_("author"), max_length=200, blank=True)
    title = models.CharField(_("title"), max_length=300, blank=True)
    edition = models.CharField(_("edition"), max_length=200, blank=True)
    year = models.PositiveSmallIntegerField(_("year"), null=True, blank=True)
    facsimile = models.CharField(
        _("address of the facsimile"),
        max_length=500,
        blank=True,
        validators=[URLValidator(schemes=["http", "https"])],
        help_text=_("Write {page} in the address where each game’s page number should go."),
    )

    class Meta(Named.Meta):
        verbose_name = _("source")

    def __str__(self) -> str:
        return self.reference if self.title else self.name

    @property
    def reference(self) -> str:
        return ", ".join(
            str(part) for part in (self.author, self.title, self.edition, self.year) if part
        )

    def facsimile_at(self, page: str) -> str:
        """Without a page, the first. An alias that has no facsimile has its main spelling's."""
        address = self.facsimile or self._main_facsimile
        return address.replace("{page}", quote(page or "1", safe=""))

    @cached_property
    def _main_facsimile(self) -> str:
        """None if only private games name the main spelling."""
        if not isinstance(main := self.alias_of, Source) or not main.facsimile:
            return ""
        shown = set(main.games.filter(deleted=None).values_list("visibility", flat=True).distinct())
        return "" if shown == {"private"} else main.facsimile

    def searchable_text(self) -> str:
        return f"{self.name} {self.reference}"


class Collection(models.Model):
    name = models.CharField(_("name"), max_length=200)
    notes = models.TextField(_("introduction"), blank=True)
    owner = models.ForeignKey(User, models.SET_NULL, null=True, editable=False)
    # The book of the library whose shelf this is.
    library_key = models.CharField(max_length=100, default="", editable=False)

    class Meta:
        verbose_name = _("collection")
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("collection", args=[self.pk])
