import os
import re
import signal
import socket

import pytest

from tests.samples import LEPEINTRE_FILE, SOUMILLE, SOUMILLE_FILE, opening
from tests.servers import children, eventually, has_ended


def test_import_export_and_revalidate_need_no_server(archive):
    archive.write("raise SystemExit('shadowed')", "games.py")
    flawed = [opening(1) + "2. White 7-2: 1-8\n", opening(1) + "2. White 3-2: 4-9\n"]
    files = [
        archive.write("\n".join([*flawed, opening()])),
        archive.write("", "empty"),
        archive.write("Prose.", "prose"),
    ]
    first = archive.run("import", LEPEINTRE_FILE, SOUMILLE_FILE, *files, "absent", status=2)
    assert first.stdout.endswith("5 added\n5 games: 1 valid, 2 irregular, 2 invalid\n")
    assert "line 5: syntax: 7-2 is not a throw" in first.stdout
    assert "line 11: illegal-play: You have no checker on 4" in first.stdout
    for message in (
        "Judged 5 of 5",
        "empty: Line 1: the file is empty",
        "prose: Line 1: no game",
        "absent: No such file",
    ):
        assert message in first.stderr
    exported = archive.run("export").stdout
    assert SOUMILLE in exported
    assert "0 added, 5 already in the archive" in archive.run("import", "-", stdin=exported).stdout
    assert "1 revised" in archive.run("import", "--replace", 3, archive.write(opening(2))).stdout
    assert archive.run("revalidate").stdout == "5 games: 2 valid, 2 irregular, 1 invalid\n"

    archive.shell("Turn.objects.filter(index=1).delete()")
    assert (
        "game 2 does not match its text. Wrong parts: turns"
        in archive.run("verify", status=1).stdout
    )
    assert archive.run("verify", "--rebuild").stdout.endswith("Checked 5 games: 0 wrong.\n")


def test_serve_adds_no_game_prints_a_founding_link_and_ends_all_on_ctrl_c(archive):
    server = archive.serve()
    link = re.search(r"/join/\S+", server.stdout.readline())[0]
    assert "Create the owner’s account" in archive.request(link)[1]
    assert archive.run("invite").stdout.startswith(f"{archive.url}/join/")
    eventually(lambda: archive.health()["status"] == "ok")
    assert archive.api("games/")["count"] == 0
    archive.run("import", LEPEINTRE_FILE)
    assert archive.api("games/")["results"][0]["status"] == "irregular"
    (worker,) = children(server)
    os.killpg(server.pid, signal.SIGINT)
    assert (server.wait(), has_ended(worker), archive.log.read_text()) == (0, True, "")


@pytest.mark.slow
def test_the_examples_come_on_the_first_start_only(archive):
    server = archive.serve("--examples")
    archive.add_owner()
    eventually(lambda: archive.api("stats/jans/")["throws"] > 85)  # Soumille's, and others.
    eventually(lambda: archive.api("stats/jans/?simulated=only")["games"])
    archive.api("games/1/", method="DELETE")
    left = archive.api("games/")["count"]
    key = (archive.folder / "data/secret-key").read_text()
    server.terminate()
    server.wait()
    archive.serve("--examples")
    assert (archive.api("games/")["count"], (archive.folder / "data/secret-key").read_text()) == (
        left,
        key,
    )


def test_a_taken_port_gets_one_line(archive):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        (line,) = archive.run(
            "serve", "--port", taken.getsockname()[1], status=2
        ).stderr.splitlines()
    assert "Address already in use. Choose another with --port." in line


def test_an_unwritable_data_folder_gets_one_line(new_archive, tmp_path):
    (tmp_path / "file").touch()
    (line,) = (
        new_archive(TRICTRAC_DATA_DIR=str(tmp_path / "file/data"))
        .run("serve", status=2)
        .stderr.splitlines()
    )
    assert "Cannot write to the data folder" in line


def test_the_settings_for_a_tls_proxy_pass_the_deployment_check(new_archive):
    archive = new_archive(TRICTRAC_URL="https://trictrac.example", TRICTRAC_PROXY="127.0.0.1")
    assert "no issues" in archive.django("check", "--deploy", "--fail-level=WARNING")
