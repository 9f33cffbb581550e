from django.core.files.uploadedfile import SimpleUploadedFile

from games.derived import refresh
from games.models import Game
from tests.games.conftest import work
from tests.samples import opening


def test_an_edit_is_a_revision_with_an_author_a_diff_and_a_way_back(owner, editor, stranger):
    game = owner.add(opening(2))
    assert (
        editor.edit(game, text=opening(3), base_revision=1, note="One more")["status"] == "waiting"
    )
    work()
    _, second = stranger.api(f"games/{game.pk}/revisions/")["results"]
    assert (second["author"], second["note"]) == ("editor", "One more")
    assert "<ins>+3. Black 2-1: 1-3 1-2</ins>" in stranger.text(f"/games/{game.pk}/history/")
    assert "This is revision 1" in stranger.text(f"/games/{game.pk}/?rev=1")
    assert stranger.text(f"/games/{game.pk}/export.ttn?rev=1") == opening(2)
    owner.post(f"/games/{game.pk}/manage/", {"action": "revert", "number": 1, "base": 2})
    work()
    now = stranger.api(f"games/{game.pk}/")
    assert (now["revision"], now["turns"], now["text"]) == (3, 2, opening(2))
    assert now["citation"].endswith(f"revision 3. http://testserver/games/{game.pk}/?rev=3")


def test_of_two_edits_at_once_the_second_gets_a_conflict_and_keeps_its_text(owner, editor):
    game = owner.add(opening(2))
    draft = owner.api("drafts/", {"game": game.pk})["id"]
    owner.api(f"drafts/{draft}/", {"text": opening(4), "version": 0}, "put")
    editor.edit(game, text=opening(3), base_revision=1)
    assert list(owner.api(f"drafts/{draft}/publish/", {}, status=409)) == ["base_revision"]
    assert owner.api(f"drafts/{draft}/")["text"] == opening(4)
    owner.api(f"drafts/{draft}/publish/", {"base_revision": 2})
    assert owner.api(f"games/{game.pk}/")["text"] == opening(4)


def test_a_verdict_that_comes_after_an_edit_is_thrown_away(owner):
    game = owner.add(opening(2))
    game.stamp = ""
    late = refresh.compute(game.current_revision())
    owner.edit(game, text=opening(5), base_revision=1)
    work()
    refresh.store([late])
    assert owner.api("stats/jans/")["throws"] == game.turns.count() == 5


def test_a_corrected_file_becomes_a_revision(owner):
    game = owner.add(opening(2))
    for base, turns in ((1, 3), (1, 4)):
        file = SimpleUploadedFile("mended.ttn", opening(turns).encode())
        report = owner.post(
            f"/games/{game.pk}/manage/", {"action": "replace", "base": base, "file": file}
        ).url
        owner.post(report, {"action": "store"})
        work()
    assert (Game.objects.get().revision, Game.objects.get().length) == (2, 3)
    assert "Revision 2 was saved while you were editing" in owner.text(report)


def test_a_text_that_is_not_one_game_is_refused(owner):
    game = owner.add(opening(2))
    assert "line 6" in owner.edit(game, 400, text=opening(2) * 2, base_revision=1)["text"][0]
    assert list(owner.edit(game, 400, text=opening(3))) == ["base_revision"]


def test_deleting_can_be_undone_and_an_import_offers_that(owner, stranger):
    game = owner.add(opening())
    owner.post(f"/games/{game.pk}/manage/", {"action": "delete"})
    stranger.text(game.get_absolute_url(), 404)
    assert stranger.ids() == []
    assert "Bring it back" in owner.text(game.get_absolute_url())
    assert "Bring it back" in owner.text(owner.send(opening()).get_absolute_url())
    owner.api(f"games/{game.pk}/restore/", {})
    assert stranger.ids() == [game.pk]


def test_the_same_play_cut_short_is_offered_as_a_copy_and_then_counted_once(owner, soumille):
    batch = owner.send(opening(12, "Ariste", "Éraste"))
    copy = Game.objects.latest("pk")
    assert "Probably a copy" in owner.text(batch.get_absolute_url())
    assert [game["id"] for game in owner.api(f"games/{copy.pk}/copies/")["probable"]] == [
        soumille.pk
    ]
    owner.post(f"/games/{copy.pk}/manage/", {"action": "link", "original": soumille.pk})
    assert (len(owner.ids()), owner.api("stats/jans/")["games"]) == (2, 1)
    assert list(owner.edit(soumille, 400, copy_of=copy.pk)) == ["copy_of"]
    owner.api(f"games/{soumille.pk}/", method="delete")
    assert owner.api("stats/jans/")["throws"] == 12


def test_a_short_fragment_is_offered_as_a_copy_but_another_game_is_not(owner, soumille):
    short, other = (
        owner.add(opening(5, "A", "B")),
        owner.add(opening(3, "C", "D") + "4. White 6-6: 1-7 1-7"),
    )
    assert [game["id"] for game in owner.api(f"games/{short.pk}/copies/")["probable"]] == [
        soumille.pk
    ]
    assert [game["id"] for game in owner.api(f"games/{soumille.pk}/copies/")["probable"]] == [
        short.pk
    ]
    assert owner.api(f"games/{other.pk}/copies/")["probable"] == []


def test_one_copy_counts_while_the_original_is_out_of_sight(owner, soumille):
    first, second = (owner.add(opening(turns, f"Copy of {turns}")) for turns in (12, 13))
    for copy in (first, second):
        owner.edit(copy, copy_of=soumille.pk)
    owner.api(f"games/{soumille.pk}/", method="delete")
    assert owner.api("stats/jans/")["throws"] == 12
    assert owner.api(f"games/{second.pk}/")["copy_of"] == first.pk
    owner.edit(first, copy_of=None)
    assert owner.api("stats/jans/")["throws"] == 25


def test_an_imports_problem_is_told_in_the_readers_language(owner):
    report = owner.send(opening(3) + opening(4), replaces=owner.add(opening(2))).get_absolute_url()
    assert "must hold one game, but this one holds 2" in owner.text(report)
    assert "en contient 2" in owner.text(report, accept_language="fr")


def test_linking_two_games_that_differ_widely_is_asked_again(owner, soumille):
    other = owner.add("1. White 6-6: 1-7 1-7\n2. Black 5-5: 1-6 1-6")
    path, sent = f"/games/{other.pk}/manage/", {"action": "link", "original": soumille.pk}
    assert "These two games differ widely" in owner.post(path, sent).text
    assert Game.objects.get(pk=other.pk).copy_of is None
    owner.post(path, sent | {"anyway": ""})
    assert Game.objects.get(pk=other.pk).copy_of == soumille


def test_a_contributor_adds_anothers_public_game_to_his_own_collection_only(owner, colleague):
    game = owner.add(opening(3))
    own, others = (who.api("collections/", {"name": "Mine"})["id"] for who in (colleague, owner))
    path = f"/games/{game.pk}/manage/"
    assert "Only the person who added this game" in colleague.text(path)
    sent = {"action": "collect", "visibility": "private"}
    assert colleague.post(path, sent | {"collections": others}).status_code == 400
    colleague.post(path, sent | {"collections": own})
    game.refresh_from_db()
    assert ([each.pk for each in game.collections.all()], game.visibility) == ([own], "public")
