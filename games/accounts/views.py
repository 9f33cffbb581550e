"""Joining by a one-time link, and the account page."""

from functools import partial
from typing import Any

from axes.utils import reset as lift_lockout
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import SetPasswordForm, UserCreationForm
from django.contrib.auth.views import PasswordChangeView
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import resolve, reverse_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from rest_framework.authtoken.models import Token

from games.accounts import invitations
from games.http.requests import absolute, action, choice, number, signed_in
from games.http.responses import problem
from games.models import Draft, Game, Player, Role, User
from games.models.catalogue import entry_name

# Keys of the session, which carry a secret from an action to the page that shows it.
_NEW_TOKEN, _LAST_LINK = "new_token", "last_link"
_SUGGESTIONS = 2000

change_password = PasswordChangeView.as_view(
    template_name="form.html",
    title=gettext_lazy("Choose a new password"),
    success_url=reverse_lazy("account"),
)


class JoinForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]


def join(request: HttpRequest, token: str) -> HttpResponse:
    spent = _(
        "This link has already been used, or has expired. Ask the archive’s owner for another."
    )
    if not (invitation := invitations.find(token)):
        return problem(request, 404, spent)
    form: SetPasswordForm[User] | JoinForm
    if invitation.user:
        form, title = (
            SetPasswordForm(invitation.user, request.POST or None),
            _("Choose a new password"),
        )
    else:
        form = JoinForm(request.POST or None, instance=User(role=invitation.role))
        title = _("Create the owner’s account") if invitation.founding else _("Create your account")
    if not form.is_valid():
        return render(request, "form.html", {"form": form, "title": title})
    with transaction.atomic():
        if not invitations.use(invitation):
            return problem(request, 404, spent)
        user = form.save()
    lift_lockout(username=user.username)
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    return redirect("home")


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    """Each action ends in a redirect, so that reloading the page does not repeat it."""
    user = signed_in(request)
    if request.method == "POST":
        action(request, {name: partial(act, request, user) for name, act in _ACTIONS.items()})
        return redirect("account")
    just_made = request.session.pop(_NEW_TOKEN, False)
    context = {
        "drafts": Draft.objects.open_of(user).exclude(version=0).select_related("game"),
        "deleted": Game.objects.editable_by(user).exclude(deleted=None).order_by("-deleted")[:50],
        "players": _players(user).values_list("name", flat=True)[:_SUGGESTIONS],
        "token": Token.objects.filter(user=user).first() if just_made else None,
    }
    return render(request, "accounts/account.html", context | _members(request, user))


def _members(request: HttpRequest, user: User) -> dict[str, Any]:
    """Return the owner's part of the page. The last link that he made shows while it works."""
    if not user.is_superuser:
        return {}
    path = request.session.get(_LAST_LINK, "")
    invitation = invitations.find(resolve(path).kwargs["token"]) if path else None
    return {
        "roles": Role.choices,
        "members": User.objects.order_by("username"),
        "invitations": invitations.pending(),
        "last_invitation": invitation,
        "link": absolute(request, path) if invitation else "",
    }


def _new_token(request: HttpRequest, user: User) -> None:
    Token.objects.filter(user=user).delete()
    Token.objects.create(user=user)
    request.session[_NEW_TOKEN] = True


def _invite(request: HttpRequest, user: User) -> None:
    if not user.is_superuser:
        raise PermissionDenied
    if "user" in request.POST:
        path = invitations.invite(user=get_object_or_404(User, pk=number(request.POST, "user")))
    else:
        path = invitations.invite(choice(request.POST, "role", Role.values))
    request.session[_LAST_LINK] = path


def _withdraw(request: HttpRequest, user: User) -> None:
    if not user.is_superuser:
        raise PermissionDenied
    invitations.pending().filter(pk=number(request.POST, "invitation")).delete()


def _choose_player(request: HttpRequest, user: User) -> None:
    name = entry_name(request.POST.get("player", "").replace("\0", ""))
    player = _players(user).filter(name=name).first()
    if name and not player:
        message = _("No game in the archive has a player named “%(name)s”. Choose from the list.")
        messages.error(request, message % {"name": name})
        return
    User.objects.filter(pk=user.pk).update(player=player)
    messages.success(request, _("Saved."))


def _players(user: User) -> QuerySet[Player]:
    """Return the players of the games that the user may see."""
    games = Game.objects.visible_to(user).filter(baseline=False)
    return Player.objects.filter(
        Q(pk__in=games.values("white_player")) | Q(pk__in=games.values("black_player"))
    )


def _discard(request: HttpRequest, user: User) -> None:
    Draft.objects.open_of(user).filter(pk=number(request.POST, "draft")).close()


_ACTIONS = {
    "token": _new_token,
    "invite": _invite,
    "withdraw": _withdraw,
    "discard": _discard,
    "player": _choose_player,
}
