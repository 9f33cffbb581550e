import pytest

from games.models import Collection, Player
from tests.samples import opening

SPELLINGS = ("Lefèvre", "Le Fevre", "M. Lefevre")


def test_spellings_are_merged_and_parted_and_the_printed_one_stays(owner, editor, stranger):
    games = [owner.add(opening(2, name, "Noir")) for name in SPELLINGS]
    main = games[0].white_player
    assert all(name in editor.text(main.get_absolute_url()) for name in SPELLINGS)
    for name in SPELLINGS[1:]:
        assert (
            owner.post(main.get_absolute_url(), {"action": "merge", "name": name}).status_code
            == 403
        )
        editor.post(main.get_absolute_url(), {"action": "merge", "name": name})
    assert [player["name"] for player in stranger.api("players/?q=le fevre")["results"]] == [
        "Lefèvre"
    ]
    found = stranger.api(f"games/?player_id={main.pk}&sort=added")["results"]
    assert tuple(game["white"] for game in found) == SPELLINGS
    editor.api(f"players/{games[1].white_player_id}/part/", {})
    assert stranger.ids(f"player_id={main.pk}") == [games[0].pk, games[2].pk]


@pytest.mark.parametrize(
    "names", [("Blanc", "NOIR"), ("Les Blancs", "Anonyme"), ("Inconnu", "N.N.")]
)
def test_placeholders_are_not_people(owner, names):
    owner.add(opening(2, *names))
    assert not Player.objects.exists()


def test_the_replay_links_to_the_page_of_the_facsimile(owner, colleague, stranger):
    game = owner.add(opening(2, Source="Guiton", Page="12 bis"))
    path = f"sources/{game.source_id}/"
    colleague.api(path, {"title": "Mine"}, "patch", status=403)
    assert list(owner.api(path, {"facsimile": "javascript:alert(1)"}, "patch", status=400)) == [
        "facsimile"
    ]
    described = {
        "author": "Guiton",
        "title": "Traité complet",
        "year": 1816,
        "facsimile": "https://books.example/f{page}",
    }
    owner.post(f"/{path}", described)
    assert 'href="https://books.example/f12%20bis"' in stranger.text(game.get_absolute_url())
    assert "Guiton, Traité complet, 1816" in stranger.text("/sources/?q=traite")


def test_a_collection_is_its_owners_to_fill(owner, colleague, stranger):
    game, collection = owner.add(opening()), owner.api("collections/", {"name": "Lessons"})["id"]
    assert stranger.api("collections/")["count"] == 0
    assert list(colleague.edit(colleague.add(opening(2)), 400, collections=[collection])) == [
        "collections"
    ]
    owner.post(
        f"/games/{game.pk}/manage/",
        {"action": "save", "visibility": "public", "collections": [collection]},
    )
    assert "Damon – Cloris" in stranger.text(f"/collections/{collection}/")
    colleague.api(f"collections/{collection}/", method="delete", status=403)


def marque(number, white, black, score):
    """White hits on the first throw, completes a trou and leaves."""
    tags = {
        "Variant": "a-ecrire",
        "Match": "Lent",
        "Round": number,
        "Position": "1:13 12:2 / 1:12 7:1 12:2",
        "Score": score,
    }
    return opening(0, white, black, **tags) + "1. White 6-5: leaves\n"


def test_the_match_page_settles_the_marques_whichever_colour_each_player_had(owner, stranger):
    rounds = [
        (3, "Cloris", "Damon", "8/10 8/0"),
        (1, "Damon", "Cloris", "5/10 6/0"),
        (2, "Damon", "Cloris", "6/10 0/0"),
    ]
    game = owner.add("".join(marque(*each) for each in rounds))
    sheet = stranger.api(f"games/{game.pk}/match/")
    assert sheet["players"] == ["Damon", "Cloris"]
    assert [(m["trous"], m["value"]) for m in sheet["marques"]] == [
        ([6, 6], 0),
        ([7, 0], 22),
        ([8, 9], 3),
    ]
    assert "Cloris would owe Damon 19 jetons." in stranger.text(f"/games/{game.pk}/match/")


def test_editors_use_the_admin_for_the_catalogue_but_not_for_accounts(owner, editor, soumille):
    for model in ("player", "source", "event", "collection"):
        editor.text(f"/admin/games/{model}/?q=a")
    assert "Damon" in editor.text(f"/admin/games/player/{soumille.white_player_id}/change/")
    editor.text("/admin/games/user/", 403)
    assert owner.get("/admin/games/player/").status_code == 302


