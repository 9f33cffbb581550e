import io
import zipfile

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from engine.reports import replay_json
from games.jobs import queue, runner
from games.models import Collection, Game, Import, Upload
from tests.games.conftest import work
from tests.samples import DATA, LEPEINTRE, SOUMILLE, judge, opening


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def upload(visitor, **files):
    sent = [SimpleUploadedFile(name, content) for name, content in files.items()]
    return stored(visitor, visitor.post("/import/", {"files": sent}))


def stored(visitor, response):
    """Press the button on the preview, if the form led to one."""
    return (
        visitor.post(response.url, {"action": "store"}) if response.status_code == 302 else response
    )


def test_a_game_waits_until_it_is_judged_and_is_then_stored_turn_by_turn(owner, stranger):
    owner.api("imports/", {"text": SOUMILLE}, status=202)
    runner.run(queue.claim())
    (game,) = stranger.api("games/")["results"]
    assert (game["white"], game["black"], game["status"]) == ("Damon", "Cloris", "waiting")
    assert "We are checking it against the rules" in stranger.text(game["url"])
    work()
    detail = stranger.api(f"games/{game['id']}/")
    assert (detail["status"], detail["result"], detail["score"]) == (
        "irregular",
        "black",
        "11/0 12/2b",
    )
    assert sorted({finding["turn"] for finding in detail["findings"]}) == [35, 37, 55, 60, 83]
    assert detail["text"] == SOUMILLE
    checked = replay_json(judge(SOUMILLE))["turns"]
    assert stranger.api(f"games/{game['id']}/turns/") == [
        {name: value for name, value in turn.items() if name != "comments"} for turn in checked
    ]


def test_the_same_game_adds_nothing_however_it_is_typed(owner, colleague):
    owner.send(opening())
    again = colleague.send(
        opening().replace("White ", "blanc ").replace("\n", "\r\n").encode("utf-16")
    )
    assert Game.objects.count() == 1
    assert "Already in the archive" in colleague.text(again.get_absolute_url())


def test_a_file_is_a_repeat_of_an_earlier_revision(owner):
    game = owner.add(opening(5))
    owner.edit(game, text=opening(6), base_revision=1)
    assert owner.add(opening(5)) == game


def test_one_bad_game_in_forty_is_kept_with_its_line(owner):
    games = [opening(3, Round=n) for n in range(1, 41)]
    games[16] = games[16].replace("2. White 3-2", "2. White 7-2")
    text = "\n".join(games)
    batch = owner.send(text)
    assert owner.api(f"imports/{batch.pk}/")["progress"]["verdicts"] == {"valid": 39, "invalid": 1}
    (finding,) = owner.api(f"imports/{batch.pk}/games/")["results"][16]["findings"]
    assert text.split("\n")[finding["line"] - 1] == finding["text"] == "2. White 7-2: 1-6"
    page = owner.text(f"{batch.get_absolute_url()}?status=invalid")
    assert "2. White 7-2: 1-6" in page
    assert "7-2 is not a throw" in page


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "the file is empty"),
        (b"aaa", "Line 1: no game found"),
        (b"%PDF-1.4", "This is a PDF file"),
    ],
)
def test_a_file_without_a_game_gets_a_message_and_its_neighbours_are_stored(
    owner, content, message
):
    report = upload(owner, bad=content, good=opening().encode()).url
    assert "data-live" in owner.text(report)
    work()
    assert message in owner.text(report)
    assert Game.objects.get().status == "valid"


def test_a_zip_is_unpacked_and_every_original_comes_back_byte_for_byte(owner):
    files = {path.name: path.read_bytes() for path in sorted((DATA / "typed").glob("[a-z]*"))}
    files["cœur.txt"] = opening(2, Event="cœur, bézet, s’en va").encode("cp1252")
    archive = zipped(files | {"__MACOSX/._x": b"\0", "a/._x.txt": b"\0", "~$x.xlsx": b"\0"})
    report = upload(owner, games=archive).url
    work()
    assert {game.length for game in Game.objects.filter(status="valid")} == {17, 2}
    assert "Windows-1252" in owner.text(report)
    assert "cœur, bézet, s’en va" in owner.text("/events/")
    originals = [owner.get(f"/uploads/{each.pk}/").getvalue() for each in Upload.objects.all()]
    assert originals == [archive, *files.values()]


