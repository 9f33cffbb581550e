import secrets

from django.db import models


class Stamp(models.Model):
    """The one row that says whether a kept page is still right: see games.http.caching.

    Each column of `Change` takes a new random value in the transaction that makes such a change.
    """

    class Change(models.TextChoices):
        # Anything that someone did: an edit, hiding, deleting, describing, a single game sent.
        EDITS = "edits"
        # Games stored and judged in bulk.
        ADDITIONS = "additions"
        # What is derived later, such as luck.
        EXTRAS = "extras"

    edits = models.BigIntegerField(default=0)
    additions = models.BigIntegerField(default=0)
    extras = models.BigIntegerField(default=0)
    # What the first two were when the stored ratings were computed.
    rated_edits = models.BigIntegerField(default=0)
    rated_additions = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Stamp {self.edits} {self.additions} {self.extras}"

    @classmethod
    def renew(cls, change: str = Change.EDITS) -> None:
        """Call this last, since the row stays locked until the transaction ends."""
        stamp = cls(pk=1, **{str(change): secrets.randbits(62)})
        Stamp.objects.bulk_create(
            [stamp], update_conflicts=True, unique_fields=["id"], update_fields=[change]
        )