def test_a_marque_linked_to_anothers_copy_stays_on_its_sheet(owner, colleague):
    text = marque(1, "Damon", "Cloris", "6/10 0/0")
    mine, theirs = owner.add(text), colleague.add(text + "{Another edition.}")
    owner.edit(mine, copy_of=theirs.pk)
    assert owner.api(f"games/{mine.pk}/match/")["losses"] == [0, 18]


def test_a_source_of_private_games_takes_no_description_that_others_could_read(owner):
    game = owner.add(opening(2, Source="Family papers"), visibility="private")
    owner.api(f"sources/{game.source_id}/", {"notes": "Secret"}, "patch", status=403)


WHOLE = [(1, "Damon", "Cloris", "6/10 0/0"), (2, "Cloris", "Damon", "8/10 8/0")]
LAST = marque(3, "Damon", "Cloris", "7/10 1/0")


@pytest.mark.parametrize(
    ("text", "options", "doubt"),
    [
        (LAST.replace("Damon", "Damonn"), {}, "names other players"),
        (LAST.replace('"3"', '"5"'), {}, "missing: 3–4"),
        (LAST.replace('"3"', '"IV"'), {}, "missing: 3."),
        (LAST.replace('"3"', '"3/4"'), {}, "missing: 4."),
        (marque(3, "D.", "C.", "7/10 1/0"), {}, "names other players"),
        (LAST.replace("Damon", "Damonn"), {"by": "colleague"}, "names other players"),
        (LAST.replace("Damon", "Damonn"), {"visibility": "private"}, "not the whole match"),
        (LAST.replace('"3"', '"2"'), {}, "Marqué 2 is here twice"),
        (LAST.replace('[Round "3"]', '[Round "1"]\n[Date "1750"]'), {}, "several dates"),
        (LAST.replace("leaves", "1-9"), {}, "unfinished or invalid"),
        (LAST, {"visibility": "private"}, "not the whole match"),
        (LAST, {"by": "colleague"}, "another account"),
    ],
    ids=range(12),
)
def test_a_match_that_is_not_whole_gives_no_debt(owner, colleague, stranger, text, options, doubt):
    game = owner.add("".join(marque(*each) for each in WHOLE))
    assert stranger.api(f"games/{game.pk}/match/")["whole"]
    sender = colleague if options.get("by") else owner
    sender.send(text, visibility=options.get("visibility", "public"))
    page = stranger.text(f"/games/{game.pk}/match/")
    assert (doubt in page, " owes " in page) == (True, False)
    assert not stranger.api(f"games/{game.pk}/match/")["whole"]


def test_other_players_may_use_the_name_for_a_longer_match(owner):
    game = owner.add("".join(marque(*each) for each in WHOLE))
    owner.send("".join(marque(n, "Iris", "Lysis", f"{6 + n}/10 0/0") for n in (1, 2, 3)))
    assert owner.api(f"games/{game.pk}/match/")["whole"]


def test_a_merge_does_not_show_the_facsimile_of_a_private_source(owner, editor, stranger):
    secret = owner.add(opening(2, Source="Papers"), visibility="private")
    game = owner.add(opening(3, Source="Book"))
    editor.api(f"sources/{secret.source_id}/", {"facsimile": "https://example.org/x"}, "patch")
    editor.post(secret.source.get_absolute_url(), {"action": "merge", "name": "Book"})
    assert "example.org" not in stranger.text(game.get_absolute_url())
    owner.edit(secret, visibility="public")
    assert "example.org" in stranger.text(game.get_absolute_url())


def test_an_editor_reaches_the_notes_on_a_player_whom_no_game_names(editor, stranger):
    url = Player.objects.create(name="Les Blancs", notes="From the café").get_absolute_url()
    assert "From the café" in editor.text(url)
    stranger.text(url, 404)


def test_a_match_follows_merged_spellings_and_letter_case(owner, editor):
    game = owner.add("".join(marque(*each) for each in WHOLE))
    owner.send(LAST.replace("Lent", "LENT").replace("Cloris", "CLORIS"))
    other = owner.add(marque(4, "M. Damon", "Cloris", "6/10 0/0"))
    editor.api(f"players/{other.white_player_id}/merge/", {"alias_of": game.white_player_id})
    sheet = owner.api(f"games/{game.pk}/match/")
    assert (sheet["doubts"], len(sheet["marques"])) == ([], 4)


