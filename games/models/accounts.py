from typing import Any

from django.contrib.auth.models import AbstractUser, AnonymousUser
from django.db import models
from django.utils.translation import gettext_lazy as _


class Role(models.TextChoices):
    CONTRIBUTOR = "contributor", _("Contributor")
    EDITOR = "editor", _("Editor")
    OWNER = "owner", _("Owner")


class User(AbstractUser):
    """Contributors add games and edit their own. Editors curate all. Owners also run the site."""

    role = models.CharField(max_length=12, choices=Role, default=Role.CONTRIBUTOR)

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding and self.is_superuser:
            self.role = Role.OWNER
        self.is_staff, self.is_superuser = self.role != Role.CONTRIBUTOR, self.role == Role.OWNER
        super().save(*args, **kwargs)


# Whoever is looking. None is the command line.
Viewer = User | AnonymousUser | None


class Invitation(models.Model):
    """A one-time link: to join with `role` or, if it names a `user`, to set a new password."""

    token_hash = models.CharField(max_length=64, unique=True)
    role = models.CharField(max_length=12, choices=Role)
    user = models.ForeignKey(User, models.CASCADE, null=True)
    founding = models.BooleanField(default=False)
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invitation for {self.user or self.role}"
