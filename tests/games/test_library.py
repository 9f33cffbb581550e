"""The library, and what the site makes of the books' records."""

import pytest

from games.intake import library
from games.models import Collection, Game, Import
from tests.engine.test_apparatus import EXERCISE
from tests.games.conftest import work
from tests.samples import LEPEINTRE, SOUMILLE, canonical, opening


@pytest.fixture
def load(monkeypatch):
    books = library.books()

    def some(*keys):
        monkeypatch.setattr(library, "books", lambda: {key: books[key] for key in keys})
        library.load(Import(origin=Import.Origin.HISTORICAL))
        work()

    return some


def test_earlier_games_are_adopted_and_no_edit_or_deletion_is_undone(load, editor, stranger):
    soumille, lesson = editor.add(SOUMILLE), editor.add(LEPEINTRE)
    editor.edit(lesson, text=LEPEINTRE.replace("Kermadeuc", "K."), base_revision=1)
    load("soumille-1738", "lepeintre-1818")
    second = Game.objects.get(library_key="lepeintre-1818-lesson-2")
    editor.api(f"games/{second.pk}/", method="delete")
    Collection.objects.get(library_key="soumille-1738").delete()
    before = list(Game.objects.values_list("pk", "revision", "deleted"))
    load("soumille-1738", "lepeintre-1818")
    assert list(Game.objects.values_list("pk", "revision", "deleted")) == before
    assert (Collection.objects.count(), library.is_loaded()) == (1, True)
    assert stranger.api(f"games/{soumille.pk}/")["title"] == "Soumille’s game"
    assert stranger.api(f"games/{lesson.pk}/")["white"] == "K."


def test_soumille_leads_and_exercises_stay_out_of_the_figures(load, owner, stranger):
    load("soumille-1738", "charpentier-1698")
    played = Game.objects.filter(kind__in=("game", "lesson"))
    assert stranger.api("stats/jans/")["throws"] == sum(game.length for game in played)
    owner.send("\n".join(opening(white=f"Player {n}") for n in range(9)))
    home = stranger.text("/")
    assert all(words in home for words in ("Soumille’s game", "Le Jeu du Trictrac, 1698"))
    assert stranger.ids("kind=exercise")
    first = Game.objects.get(library_key="soumille-1738").get_absolute_url()
    assert "The book records 5 faults" in stranger.text(first)
    assert "La partie de Soumille" in stranger.text(first, **{"Accept-Language": "fr"})


def test_an_exercise_hides_its_answer_until_asked(owner, stranger):
    address = owner.add(EXERCISE).get_absolute_url()
    for part in ("", "embed/", "scenes/", "print/"):
        assert "Makes a point" not in stranger.text(address + part)
        assert "Makes a point" in stranger.text(f"{address}{part}?answer=1&show=1")


def test_each_variation_has_an_address(owner, stranger):
    address = owner.add(EXERCISE).get_absolute_url()
    assert 'data-branch="13-1_14-1"' in stranger.text(address + "?turn=13")
    assert "Turn 14: White throws 6-5" in stranger.text(address + "?branch=13-1_14-1&turn=14")
    assert "no such turn" in stranger.text(address + "?branch=13-9")
    assert "(14. White 6-5: T-6 T-5)" in stranger.text(address + "print/?answer=1")


def test_variations_go_through_every_export(owner, stranger):
    game = owner.add(EXERCISE)
    for form in ("ttn", "csv"):
        assert canonical(stranger.text(f"/games/{game.pk}/export.{form}")) == canonical(EXERCISE)
    assert stranger.text(f"/games/{game.pk}/export.ttn?numbering=source") == EXERCISE
    assert len(stranger.api(f"games/{game.pk}/turns/")[0]["variations"]) == 2


def test_the_editor_adds_promotes_and_deletes_a_variation(stranger):
    def edit(text, **change):
        return stranger.api("editor/", {"text": text, "line": 5, **change})["text"].rstrip()

    added = edit(opening(3), branch=0, dice="3-2", play="1-4 1-3")
    added = edit(added, branch=0, dice="6-6", play="1-7 1-7", with_marks=False)
    assert "1-6\n(2. White 3-2: 1-4 1-3\n 3. Black 6-6: 1-7 1-7)\n3. Black 2-1" in added
    promoted = edit(added, promote=0)
    assert promoted.endswith(
        "1-3\n(2. White 3-2: 1-6\n 3. Black 2-1: 1-3 1-2)\n3. Black 6-6: 1-7 1-7"
    )
    assert edit(promoted, promote=0) == added
    assert edit(added, delete=0) == opening(3).rstrip()


def test_comments_have_voices_languages_italics_and_pages(editor, stranger):
    comments = (
        "{[%author][%fr]Le [%i coin] <b>[%page 12] [%en]The [%i coin] <b>[%page 12]} {*as* _typed_}"
    )
    game = editor.add(opening(1, Source="Book").rstrip() + " " + comments)
    editor.api(f"sources/{game.source_id}/", {"facsimile": "https://books.example/{page}"}, "patch")
    page = stranger.text(f"/games/{game.pk}/?turn=1")
    assert (
        '<cite>The author</cite> The <em>coin</em> &lt;b&gt;<a class="page" href="https://books.example/12"'
        in page
    )
    assert ("*as* _typed_" in page, "Le <em>" in page) == (True, False)


def test_a_collection_has_an_order_and_chapters(owner, stranger):
    shelf = owner.api("collections/", {"name": "Treatise"})["id"]
    games = [owner.add(opening(n), collection_id=shelf).pk for n in (1, 2, 3)]
    order = owner.api(f"collections/{shelf}/contents/", [{"game": games[2], "chapter": "Openings"}])
    assert [row["game"] for row in order] == [games[2], games[0], games[1]]
    assert ">Openings</h3>" in stranger.text(f"/collections/{shelf}/")
    page = stranger.text(f"/games/{games[0]}/")
    assert f'rel="prev" href="/games/{games[2]}/' in page
    assert f'rel="next" href="/games/{games[1]}/' in page
    moved = {"action": "arrange", "member": games[1], f"place-{games[1]}": 1}
    owner.post(f"/collections/{shelf}/", moved)
    assert stranger.api(f"collections/{shelf}/contents/")[0]["game"] == games[1]


def test_two_copies_are_compared_turn_by_turn(owner, stranger):
    original = owner.add(opening())
    copy = owner.add(opening(16, "Other").replace("6-8; marks 4", "6-8; marks 2"))
    owner.edit(copy, copy_of=original.pk)
    assert "They differ at 2 turns." in stranger.text(f"/games/{original.pk}/compare/")
