"""A revision keeps the reading that it was given, until its owner has it read again."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from engine.files import workbooks
from engine.importing import turns
from engine.importing.text import game as text_reader
from games.migrations._readings import read_old_revisions
from games.models import Game, Revision
from tests.engine.test_workbooks import HIDDEN_COLUMN
from tests.games.conftest import work
from tests.samples import opening

TYPED = "Une partie\n\nNoir 65 : 1 à 7, 1 à 6\nBlanc 32 : 1 à 6\n"
SHEET = "Joueur;Dés;Jeu\nNoir;65;1-7 1-6\nBlanc;32;1-6\n"


@pytest.fixture
def misread(owner, monkeypatch):
    """Adds a game as an importer would that could not read the second turn's play."""

    def add(content):
        read = turns._read_any_play
        with monkeypatch.context() as patch:
            patch.setattr(
                turns,
                "_read_any_play",
                lambda play, *rest: read("x" * (len(play) < 6) + play, *rest),
            )
            return owner.add(content)

    return add


def test_the_api_gives_a_text_as_typed_and_a_sheet_in_canonical_form(owner):
    texts = [owner.api(f"games/{owner.add(each).pk}/")["text"] for each in (TYPED, SHEET)]
    assert texts == [TYPED, "1. Black 6-5: 1-7 1-6\n2. White 3-2: 1-6\n"]


def test_a_stored_game_is_replayed_without_any_guessing(owner, monkeypatch):
    game = owner.add(TYPED)
    monkeypatch.delattr(text_reader, "read_passage")
    assert [turn["play"] for turn in owner.api(f"games/{game.pk}/turns/")] == ["1-7 1-6", "1-6"]


def test_a_finding_names_the_users_own_line(owner):
    game = owner.add(TYPED.replace("32 : 1 à 6", "32 : 2 à 7"))
    (finding,) = owner.api(f"games/{game.pk}/")["findings"]
    assert (finding["line"], finding["text"]) == (4, "Blanc 32 : 2 à 7")


@pytest.mark.parametrize("content", [TYPED, SHEET], ids=["text", "sheet"])
def test_reading_again_shows_the_difference_and_makes_a_revision(owner, misread, content):
    game = misread(content)
    page = owner.text(f"/games/{game.pk}/read-again/")
    assert (game.status, "As it is read today" in page) == ("invalid", True)
    owner.post(f"/games/{game.pk}/read-again/", {"base": 1})
    work()
    assert Game.objects.values_list("revision", "status").get() == (2, "valid")


def test_reverting_copies_the_old_reading(owner, misread):
    game = misread(TYPED)
    owner.post(f"/games/{game.pk}/read-again/", {"base": 1})
    owner.api(f"games/{game.pk}/revert/", {"revision": 1, "base_revision": 2})
    work()
    assert Game.objects.values_list("revision", "status").get() == (3, "invalid")


def test_a_game_that_reads_the_same_gets_no_new_revision(owner):
    game = owner.add(TYPED)
    assert "nothing to save" in owner.text(f"/games/{game.pk}/read-again/")
    owner.post(f"/games/{game.pk}/read-again/", {"base": 1})
    assert Revision.objects.count() == 1


def test_only_those_who_may_edit_a_game_can_have_it_read_again(owner, colleague):
    game = owner.add(TYPED)
    assert colleague.post(f"/games/{game.pk}/read-again/", {"base": 1}).status_code in (403, 404)


def test_an_old_revision_keeps_the_fault_of_its_cell(owner):
    owner.add(opening(1))
    old = "1. Black 6-5: <error C2: #REF!>\n"
    Revision.objects.update(text=old, lines=[[2, 1]], reading={})
    read_old_revisions(Revision)
    (entry,) = Revision.objects.get().record().entries
    assert (entry.finding.law, entry.finding.line) == ("cell-error", 2)


def test_a_notice_on_a_hidden_column_is_for_the_sender_alone(owner, stranger):
    batch = owner.send(HIDDEN_COLUMN["xlsx"]())
    assert "is hidden" in owner.text(batch.get_absolute_url())
    assert "hidden" not in str(stranger.api(f"games/{Game.objects.get().pk}/")["findings"])


def test_a_workbook_is_parsed_once_when_it_is_stored(owner, monkeypatch):
    parse, calls = workbooks.sheets_of, []
    monkeypatch.setattr(workbooks, "sheets_of", lambda *given: calls.append(1) or parse(*given))
    owner.send(HIDDEN_COLUMN["xlsx"]())
    assert (len(calls), Game.objects.count()) == (1, 1)


GUITON = "1. Noir 65: T-6 T-5\n2. Blanc 32: T-5\n"


def in_guiton(owner):
    owner.api("imports/", {"text": GUITON, "numbering": "guiton"}, status=202)
    work()
    return Game.objects.get()


def test_a_corrected_file_is_previewed_with_the_first_files_choices(owner):
    game, file = in_guiton(owner), SimpleUploadedFile("b.txt", f"{GUITON}{{é}}".encode())
    url = owner.post(
        f"/games/{game.pk}/manage/", {"action": "replace", "base": 1, "file": file}
    ).url
    assert '<option value="guiton" selected>' in owner.text(url)
    owner.post(url, {"action": "store"})
    work()
    assert Game.objects.values_list("revision", "status").get() == (2, "valid")


@pytest.mark.parametrize("text", [GUITON + "{é}", opening(2)], ids=["guiton", "own"])
def test_a_correction_by_the_api_takes_the_first_files_choices_only_if_it_needs_them(owner, text):
    owner.api("imports/", {"text": text, "replaces": in_guiton(owner).pk}, status=202)
    work()
    assert Game.objects.values_list("revision", "status").get() == (2, "valid")
