"""One-time links, which stand in for a mail server."""

import hashlib
import secrets
from datetime import timedelta

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from games.models import Invitation, Role, User

DAYS_VALID = 7


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def has_owner() -> bool:
    return User.objects.filter(role=Role.OWNER, is_active=True).exists()


def invite(role: str = Role.CONTRIBUTOR, user: User | None = None) -> str:
    """The path of a fresh link: to join with `role`, or for `user` to choose a new password.

    It cancels the user's earlier links.
    """
    token = secrets.token_urlsafe(24)
    if user:
        Invitation.objects.filter(user=user).delete()
    Invitation.objects.create(
        token_hash=_hash(token),
        role=role,
        user=user,
        founding=role == Role.OWNER and not has_owner(),
        expires=timezone.now() + timedelta(days=DAYS_VALID),
    )
    return reverse("join", args=[token])


def pending() -> QuerySet[Invitation]:
    return (
        Invitation.objects.filter(expires__gt=timezone.now()).select_related("user").order_by("pk")
    )


def find(token: str) -> Invitation | None:
    return pending().filter(token_hash=_hash(token)).first()


def use(invitation: Invitation) -> bool:
    """Spend a link, and any others that it makes pointless. False if it was spent meanwhile."""
    spent, _ = Invitation.objects.filter(pk=invitation.pk).delete()
    if invitation.founding:
        Invitation.objects.filter(founding=True).delete()
    return bool(spent)
