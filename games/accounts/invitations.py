"""One-time links, which stand in for a mail server."""

import hashlib
import secrets
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from games.models import Invitation, Role, User

DAYS_VALID = 7


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def has_owner() -> bool:
    return User.objects.filter(role=Role.OWNER).exists()


def invite(role: str = Role.CONTRIBUTOR, user: User | None = None) -> str:
    """The path of a fresh link: to join with `role`, or for `user` to choose a new password."""
    token = secrets.token_urlsafe(24)
    Invitation.objects.create(
        token_hash=_hash(token),
        role=role,
        user=user,
        founding=role == Role.OWNER and not has_owner(),
        expires=timezone.now() + timedelta(days=DAYS_VALID),
    )
    return reverse("join", args=[token])


def find(token: str) -> Invitation | None:
    return Invitation.objects.filter(token_hash=_hash(token), expires__gt=timezone.now()).first()


def use(invitation: Invitation) -> bool:
    """Spend a link, and any others that it makes pointless. False if it was spent meanwhile."""
    spent, _ = Invitation.objects.filter(pk=invitation.pk).delete()
    if invitation.founding:
        Invitation.objects.filter(founding=True).delete()
    if invitation.user:
        Invitation.objects.filter(user=invitation.user).delete()
    return bool(spent)
