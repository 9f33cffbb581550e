from typing import Any

from django.contrib.auth.models import AbstractUser, AnonymousUser
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _
from rest_framework.authtoken.models import Token


class Role(models.TextChoices):
    CONTRIBUTOR = "contributor", _("Contributor")
    EDITOR = "editor", _("Editor")
    OWNER = "owner", _("Owner")


class User(AbstractUser):
    """Contributors add games and edit their own. Editors curate all. Owners also run the site."""

    role = models.CharField(max_length=12, choices=Role, default=Role.CONTRIBUTOR)
    # The name under which the games that he plays on the site are archived.
    player = models.ForeignKey("games.Player", models.SET_NULL, null=True, related_name="+")

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding and self.is_superuser:
            self.role = Role.OWNER
        self.is_staff, self.is_superuser = self.role != Role.CONTRIBUTOR, self.role == Role.OWNER
        new_password = not self._state.adding and self._password is not None  # type: ignore[attr-defined]
        super().save(*args, **kwargs)
        if new_password:  # Whoever knew the old one may have made these.
            Token.objects.filter(user=self).delete()
            Invitation.objects.filter(user=self).delete()

    def clean(self) -> None:
        super().clean()
        owners = User.objects.filter(role=Role.OWNER, is_active=True)
        stays = self.role == Role.OWNER and self.is_active
        if not stays and list(owners.values_list("pk", flat=True)) == [self.pk]:
            raise ValidationError(_("This is the only owner. Make another account an owner first."))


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
