"""Joining by a one-time link, and the account page."""

from typing import Any

from axes.utils import reset as lift_lockout
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import SetPasswordForm, UserCreationForm
from django.contrib.auth.views import PasswordChangeView
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from rest_framework.authtoken.models import Token

from games.accounts import invitations
from games.http.requests import absolute, action, choice, number, signed_in
from games.http.responses import problem
from games.models import Draft, Game, Role, User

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
    spent = _("This link was used, or has expired. Ask the archive’s owner for another.")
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
    user = signed_in(request)
    context: dict[str, Any] = {
        "drafts": Draft.objects.open_of(user).exclude(version=0).select_related("game"),
        "deleted": Game.objects.editable_by(user).exclude(deleted=None).order_by("-deleted")[:50],
        "roles": Role.choices,
        "members": User.objects.order_by("username") if user.is_superuser else (),
        "invitations": invitations.pending() if user.is_superuser else (),
    }

    def new_token() -> None:
        Token.objects.filter(user=user).delete()
        context["token"] = Token.objects.create(user=user).key

    def invite() -> None:
        if not user.is_superuser:
            raise PermissionDenied
        if "user" in request.POST:
            path = invitations.invite(user=get_object_or_404(User, pk=number(request.POST, "user")))
        else:
            path = invitations.invite(choice(request.POST, "role", Role.values))
        context["link"] = absolute(request, path)

    def withdraw() -> None:
        if not user.is_superuser:
            raise PermissionDenied
        invitations.pending().filter(pk=number(request.POST, "invitation")).delete()

    if request.method == "POST":
        discard = Draft.objects.open_of(user).filter(pk=number(request.POST, "draft", 0)).close
        action(
            request,
            {"token": new_token, "invite": invite, "withdraw": withdraw, "discard": discard},
        )
    return render(request, "accounts/account.html", context)
