"""Seeing a file before it is stored, and sending the same bytes again."""

from django.core.files.uploadedfile import SimpleUploadedFile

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
    assert "Not stored yet" in owner.text("/import/")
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
    assert "1 Valid" in owner.text(url)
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