def test_merged_players_stay_one_when_the_main_spelling_loses_its_game(owner, editor, stranger):
    first, *others = [owner.add(opening(2, name, "Les Noirs")) for name in SPELLINGS]
    url = first.white_player.get_absolute_url()
    for name in SPELLINGS[1:]:
        editor.post(url, {"action": "merge", "name": name.upper()})
    owner.api(f"games/{first.pk}/", method="delete")
    assert [p["name"] for p in stranger.api("players/?q=m. lefevre")["results"]] == ["Le Fevre"]
    assert stranger.ids(f"player_id={first.white_player_id}") == [game.pk for game in others]
    assert "Lefèvre" not in stranger.text(url)


@pytest.mark.parametrize(("kind", "tag"), [("source", "Source"), ("event", "Event")])
def test_sources_and_events_are_merged_too_and_a_slip_is_answered_on_the_page(
    owner, editor, kind, tag
):
    games = [owner.add(opening(2, **{tag: name})) for name in ("Soumille 1738", "Soumille, 1738")]
    entry = getattr(games[0], kind)
    slip = editor.post(entry.get_absolute_url(), {"action": "merge", "name": "Soumile"})
    assert (slip.status_code, 'value="Soumile"' in slip.text, "is spelt" in slip.text) == (
        400,
        True,
        True,
    )
    editor.post(entry.get_absolute_url(), {"action": "merge", "name": "Soumille, 1738"})
    assert owner.api(f"{kind}s/")["count"] == 1
    assert owner.ids(f"{kind}_id={entry.pk}") == [game.pk for game in games]
    assert owner.api(f"stats/jans/?{kind}_id={entry.pk}")["games"] == 2


def test_a_contributor_takes_anothers_game_out_of_his_collection_and_deletes_it(owner, colleague):
    game, collection = (
        colleague.add(opening()),
        Collection.objects.create(name="A", owner=owner.user),
    )
    owner.send(opening(), collection=collection)
    url = collection.get_absolute_url()
    assert "Remove from the collection" in owner.text(url)
    assert colleague.post(url, {"action": "delete"}).status_code == 403
    owner.post(url, {"action": "remove", "game": game.pk})
    assert not collection.games.exists()
    owner.post(url, {"action": "delete"})
    assert not Collection.objects.exists()


def test_the_facsimile_keeps_its_page_on_the_sources_page_and_in_an_old_revision(owner):
    game = owner.add(opening(2, Source="Guiton", Page="12"))
    owner.api(f"sources/{game.source_id}/", {"facsimile": "https://books.example/f{page}"}, "patch")
    assert "https://books.example/f12" in owner.text(f"/sources/{game.source_id}/")
    owner.edit(game, text=opening(2, Source="Guiton", Page="13"), base_revision=1)
    assert "https://books.example/f12" in owner.text(f"/games/{game.pk}/?rev=1")


def test_a_contributor_adds_anothers_public_game_by_number_or_address(owner, colleague):
    shelf = owner.api("collections/", {"name": "Mine"})["id"]
    one, two = (colleague.add(opening(turns)).pk for turns in (1, 2))
    for typed in (one, f"https://archive.example/games/{two}/?turn=2", one):
        owner.post(f"/collections/{shelf}/", {"action": "add", "game": typed})
    assert [row["game"] for row in owner.api(f"collections/{shelf}/contents/")] == [one, two]


def test_anothers_private_game_cannot_be_added_to_a_collection(owner, colleague):
    shelf = owner.api("collections/", {"name": "Mine"})["id"]
    game = colleague.add(opening(), visibility="private")
    refused = owner.post(f"/collections/{shelf}/", {"action": "add", "game": game.pk})
    assert (refused.status_code, "No game has this number" in refused.text) == (400, True)


def test_a_game_with_no_chapter_is_not_under_the_previous_one(owner, stranger):
    shelf = owner.api("collections/", {"name": "Mine"})["id"]
    first, second = (owner.add(opening(n), collection_id=shelf).pk for n in (1, 2))
    owner.api(f"collections/{shelf}/contents/", [{"game": first, "chapter": "Openings"}])
    before, after = stranger.text(f"/collections/{shelf}/").split("Without a chapter")
    assert (f"/games/{first}/" in before, f"/games/{second}/" in after) == (True, True)
