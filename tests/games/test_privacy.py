"""Each route, asked about a private game by its owner, a colleague and a stranger."""

import re

import pytest
from django.urls import get_resolver

from games.models import Collection, Game
from games.stats.questions import TOPICS
from games.stats.rankings import TABLE_NAMES
from games.urls import one_game
from tests.games.conftest import work
from tests.samples import opening

SECRET = "Secret"
WIDE = "visibility=all&simulated=include&copies=include"
LISTS = [
    *(
        "/",
        "/games/",
        f"/games/?{WIDE}",
        "/games/export.ttn",
        "/games/export.csv",
        "/games/export.json",
    ),
    *("/players/", "/sources/", "/events/", "/collections/", "/explorer/", "/import/", "/account/"),
    *(f"/stats/{topic}/?{WIDE}".replace("//", "/") for topic in TOPICS),
    *(f"/stats/{name}.csv?{WIDE}" for name in TABLE_NAMES),
    *(f"{page}?{WIDE}" for page in ("/standings/", "/standings.csv", "/api/v1/standings/")),
    f"/stats/list/?measure=throws&{WIDE}",
    *(
        f"/api/v1/{name}/?{WIDE}"
        for name in (
            "games",
            "games/export",
            "players",
            "sources",
            "events",
            "collections",
            "imports",
            "drafts",
        )
    ),
    *(
        f"/api/v1/{name}/?{WIDE}&measure=games"
        for name in ("stats/jans", "stats/bredouilles", "stats/list", "explorer")
    ),
]


def add_private(owner):
    tags = {
        "Source": f"{SECRET} book",
        "Event": f"{SECRET} party",
        "Variant": "a-ecrire",
        "Match": "M",
    }
    collection = Collection.objects.create(name=f"{SECRET} collection", owner=owner.user)
    return owner.add(
        opening(17, f"{SECRET} A", f"{SECRET} B", **tags),
        visibility="private",
        collection=collection,
    )


def own_routes(game):
    upload = game.entries.get().upload
    pages = (
        "",
        "?rev=1",
        "embed/",
        "print/",
        "board.svg",
        "analysis/",
        "scenes/",
        "export.ttn",
        "history/",
        *("board.png", "review/", "rollout/?turn=1", "cite.bib", "compare/", "study/"),
        "manage/",
        "read-again/",
        "match/",
        "edit/",
        "repair/",
    )
    entries = {
        "players": game.white_player_id,
        "sources": game.source_id,
        "events": game.event_id,
        "collections": game.collections.get().pk,
    }
    return [
        *(f"/games/{game.pk}/{page}" for page in pages),
        *(
            f"/api/v1/games/{game.pk}/{part}"
            for part in ("", "turns/", "revisions/", "copies/", "export/", "match/")
        ),
        *(f"{prefix}/{kind}/{pk}/" for prefix in ("", "/api/v1") for kind, pk in entries.items()),
        *(f"/import/{upload.batch_id}/", f"/uploads/{upload.pk}/", f"/api/v1/uploads/{upload.pk}/"),
        *(f"/api/v1/imports/{upload.batch_id}/{part}" for part in ("", "games/")),
    ]


def test_every_page_of_a_game_is_in_the_list_that_is_tried(owner):
    game = add_private(owner)
    tried = {get_resolver().resolve(path.partition("?")[0]).url_name for path in own_routes(game)}
    assert {route.name for route in one_game} <= tried


def test_only_the_owner_and_editors_reach_a_private_game(owner, editor, colleague, stranger):
    for path in own_routes(add_private(owner)):
        for insider in (owner, editor):
            insider.text(path)
        colleague.text(path, 404)
        refused = stranger.get(path)
        assert refused.status_code in (401, 404) or refused.url.startswith("/account/login/"), path


def seen(visitor, path):
    body = visitor.get(path, follow=True).getvalue().decode()
    return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", body)


def test_no_list_or_figure_changes_for_others_when_a_private_game_is_added(
    owner, editor, colleague, stranger
):
    public = colleague.add(opening(12, Variant="a-ecrire", Match="M"))
    paths = [*LISTS, *(f"/games/{public.pk}/{page}" for page in ("", "manage/", "match/", "edit/"))]
    paths += [f"/api/v1/games/{public.pk}/{part}" for part in ("", "copies/")]
    paths += [f"/players/{public.white_player_id}/", f"/api/v1/players/{public.white_player_id}/"]
    seen(colleague, f"/games/{public.pk}/edit/")
    before = {(who, path): seen(who, path) for who in (colleague, stranger) for path in paths}
    private = add_private(owner)
    owner.edit(private, copy_of=public.pk)
    editor.api(f"players/{private.white_player_id}/merge/", {"alias_of": public.white_player_id})
    for (who, path), page in before.items():
        assert seen(who, path) == page, path
    assert (
        stranger.ids(f"player={SECRET}")
        == stranger.ids(f"player_id={private.white_player_id}")
        == []
    )
    assert SECRET not in stranger.text(
        f"/stats/?game_id={private.pk}&source_id={private.source_id}"
    )
    assert SECRET in owner.text("/games/")


def test_importing_the_same_text_gives_no_hint_of_a_private_game(owner, colleague):
    owner.add(opening(), visibility="private")
    report = colleague.text(colleague.send(opening()).get_absolute_url())
    assert ("Added" in report, "copy" in report, Game.objects.count()) == (True, False, 2)


def test_making_a_game_private_takes_it_out_of_the_figures(owner, stranger, soumille):
    owner.edit(soumille, visibility="private")
    assert stranger.api("stats/jans/") == {"games": 0, "throws": 0, "jans": []}
    assert stranger.api("explorer/")["choices"] == []
    assert owner.api("stats/jans/?visibility=private")["throws"] == 85


@pytest.mark.parametrize(("visibility", "refusal"), [("public", 403), ("private", 404)])
def test_only_the_owner_and_editors_change_a_game(owner, colleague, stranger, visibility, refusal):
    game = owner.add(opening(3) + "4. White 6-4: ?", visibility=visibility)
    changes = [
        ("", "patch"),
        ("", "delete"),
        *((f"{name}/", "post") for name in ("restore", "revert", "repair", "repair/accept")),
    ]
    for part, method in changes:
        colleague.api(f"games/{game.pk}/{part}", {"visibility": "public"}, method, refusal)
        stranger.api(f"games/{game.pk}/{part}", {"visibility": "public"}, method, 401)
    assert colleague.post(f"/games/{game.pk}/manage/", {"action": "delete"}).status_code == 404
    colleague.api("imports/", {"text": opening(), "replaces": game.pk}, status=400)
    colleague.api("drafts/", {"game": game.pk}, status=404)
    work()
    assert (Game.objects.get().revision, Game.objects.get().deleted) == (1, None)


def test_a_working_copy_is_hidden_even_from_editors(owner, editor):
    draft = owner.api("drafts/", {"text": SECRET})["id"]
    editor.text(f"/editor/{draft}/", 404)
    editor.api(f"drafts/{draft}/", status=404)


def test_an_old_report_forgets_a_game_that_was_made_private(owner, colleague):
    game, repeat = owner.add(opening()), colleague.send(opening())
    owner.edit(game, visibility="private")
    assert colleague.api(f"imports/{repeat.pk}/")["progress"]["verdicts"] == {}
    assert "Damon" not in colleague.text(repeat.get_absolute_url())
