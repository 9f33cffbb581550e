"""Seeing a file before it is stored, and sending the same bytes again."""

import re

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import translation

from games.archive import revisions
from games.models import Game, Import, Job, Upload
from tests.games.conftest import work
from tests.games.test_intake import zipped
from tests.samples import DATA, opening, read_one

SHEET = "Qui;Hasard;Action\nNoir;65;T-6 T-5\nBlanc;32;T-5\n"


def held(visitor, content, name="sent.txt"):
    data = content.encode() if isinstance(content, str) else content
    url = visitor.post("/import/", {"files": [SimpleUploadedFile(name, data)]}).url
    return url, f"file-{Upload.objects.latest('pk').pk}"


def store(visitor, url, answers=None):
    """Press the preview's main button as a browser would, with its hidden and its ticked fields."""
    sent = {}
    for field in re.findall(r"<input [^>]*>", visitor.text(url)):
        said = dict(re.findall(r'(\w+)="([^"]*)"', field))
        if said.get("type") == "hidden" or " checked" in field:
            sent.setdefault(said["name"], []).append(said.get("value", ""))
    visitor.post(url, sent | {"action": "store"} | (answers or {}))
    work()


def test_nothing_is_stored_until_the_sender_has_seen_it(owner, colleague):
    url, _ = held(owner, "Une partie\n1. Noir 65 : 1 à 7, 1 à 6\n2. quoi")
    work()
    page = owner.text(url)
    assert not Game.objects.exists()
    for shown in (
        "1 à 7, 1 à 6",
        "1. Black 6-5: 1-7 1-6",
        "Comment",
        "Not read",
        "UTF-8 (automatic)",
    ):
        assert shown in page
    assert "Not added yet" in owner.text("/import/")
    assert colleague.post(url, {"action": "store"}).status_code == 404
    for _ in range(2):
        owner.post(url, {"action": "store"})
    work()
    assert Game.objects.get().entries.count() == 1


def test_the_columns_and_the_numbering_can_be_changed_and_stay_with_the_upload(owner):
    url, file = held(owner, SHEET)
    assert "B · Hasard" in owner.text(url)
    said = {
        f"{file}-A": "side",
        f"{file}-B": "dice",
        f"{file}-C": "play",
        f"{file}-numbering": "guiton",
    }
    owner.post(url, {"action": "look", **said})
    assert "1 game without a fault" in owner.text(url)
    owner.post(url, {"action": "store", **said})
    work()
    assert (Game.objects.get().status, Game.objects.get().length) == ("valid", 2)
    assert Upload.objects.get().choices == {
        "columns": "A=side,B=dice,C=play",
        "numbering": "guiton",
    }


def test_the_encoding_can_be_chosen_on_the_page_and_in_the_api(owner):
    data = (DATA / "awkward/encoding-mac-roman.txt").read_bytes()
    url, file = held(owner, data)
    owner.post(url, {"action": "look", f"{file}-encoding": "mac-roman", f"{file}-numbering": ""})
    assert "Damon Lefèvre" in owner.text(url)
    owner.post(url, {"action": "discard"})
    assert not Import.objects.exists()
    assert "encoding" in owner.api("imports/", {"text": "x", "encoding": "rot13"}, status=400)
    owner.post(
        "/api/v1/imports/", {"files": [SimpleUploadedFile("a", data)], "encoding": "mac-roman"}
    )
    work()
    assert Game.objects.get().white == "Damon Lefèvre"


def test_the_report_says_what_was_noticed_of_a_sheet(owner):
    batch = owner.send("Dés;Jeu;Humeur\n65;1-7 1-6;gai\n32;1-6;vif")
    assert "column C, “Humeur”" in owner.text(batch.get_absolute_url())
    batch = owner.send((DATA / "awkward/hidden-sheet.xlsx").read_bytes())
    (notice,) = batch.uploads.get().notices
    assert "is hidden" in notice


