import gzip
import json
import zipfile

import pytest

from games.operations.backup_format import PARTS
from tests.recount import recount, reported
from tests.samples import DATA, LEPEINTRE, SOUMILLE, opening

RELEASED = sorted((DATA / "released").iterdir())
FIGURES = [
    *(f"stats/jans/?simulated=include&{query}" for query in ("", "result=black", "date_to=1800")),
    *("stats/tables/carried/?source=soumille", "stats/tables/hits/?q=damon", "explorer/"),
]


def parts(path):
    with zipfile.ZipFile(path) as backup:
        return {
            name: [json.loads(line) for line in backup.open(name)]
            for name in backup.namelist()
            if name.endswith(".jsonl")
        }


def assert_holds_all_of(archive, backup):
    """A later version may add parts and fields, but must keep every value."""
    archive.run("backup", again := archive.folder / "again.zip")
    now = parts(again)
    for name, rows in parts(backup).items():
        assert [
            {field: new[field] for field in old} for old, new in zip(rows, now[name], strict=True)
        ] == rows, name
    assert "0 wrong" in archive.run("verify").stdout


@pytest.mark.parametrize("release", RELEASED, ids=lambda path: path.name)
def test_a_released_backup_travels_from_sqlite_to_postgresql_and_back(
    release, new_archive, postgres
):
    there, back = new_archive(DATABASE_URL=postgres.new_database()), new_archive()
    there.run("restore", release / "backup.zip")
    assert_holds_all_of(there, release / "backup.zip")
    back.run("restore", there.folder / "again.zip")
    assert_holds_all_of(back, release / "backup.zip")
    assert back.run("export").stdout == (release / "export.ttn").read_text("utf-8")
    assert "1 added" in there.run("import", "-", stdin=opening(9, "A newcomer")).stdout


@pytest.mark.parametrize("release", RELEASED, ids=lambda path: path.name)
def test_a_released_database_opens_whole(release, archive):
    (archive.folder / "data").mkdir()
    (archive.folder / "data/archive.sqlite3").write_bytes(
        gzip.decompress((release / "archive.sqlite3.gz").read_bytes())
    )
    archive.serve("--web-only")
    carried_over = [archive.api(path) for path in FIGURES]
    assert carried_over[0]["throws"] > 0 < carried_over[-1]["count"]
    assert "do not add up" not in archive.run("verify").stdout
    archive.run("revalidate")
    assert [archive.api(path) for path in FIGURES] == carried_over
    assert_holds_all_of(archive, release / "backup.zip")
    assert archive.run("export").stdout == (release / "export.ttn").read_text("utf-8")


def test_the_latest_fixture_has_a_row_in_every_part():
    stored = parts(RELEASED[-1] / "backup.zip")
    assert [part.name for part in PARTS if not stored[part.file]] == []


def test_a_backup_taken_during_an_import_is_whole(archive, new_archive):
    archive.serve()
    archive.add_owner()
    text = "\n".join([SOUMILLE, LEPEINTRE, *(opening(Round=n) for n in range(600))])
    archive.api("imports/", {"text": text})
    archive.run("backup", backup := archive.folder / "backup.zip")
    restored = new_archive()
    restored.run("restore", backup)
    restored.serve()
    assert reported(restored.api) == recount(text)


def test_restore_refuses_a_damaged_backup_and_an_archive_in_use(archive):
    good = RELEASED[-1] / "backup.zip"
    (cut := archive.folder / "cut.zip").write_bytes(good.read_bytes()[:-200])
    with (
        zipfile.ZipFile(good) as old,
        zipfile.ZipFile(altered := archive.folder / "altered.zip", "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"Cloris", b"Chloris"))
    for damaged in (cut, altered):
        assert "is damaged" in archive.run("restore", damaged, status=2).stderr
    archive.run("restore", good)
    assert "not empty" in archive.run("restore", good, status=2).stderr


@pytest.mark.parametrize("command", [("backup", "good.zip"), ("export",), ("verify",)])
def test_a_command_that_only_reads_makes_no_archive(archive, command):
    good = archive.write("The good backup", "good.zip")
    assert "There is no archive in" in archive.run(*command, status=2).stderr
    assert (good.read_text(), (archive.folder / "data").exists()) == ("The good backup", False)
