"""What anonymous readers and crawlers are served: kept pages, limits, and pictures."""

from xml.etree import ElementTree

import pytest
from axes.models import AccessAttempt
from django.core.files.uploadedfile import SimpleUploadedFile

from games.models import Upload, User
from tests.games.conftest import work
from tests.samples import opening


def test_a_page_is_drawn_once(soumille, stranger, django_assert_num_queries):
    first = stranger.text(soumille.get_absolute_url())
    with django_assert_num_queries(1):
        assert stranger.text(soumille.get_absolute_url()) == first


def test_a_kept_page_is_never_stale_after_an_edit(owner, stranger):
    game = owner.add(opening())
    pages = [game.get_absolute_url(), "/games/", "/players/"]
    assert all("Damon" in stranger.text(page) for page in pages)
    owner.edit(game, text=opening(white="Philinte"), base_revision=1)
    work()
    assert all("Philinte" in stranger.text(page) for page in pages)
    assert not any("Damon" in stranger.text(page) for page in pages)


@pytest.mark.parametrize("hiding", ["private", "deleted"])
def test_a_hidden_game_vanishes_at_once(soumille, owner, stranger, hiding):
    own = [f"/games/{soumille.pk}/{part}" for part in ("", "scenes/", "embed/", "print/")]
    tags = {page: stranger.get(page)["ETag"] for page in own}
    lists = ["/games/", "/", "/sitemap.xml"]
    assert all(own[0] in stranger.text(page) for page in lists)
    if hiding == "private":
        owner.edit(soumille, visibility="private")
    else:
        owner.api(f"games/{soumille.pk}/", method="delete")
    for page, tag in tags.items():
        assert stranger.get(page, headers={"If-None-Match": tag}).status_code == 404
    assert not any(own[0] in stranger.text(page) for page in lists)


def test_an_unchanged_page_is_not_sent_again(soumille, stranger):
    tag = stranger.get("/games/")["ETag"]
    assert stranger.get("/games/", headers={"If-None-Match": tag}).status_code == 304


def test_readers_share_no_language_and_no_account(soumille, owner, stranger):
    assert ">owner<" in owner.text("/games/")
    assert ">owner<" not in stranger.text("/games/")
    assert "Parties" in stranger.text("/games/", **{"Accept-Language": "fr"})


def test_a_long_search_is_refused(stranger):
    assert "4000 characters" in stranger.text(f"/games/?q={'a' * 60_000}", status=400)


def test_only_a_few_long_exports_run_at_once(owner, stranger, settings):
    owner.send("\n".join(opening(2, white=f"Player {n}") for n in range(21)))
    unread = [stranger.get("/games/export.ttn") for _ in range(settings.LONG_DOWNLOADS)]
    assert stranger.get("/games/export.ttn").status_code == 429
    assert stranger.get("/games/").status_code == 200
    assert all(response.getvalue() for response in unread)
    assert stranger.text("/games/export.ttn").count("[White") == 21


def test_many_files_arrive_whole(owner):
    texts = [opening(1, white=f"Player {n}").encode() for n in range(1100)]
    files = [SimpleUploadedFile(f"{n}.ttn", text) for n, text in enumerate(texts)]
    assert owner.post("/api/v1/imports/", {"files": files}).status_code < 300
    stored = list(Upload.objects.all())
    assert [b"".join(stored[n].content()) for n in (0, 700, -1)] == [texts[n] for n in (0, 700, -1)]


def test_crawlers_get_public_games_and_no_endless_address(soumille, owner, stranger):
    hidden = owner.add(opening(), visibility="private")
    assert "Disallow: /explorer/" in stranger.text("/robots.txt")
    places = [e.text for e in ElementTree.fromstring(stranger.text("/sitemap.xml")).iter()]
    assert f"http://testserver/games/{soumille.pk}/" in places
    assert f"http://testserver/games/{hidden.pk}/" not in places
    page = stranger.text(f"/games/{soumille.pk}/?turn=4")
    assert f'rel="canonical" href="http://testserver/games/{soumille.pk}/"' in page
    assert "board.png?turn=4" in page


def test_pictures_of_the_board(owner, stranger):
    game = owner.add(opening(white="Da\x02mon"))
    drawing = stranger.text(f"/games/{game.pk}/board.svg?turn=4")
    assert ElementTree.fromstring(drawing).tag.endswith("svg")
    assert "var(" not in drawing
    assert stranger.get(f"/games/{game.pk}/board.png").content.startswith(b"\x89PNG")


def test_the_sitemap_gives_the_public_address(soumille, stranger, settings):
    settings.SITE_URL = "https://trictrac.example:8443"
    assert f"{settings.SITE_URL}/games/{soumille.pk}/" in stranger.text("/sitemap.xml")


@pytest.mark.parametrize("address", ["/api/v1/imports/", "/import/"])
def test_too_many_files_are_refused_without_a_traceback(owner, address, caplog):
    files = [SimpleUploadedFile(f"{n}.ttn", b"x") for n in range(2001)]
    refused = owner.post(address, {"files": files})
    assert (refused.status_code, b"2000 files" in refused.content) == (413, True)
    assert [record for record in caplog.records if record.exc_info] == []


def test_trying_to_sign_in_does_not_prolong_a_lockout(stranger):
    User.objects.create_user("marie", password="the right one")
    for _ in range(5):
        stranger.post("/account/login/", {"username": "marie", "password": "wrong"})
    locked_at = AccessAttempt.objects.get().attempt_time
    right = stranger.post("/account/login/", {"username": "marie", "password": "the right one"})
    assert (right.status_code, AccessAttempt.objects.get().attempt_time) == (429, locked_at)
