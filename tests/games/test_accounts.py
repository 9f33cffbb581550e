import re

import pytest
from django.test import Client

from games.accounts import invitations
from games.models import Invitation, Role, User
from tests.samples import opening
from tests.servers import PASSWORD


def joining(name):
    return {"username": name, "password1": PASSWORD, "password2": PASSWORD}


def test_the_founding_link_works_once_and_cancels_the_others(stranger):
    first, second = invitations.invite(Role.OWNER), invitations.invite(Role.OWNER)
    assert stranger.post(first, joining("founder")).status_code == 302
    assert "State of the site" in stranger.text("/account/")
    assert [Client().post(link, joining("late")).status_code for link in (first, second)] == [
        404,
        404,
    ]


def test_only_the_owner_invites(keeper, editor, stranger):
    assert editor.post("/account/", {"action": "invite", "role": "owner"}).status_code == 403
    editor.api("invitations/", {}, status=403)
    page = keeper.post("/account/", {"action": "invite", "role": "editor"}, follow=True).text
    stranger.post(re.search(r"/join/[\w-]+/", page)[0], joining("invited"))
    assert User.objects.get(username="invited").role == Role.EDITOR


def test_a_link_expires(stranger):
    link = invitations.invite()
    Invitation.objects.update(expires="2020-01-01T00:00Z")
    assert "has expired" in stranger.text(link, 404)


def test_sign_in_is_throttled_until_a_link_resets_the_password(stranger):
    user = User.objects.create_user("member", password=PASSWORD)

    def sign_in(password):
        return (
            Client()
            .post("/account/login/", {"username": "member", "password": password})
            .status_code
        )

    assert [sign_in("wrong") for _ in range(5)] == [200, 200, 200, 200, 429]
    assert sign_in(PASSWORD) == 429
    stranger.post(
        invitations.invite(user=user),
        {"new_password1": "quines-1738", "new_password2": "quines-1738"},
    )
    assert sign_in("quines-1738") == 302


def test_a_token_writes_and_the_next_one_cancels_it(owner):
    old, new = (
        owner.post("/account/", {"action": "token"}, follow=True).context["token"] for _ in range(2)
    )
    answers = [
        Client().post(
            "/api/v1/imports/", {"text": opening()}, headers={"Authorization": f"Token {token}"}
        )
        for token in (old, new)
    ]
    assert [answer.status_code for answer in answers] == [401, 202]


@pytest.mark.parametrize("path", ["/import/", "/api/v1/imports/"])
def test_a_forged_form_is_refused(owner, path):
    forger = Client(enforce_csrf_checks=True)
    forger.force_login(owner.user)
    assert forger.post(path, {"text": opening()}).status_code == 403


def test_the_policy_is_strict_and_only_the_embed_may_be_framed(stranger, soumille):
    page, embed = (stranger.get(f"/games/{soumille.pk}/{part}") for part in ("", "embed/"))
    for policy in (page["Content-Security-Policy"], embed["Content-Security-Policy"]):
        assert ("default-src 'self'" in policy, "unsafe" in policy) == (True, False)
    assert (
        "frame-ancestors 'none'" in page["Content-Security-Policy"],
        page["X-Frame-Options"],
    ) == (True, "DENY")
    assert ("frame-ancestors" in embed["Content-Security-Policy"], "X-Frame-Options" in embed) == (
        False,
        False,
    )


def test_the_switches_never_lead_to_another_site(stranger):
    response = stranger.post(
        "/preferences/language/", {"language": "fr"}, headers={"Referer": "https://other.example/"}
    )
    assert (response.url, response.cookies["django_language"].value) == ("/", "fr")


def test_reloading_the_account_page_keeps_the_link_that_was_just_made(keeper, owner):
    made = keeper.post("/account/", {"action": "invite", "user": owner.user.pk}, follow=True)
    assert made.redirect_chain == [("/account/", 302)]
    assert keeper.get("/account/").context["link"] == made.context["link"]
    assert (Client().get(made.context["link"]).status_code, Invitation.objects.count()) == (200, 1)


def test_a_token_is_shown_only_once(owner):
    token = owner.post("/account/", {"action": "token"}, follow=True).context["token"]
    assert token.key not in owner.text("/account/")


def test_an_account_is_tied_only_to_a_player_whom_it_can_see(owner, colleague):
    owner.add(opening(1))
    owner.add(opening(1, "Secret"), visibility="private")
    for name in ("Damon", "Secret"):
        colleague.post("/account/", {"action": "player", "player": name})
    assert User.objects.get(username="colleague").player.name == "Damon"