def test_the_same_bytes_add_nothing_after_the_writer_has_changed(owner, colleague, monkeypatch):
    text = opening(3) + opening(4)
    owner.send(text, visibility="private")
    monkeypatch.setattr(revisions, "_sha256", lambda text: str(len(text)))
    again = owner.send(text)
    assert [entry.outcome for entry in again.uploads.get().entries.all()] == ["repeat"] * 2
    colleague.send(text)
    assert Game.objects.count() == 4


def test_small_files_share_their_jobs(owner):
    files = {f"{n}.ttn": opening(3, Round=n % 100) for n in range(120)} | {"bad.txt": "aaa"}
    url, _ = held(owner, zipped(files))
    owner.post(url, {"action": "store"})
    assert Job.objects.count() == 3
    work()
    state = owner.api(f"imports/{Import.objects.get().pk}/")
    assert state["progress"]["outcomes"] == {"added": 100, "repeat": 20}
    assert "no game found" in state["uploads"][-1]["problem"]


def test_thousands_of_tags_do_not_multiply_an_export(owner):
    text = opening(17, Source="x" * 5000, **{f"Tag{n}": "value" for n in range(2000)})
    sheet = owner.text(f"/games/{owner.add(text).pk}/export.csv")
    assert len(sheet) < 20 * len(text)
    again, sent = read_one(sheet), read_one(text)
    assert {tag[:2] for tag in again.tags} == {
        ("Numbering", "own"),
        *(tag[:2] for tag in sent.tags),
    }
    assert [turn[:5] for turn in again.entries] == [turn[:5] for turn in sent.entries]


def test_a_file_in_doubt_is_not_stored_until_its_question_is_answered(owner):
    url, file = held(owner, (DATA / "awkward/blank-row-between-games.csv").read_bytes())
    assert "Does a new game begin on line 9?" in owner.text(url)
    owner.post(url, {"action": "store"})
    assert "Please answer the question" in owner.text(url)
    owner.post(url, {"action": "store", f"{file}-starts": "all"})
    work()
    assert sorted(Game.objects.values_list("length", flat=True)) == [4, 6]


def test_the_preview_asks_for_the_order_of_day_and_month(owner):
    url, file = held(owner, "Date;Blanc;Noir;Score\n07/03/2026;Anne;Luc;12-7")
    assert "In “07/03/2026”, which comes first?" in owner.text(url)
    owner.post(url, {"action": "store", f"{file}-dates": "day-first"})
    work()
    assert Game.objects.get().date == "2026-03-07"


def test_a_csv_without_headings_is_offered_its_columns(owner):
    url, file = held(owner, "Anne;Luc;12-7\nIris;Paul;3-12\n")
    assert f'name="{file}-C"' in owner.text(url)
    roles = {f"{file}-A": "white", f"{file}-B": "black", f"{file}-C": "final"}
    owner.post(url, {"action": "store", **roles})
    work()
    assert sorted(Game.objects.values_list("white", "result")) == [
        ("Anne", "white"),
        ("Iris", "black"),
    ]


def test_the_preview_says_which_games_are_already_stored(owner):
    owner.send(opening(3))
    url, _ = held(owner, opening(3) + opening(4))
    assert "1 of these 2 games is already in the archive" in owner.text(url)


def test_the_preview_lists_lines_in_the_order_of_the_file(owner):
    url, _ = held(owner, "Titre;;\nLieu;Paris\nDés;Jeu;Blanc\n65;1-7 1-6;Damon\n32;1-6;Damon")
    assert re.findall(r'<th scope="row">(\d+)', owner.text(url)) == ["1", "2", "4", "5"]


def test_the_french_form_takes_the_day_first(owner):
    result = {"white": "A", "black": "B", "white_trous": 12, "black_trous": 7, "date": "03/06/2026"}
    with translation.override("en"):  # The request leaves its own language active.
        owner.post("/import/result/", result, headers={"accept-language": "fr"})
    work()
    assert Game.objects.get().date == "2026-06-03"
