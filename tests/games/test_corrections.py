"""A later library reaches an existing archive, and undoes nothing that a user did."""

import pytest

from games.catalogue.books import books
from games.intake import library
from games.models import Collection, Game, Import, Member, Revision, Source
from games.operations import backup, verification
from tests.games.conftest import Visitor, work
from tests.games.small_library import HIT, MISS, exercise, loaded_small_library  # noqa: F401
from tests.samples import DATA

NEW = exercise("new", "White 3-1: end")


def shelf_of(key):
    members = Member.objects.filter(collection__library_key=key).order_by(*Member.ORDER)
    return list(members.values_list("game__library_key", "chapter"))


def assert_verifies():
    ids = list(Game.objects.values_list("pk", flat=True))
    assert (verification.check_games(ids), verification.check_sums()) == ([], [])


def test_a_change_to_the_books_alone_calls_for_a_load(small_library):
    assert library.is_loaded()
    small_library.correct("books.toml", "An old book.", "A very old book.")
    assert not library.is_loaded()


def test_a_corrected_record_is_a_new_revision_and_the_cited_one_stays(small_library, stranger):
    small_library.correct("first.ttn", "Title of hit", "A better title")
    small_library.load()
    game = small_library.game("hit")
    assert (game.revision, small_library.game("miss").revision) == (2, 1)
    assert "A better title" in stranger.text(game.get_absolute_url())
    assert "Title of hit" in stranger.text(f"{game.get_absolute_url()}cite.bib?rev=1")


def test_an_edited_or_deleted_record_is_not_corrected(small_library, editor):
    editor.edit(small_library.game("hit"), text=HIT.replace("Title of", "My"), base_revision=1)
    editor.api(f"games/{small_library.game('miss').pk}/", method="delete")
    small_library.correct("first.ttn", "Title of", "Better")
    small_library.load()
    miss = small_library.game("miss")
    assert (small_library.game("hit").title, miss.revision, bool(miss.deleted)) == (
        "My hit",
        1,
        True,
    )


def test_a_source_is_corrected_in_place_but_for_the_fields_that_were_edited(small_library, editor):
    pk = small_library.game("hit").source_id
    editor.api(f"sources/{pk}/", {"title": "My title"}, "patch")
    small_library.correct(
        "books.toml", 'author = "A. Printer", title = "Le Premier"', 'title = "X"'
    )
    small_library.load()
    source = Source.objects.get(pk=pk)
    assert (source.author, source.title) == ("", "My title")


def test_a_renamed_source_keeps_its_number_and_all_its_games(small_library, owner, stranger):
    pk = small_library.game("hit").source_id
    theirs = owner.add('[Source "First (1700)"]\n1. White 6-5: 1-7 1-6\n')
    for name in ("books.toml", "first.ttn"):
        small_library.correct(name, "First (1700)", "Le Premier (1700)")
    small_library.load()
    assert stranger.api(f"sources/{pk}/")["name"] == "Le Premier (1700)"
    assert stranger.ids(f"source_id={pk}&kind=game") == [theirs.pk]
    assert small_library.game("hit").source_id == pk
    assert_verifies()


def test_a_shelf_is_corrected_in_place_but_for_what_was_edited(small_library):
    Collection.objects.filter(library_key="first").update(name="My shelf")
    small_library.correct("books.toml", "First, 1700", "Anonyme, 1700")
    small_library.correct("books.toml", "An old book.", "A very old book.")
    small_library.load()
    shelf = Collection.objects.get(library_key="first")
    assert (shelf.name, shelf.notes) == ("My shelf", "A very old book.")


def test_a_shelf_takes_the_new_order_and_chapters(small_library):
    Member.objects.filter(game__library_key="hit").update(chapter="Mine")
    small_library.write("first.ttn", (MISS + NEW + HIT).replace("Hitting", "Counting"))
    small_library.load()
    assert shelf_of("first") == [("miss", "Counting"), ("new", "Counting"), ("hit", "Mine")]


def test_an_editors_order_stays_and_new_records_come_last(small_library):
    Member.objects.filter(game__library_key="hit").update(place=9)
    small_library.write("first.ttn", NEW + HIT + MISS)
    small_library.load()
    assert [key for key, _chapter in shelf_of("first")] == ["miss", "hit", "new"]


def test_a_record_taken_off_its_shelf_is_not_put_back(small_library):
    Member.objects.filter(game__library_key="hit").delete()
    small_library.load()
    assert shelf_of("first") == [("miss", "Hitting")]


def test_a_record_given_to_another_book_changes_shelves(small_library):
    pk = small_library.game("miss").pk
    small_library.write("first.ttn", HIT)
    small_library.correct("second.ttn", '[Title "Title of same', MISS + '[Title "Title of same')
    small_library.load()
    assert [key for key, _chapter in shelf_of("first") + shelf_of("second")] == [
        *("hit", "miss", "same-hit")
    ]
    assert small_library.game("miss").pk == pk


@pytest.mark.parametrize("release", ["version-1", "version-2"])
@pytest.mark.slow
def test_a_released_archive_is_corrected_and_every_address_leads_on(release, monkeypatch):
    backup.restore(DATA / "released" / release / "backup.zip")
    work()
    stranger = Visitor()
    texts = dict(Revision.objects.values_list("pk", "text"))
    deleted = list(Game.objects.exclude(deleted=None).values_list("pk", "revision"))
    pages = [f"/{kind}/{pk}/" for kind in ("sources", "events", "games") for pk in (1, 2)]
    pages += [source.get_absolute_url() for source in Source.objects.all()]
    loaded = ("soumille-1738", "charpentier-1698", "lepeintre-1818")
    monkeypatch.setattr(library, "books", lambda: {key: books()[key] for key in loaded})
    library.load(Import(origin=Import.Origin.HISTORICAL))
    work()

    assert [stranger.get(page, follow=True).status_code for page in pages] == [200] * len(pages)
    assert "Bernard-Laurent Soumille" in stranger.text("/sources/2/")
    assert stranger.get("/events/2/").url == "/games/2/"
    assert texts.items() <= dict(Revision.objects.values_list("pk", "text")).items()
    assert list(Game.objects.exclude(deleted=None).values_list("pk", "revision")) == deleted
    assert not Source.objects.filter(author="Charpentier").exists()
    assert Collection.objects.get(library_key="charpentier-1698").name == "Le Jeu du Trictrac, 1698"
    assert library.is_loaded()
    assert_verifies()
