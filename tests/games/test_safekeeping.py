"""Nothing typed is lost, and nothing hidden comes back by accident."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from rest_framework.authtoken.models import Token

from games.accounts import invitations
from games.models import Game, Role, User
from tests.games.conftest import work
from tests.games.test_intake import zipped
from tests.samples import opening


def test_a_second_tab_of_a_published_copy_goes_on_with_the_same_private_game(owner, colleague):
    draft = owner.api("drafts/", {"text": opening(3)})["id"]
    owner.api(f"drafts/{draft}/publish/", {"visibility": "private"})
    owner.api(f"drafts/{draft}/", {"text": opening(4), "version": 0}, "put", status=404)
    following = {"follows": draft, "text": opening(4)}
    owner.api("drafts/", following, status=409)
    work()
    colleague.api("drafts/", following, status=404)
    second = owner.api("drafts/", following)["id"]
    owner.api(f"drafts/{second}/publish/", {}, status=409)
    owner.api(f"drafts/{second}/publish/", {"base_revision": 1})
    assert (Game.objects.get().revision, Game.objects.get().visibility) == (2, "private")
    assert owner.get(f"/editor/{second}/").url == Game.objects.get().get_absolute_url()


def test_each_visit_to_the_editor_has_its_own_draft_and_an_old_address_still_opens(owner):
    assert owner.get("/editor/").url != owner.get("/editor/").url
    game = owner.add(opening(3))
    untouched = owner.get(f"/games/{game.pk}/edit/").url
    owner.edit(game, text=opening(4), base_revision=1)
    assert owner.get(f"/games/{game.pk}/edit/").url != untouched
    assert owner.get(untouched, follow=True).status_code == 200


@pytest.mark.parametrize(
    ("text", "asked", "result"),
    [
        (opening(2) + "[End]\n", {"dice": "21", "play": "1-3 1-2"}, opening(3) + "[End]\n"),
        (
            opening(2) + '[Result "*"]\n',
            {"dice": "21", "play": "1-3 1-2"},
            opening(3) + '[Result "*"]\n',
        ),
        ('[White "A"] {Who?}\n', {"tag": "White", "value": "B"}, '[White "B"] {Who?}\n'),
        (
            "1. 65: 1-7 1-6 2. 32: 1-6 (vite)\n",
            {"annotation": {"marks": 0, "comment": "vite"}},
            "1. 65: 1-7 1-6 \n2. Black 3-2: 1-6; marks 0 {vite}\n",
        ),
    ],
)
def test_an_edit_changes_only_what_was_meant(stranger, text, asked, result):
    assert stranger.api("editor/", {"text": text, **asked})["text"] == result


def test_a_text_with_an_unreadable_line_is_not_renumbered(stranger):
    asked = {"text": opening(2) + "3. Black 7-1: 1-9\n", "tag": "Numbering", "value": "guiton"}
    assert "Line 6 cannot be read" in stranger.api("editor/", asked, status=400)["tag"][0]


def test_a_form_opened_before_a_game_was_hidden_does_not_publish_it(owner):
    game = owner.add(opening())
    path = f"/games/{game.pk}/manage/"
    assert 'name="shown" value="public"' in owner.text(path)
    owner.edit(game, visibility="private")
    owner.post(path, {"action": "save", "visibility": "public", "shown": "public"})
    assert Game.objects.get().visibility == "private"
    slip = owner.post(path, {"action": "link", "original": 999})
    assert ("There is no game 999" in slip.text, "A corrected file" in slip.text) == (True, True)


def test_only_an_editor_brings_back_what_an_editor_deleted(owner, editor):
    game = owner.add(opening())
    editor.api(f"games/{game.pk}/", method="delete")
    assert owner.post(f"/games/{game.pk}/manage/", {"action": "delete"}).status_code == 403
    owner.api(f"games/{game.pk}/restore/", {}, status=403)
    editor.api(f"games/{game.pk}/restore/", {})


def test_a_correction_keeps_the_credits_and_is_one_game(owner):
    game = owner.add(opening(3), licence="CC0", transcriber="The club")

    def correct(content):
        sent = {"action": "replace", "base": 1, "file": SimpleUploadedFile("a", content)}
        return owner.post(f"/games/{game.pk}/manage/", sent)

    assert "these are 2 files" in correct(zipped({"a": opening(4), "b": opening(5)})).text
    owner.post(correct(opening(4).encode()).url, {"action": "store"})
    work()
    assert Game.objects.get().current_revision().text == opening(
        4, Transcription="The club", Licence="CC0"
    )


def test_a_report_describes_the_file_that_was_sent(owner):
    batch = owner.send(opening(3).replace("3-2", "7-2"))
    owner.edit(Game.objects.get(), text=opening(3, "Lysis"), base_revision=1)
    work()
    page = owner.text(f"{batch.get_absolute_url()}?status=invalid")
    assert ("7-2 is not a throw" in page, "Lysis" in page) == (True, False)
    assert owner.api(f"imports/{batch.pk}/")["progress"]["verdicts"] == {"invalid": 1}
    for n in range(12):
        owner.send(opening(Round=n))
    assert batch.get_absolute_url() in owner.text("/import/?page=2")


def test_a_copy_is_found_behind_many_games_with_the_same_opening(owner):
    owner.send("".join(opening(8, Round=n) for n in range(25)))
    original, copy = owner.add(opening()), owner.add(opening(17, "Another"))
    assert owner.api(f"games/{copy.pk}/copies/")["probable"][0]["id"] == original.pk


def test_a_new_password_cancels_the_token_and_a_new_link_the_older(owner, stranger):
    Token.objects.create(user=owner.user)
    older, newer = (invitations.invite(user=owner.user) for _ in range(2))
    assert stranger.get(older).status_code == 404
    Client().post(newer, {"new_password1": "quines-1738", "new_password2": "quines-1738"})
    assert not Token.objects.exists()


def test_the_only_owner_stays_one_and_withdraws_invitations(keeper, stranger):
    path = f"/admin/games/user/{keeper.user.pk}/"
    for change in ({"role": Role.EDITOR, "is_active": "on"}, {"role": Role.OWNER}):
        assert "only owner" in keeper.post(f"{path}change/", {"username": "keeper", **change}).text
    assert keeper.post(f"{path}delete/", {"post": "yes"}).status_code == 403
    assert User.objects.get().role == Role.OWNER
    link = invitations.invite()
    (pending,) = keeper.api("invitations/")
    assert "Cancel this link" in keeper.text("/account/")
    keeper.post("/account/", {"action": "withdraw", "invitation": pending["id"]})
    assert stranger.get(link).status_code == 404


def test_a_corrected_file_may_name_its_encoding(owner):
    game = owner.add(opening(2))
    file = SimpleUploadedFile("a.txt", opening(3, "Lefèvre").encode("mac-roman"))
    sent = {"action": "replace", "base": 1, "file": file}
    preview = owner.post(f"/games/{game.pk}/manage/", sent).url
    field = re.search(r'name="([^"]+-encoding)"', owner.text(preview))[1]
    owner.post(preview, {"action": "store", field: "mac-roman"})
    work()
    assert owner.api(f"games/{game.pk}/")["white"] == "Lefèvre"


def test_a_private_text_that_is_already_public_is_not_opened_as_if_it_were_private(owner):
    owner.add(opening(2))
    batch = owner.send(opening(2), visibility="private")
    report = owner.text(f"{batch.get_absolute_url()}?open")
    assert "already in the archive, and stays public" in report