def test_nul_is_a_finding_and_the_bytes_are_kept(owner):
    data = opening(3).replace("1-6\n", "1-6 {a\0b}\n", 1).encode()
    game = owner.add(data)
    assert [finding["law"] for finding in owner.api(f"games/{game.pk}/")["findings"]] == ["nul"]
    assert owner.get(f"/api/v1/uploads/{Upload.objects.get().pk}/").getvalue() == data


def test_the_senders_credits_go_into_the_game_and_its_exports(owner):
    collection = Collection.objects.create(name="Lessons", owner=owner.user)
    form = {
        "text": opening(),
        "transcriber": "The club",
        "licence": "CC0",
        "collection": collection.pk,
    }
    for _ in range(2):
        stored(owner, owner.post("/import/", form))
        work()
    game = collection.games.get()
    assert '[Transcription "The club"]\n[Licence "CC0"]' in owner.text(
        f"/games/{game.pk}/export.ttn"
    )
    assert owner.add(opening()) == game


@pytest.mark.parametrize(
    ("content", "status", "message"),
    [
        (b"x" * (2**20 + 1), 413, "larger than the limit of 1 MB"),
        (zipped({"bomb": b"\n" * 5 * 2**20}), 413, "unpacks to more than the limit of 4 MB"),
        (zipped({"a": SOUMILLE}, zipfile.ZIP_BZIP2), 400, "not an ordinary zip"),
        (zipped({}), 400, "holds no file"),
        (zipped({"a": SOUMILLE}).replace(b"PK\3\4", b"PK\3\5"), 400, "is damaged"),
    ],
    ids=["file", "bomb", "bzip2", "empty zip", "damaged zip"],
)
def test_a_refused_upload_stores_nothing(owner, settings, content, status, message):
    settings.MAX_FILE_BYTES, settings.MAX_UNPACKED_BYTES = 2**20, 4 * 2**20
    response = upload(owner, good=LEPEINTRE.encode(), bad=content)
    assert (response.status_code, message in response.text) == (status, True)
    assert not Import.objects.exists()


def test_a_file_with_a_line_past_the_limit_is_refused_whole(owner):
    batch = owner.send(opening() + "x" * 50_001)
    assert "Line 21 is longer than the limit" in batch.uploads.get().problem
    assert not Game.objects.exists()


def test_imports_are_limited_in_rate_and_the_text_is_kept(owner, settings):
    settings.IMPORTS_A_MINUTE = 1
    owner.send(opening())
    response = owner.post("/import/", {"text": opening(2)})
    assert (response.status_code, "2. White 3-2" in response.text) == (429, True)


def test_requests_are_limited_in_rate(stranger, settings):
    settings.READS_A_MINUTE = 2
    assert 429 in [stranger.get("/api/v1/games/").status_code for _ in range(6)]


def test_a_text_pasted_after_the_sign_in_expired_is_shown_back(stranger):
    response = stranger.post("/import/", {"text": opening(2)})
    assert (response.status_code, "2. White 3-2" in response.text) == (403, True)


def test_the_report_says_when_a_repeat_sent_as_private_stays_public(owner):
    owner.send(opening())
    again = owner.send(opening(), visibility="private")
    assert "and stays public" in owner.text(again.get_absolute_url())


def test_the_report_names_a_sheet_that_was_not_read(owner):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in [("dice", "play"), (65, "1-7 1-6")]:
        book.active.append(row)
    book.create_sheet("Accounts").append(["Candles", 3])
    book.save(data)
    assert "The sheet “Accounts” has no" in owner.text(
        owner.send(data.getvalue()).get_absolute_url()
    )
    assert Game.objects.get().status == "valid"
