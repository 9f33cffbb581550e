"""Whatever fails, every accepted game ends up stored once and judged, and the figures add up."""

import os
import resource
import signal
import socket
import sqlite3
from contextlib import closing, suppress
from urllib.parse import urlsplit

import pytest

from tests.recount import recount, reported, simulated
from tests.samples import SOUMILLE, opening
from tests.servers import children, eventually, free_port, has_ended

pytestmark = pytest.mark.slow
EVERY = "simulated=include"


@pytest.fixture(scope="module")
def bulk():
    few = simulated(10)
    return "\n".join(few.replace('[Round "', f'[Round "{n}.') for n in range(30))


def assert_settled(archive, text):
    expected = recount(text)
    eventually(lambda: archive.api(f"stats/jans/?{EVERY}")["games"] >= expected["games"])
    assert reported(archive.api, EVERY) == expected
    assert archive.api("games/")["count"] == expected["games"]
    assert "0 wrong" in archive.run("verify").stdout


def is_midway(archive):
    return 0 < archive.api("games/?status=valid")["count"] < 300


def rows(archive, table):
    address = f"file:{archive.folder}/data/archive.sqlite3?mode=ro"
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as database:
        return database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


@pytest.fixture
def servers(new_archive, postgres, redis):
    """A web process, two ordinary Celery workers and beat, which share no folder."""
    shared = {
        "DATABASE_URL": postgres.new_database(),
        "REDIS_URL": redis.url,
        "SECRET_KEY": "k" * 50,
    }
    archive = new_archive(**shared)
    archive.serve("--web-only")
    archive.add_owner()
    archive.workers = [
        new_archive(**shared).celery("worker", "-c", 1, "-n", f"w{n}@%h") for n in range(2)
    ]
    new_archive(**shared).celery("beat")
    eventually(lambda: archive.health()["worker_count"] == 2)
    return archive


def test_a_celery_worker_judges_a_game_through_redis(new_archive, redis):
    archive = new_archive(REDIS_URL=redis.url, TRICTRAC_LOG_LEVEL="INFO")
    archive.serve("--web-only")
    archive.add_owner()
    archive.api("imports/", {"text": SOUMILLE})
    assert (redis.client.llen("celery"), archive.health()["workers"]) == (1, "down")
    archive.celery("worker", "-c", 1)
    assert_settled(archive, SOUMILLE)
    assert "(judge game 1)" in archive.log.read_text()


def test_an_ordinary_worker_is_killed(servers, bulk):
    servers.api("imports/", {"text": bulk})
    eventually(lambda: is_midway(servers))
    os.killpg(servers.workers[0].pid, signal.SIGKILL)
    assert_settled(servers, bulk)


def test_the_embedded_worker_and_then_the_server_are_killed(archive, bulk):
    server = archive.serve()
    archive.add_owner()
    archive.api("imports/", {"text": bulk})
    eventually(lambda: rows(archive, "games_game"))
    os.kill(first := children(server)[0], signal.SIGKILL)
    eventually(lambda: is_midway(archive))
    (second,) = eventually(lambda: set(children(server)) - {first})
    server.kill()
    eventually(lambda: has_ended(second))
    archive.serve()
    assert_settled(archive, bulk)


def test_an_import_is_killed_in_its_first_migration_and_midway(archive, bulk):
    file, log = archive.write(bulk), archive.folder / "data/archive.sqlite3-wal"
    for moment in (
        log.exists,
        lambda: rows(archive, "games_game"),
        lambda: rows(archive, "games_tally"),
    ):
        importing = archive.start("import", file)
        eventually(moment)
        importing.kill()
        assert importing.wait() == -signal.SIGKILL
    assert archive.run("import", file).stdout.endswith(
        "300 games: 300 valid, 0 irregular, 0 invalid\n"
    )
    archive.serve("--web-only")
    assert_settled(archive, bulk)


def test_redis_is_stopped_frozen_and_flushed(servers, redis):
    texts = [opening(n) for n in (15, 16, 17)]

    def upload_meanwhile(text):
        assert servers.request("/api/v1/imports/", {"text": text})[0] == 202
        assert servers.request("/games/")[0] == 200
        health = servers.health()
        assert (health["status"], health["database"], health["broker"]) == (
            "degraded",
            "ok",
            "down",
        )

    redis.stop()
    upload_meanwhile(texts[0])
    redis.start()
    assert_settled(servers, texts[0])

    redis.process.send_signal(signal.SIGSTOP)
    upload_meanwhile(texts[1])
    redis.process.send_signal(signal.SIGCONT)
    assert_settled(servers, "".join(texts[:2]))

    for worker in servers.workers:
        os.killpg(worker.pid, signal.SIGSTOP)
    servers.api("imports/", {"text": texts[2]})
    redis.client.flushall()
    for worker in servers.workers:
        os.killpg(worker.pid, signal.SIGCONT)
    assert_settled(servers, "".join(texts))


def test_postgresql_is_restarted(servers, postgres, bulk):
    servers.api("imports/", {"text": bulk})
    eventually(lambda: is_midway(servers))
    postgres.stop()
    try:
        status, page = servers.request("/games/")
        health = servers.health()
    finally:
        postgres.start()
    assert (status, "cannot reach its database" in page) == (503, True)
    assert (health["database"], health["broker"]) == ("down", "ok")
    assert_settled(servers, bulk)


def test_two_workers_are_given_the_same_games_while_one_is_edited(servers):
    game, copy = servers.add(opening(5)), servers.add(opening(5, "A copy"))
    servers.shell(
        "from games.jobs import queue\n"
        f"for _ in range(300): queue.enqueue(Job.Kind.JUDGE, 1, [{game}, {copy}][_ % 2 :])"
    )
    for revision, turns in enumerate(range(6, 18), 1):
        servers.api(f"games/{game}/", {"text": opening(turns), "base_revision": revision}, "PATCH")
        servers.api(f"games/{copy}/", {"copy_of": game if revision % 2 else None}, "PATCH")
    servers.api(f"games/{copy}/", method="DELETE")
    eventually(lambda: not servers.api("jobs/")["count"])
    assert_settled(servers, opening(17))


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_two_imports_of_one_file_at_once(new_archive, request, bulk, database):
    url = request.getfixturevalue("postgres").new_database() if database == "postgresql" else ""
    archive = new_archive(DATABASE_URL=url)
    file = archive.write(bulk)
    for importing in [archive.start("import", file) for _ in range(2)]:
        assert importing.communicate()[0].endswith("300 valid, 0 irregular, 0 invalid\n"), (
            archive.log.read_text()
        )
    archive.serve("--web-only")
    assert_settled(archive, bulk)


SLOW_TO_MAKE_THE_QUEUE = """
import time
from kombu.transport.sqlalchemy.models import Queue
make = Queue.__init__
Queue.__init__ = lambda *arguments: time.sleep(2) or make(*arguments)
"""


def test_two_first_servers_do_not_both_make_the_embedded_queue(archive):
    archive.write(SLOW_TO_MAKE_THE_QUEUE, "sitecustomize.py")
    archive.environment["PYTHONPATH"] += f"{os.pathsep}{archive.folder}"
    for server in [archive.start("serve", "--port", 0) for _ in range(2)]:
        assert "running at" in server.stdout.readline()
    assert "kombu_queue" not in archive.log.read_text()


def test_a_command_needs_no_broker(new_archive):
    archive = new_archive(REDIS_URL=f"redis://127.0.0.1:{free_port()}/0")
    done = archive.run("import", "-", stdin=opening())
    assert done.stdout.splitlines()[0] == "1 added"
    assert all(line.startswith("Judged ") for line in done.stderr.splitlines())


@pytest.mark.parametrize("megabytes", [1, 6], ids=["while storing the file", "while judging"])
def test_the_disk_fills_up(archive, bulk, megabytes):
    """A cap on the size of files fails writes as a full disk does, and needs no privilege."""

    def cap():
        resource.setrlimit(resource.RLIMIT_FSIZE, (megabytes * 2**20,) * 2)

    archive.run("import", "-", stdin=opening())
    file = archive.write(bulk)
    assert "The disk is full" in archive.run("import", file, status=2, preexec_fn=cap).stderr
    assert "0 wrong" in archive.run("verify").stdout
    archive.run("import", file)
    archive.serve("--web-only")
    assert_settled(archive, opening() + bulk)


def test_an_upload_that_the_disk_cannot_hold_is_told_so(archive):
    server = archive.serve("--web-only", "--processes", 1)
    archive.health()  # Start-up has written all that it needs to.
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (2**19, 2**19))
    status, body = archive.request("/api/v1/imports/", {"text": "x" * 2**22})
    assert (status, "The disk is full" in body) == (507, True)
    assert "Traceback" not in archive.log.read_text()


def test_head_of_a_download_has_neither_a_length_nor_a_body(archive):
    archive.serve("--web-only")
    with socket.create_connection(("127.0.0.1", urlsplit(archive.url).port), 60) as connection:
        connection.sendall(b"HEAD /games/export.ttn HTTP/1.1\r\nHost: localhost\r\n\r\n")
        answer = b"".join(iter(lambda: connection.recv(2**16), b""))
    head, _, body = answer.partition(b"\r\n\r\n")
    assert (head[:12], b"Content-Length" in head, body) == (b"HTTP/1.1 200", False, b"")


CRASHING = """
import os, sys
if "trictrac_site.launcher.worker" in sys.orig_argv:
    from engine.referee import game
    replay = game.replay
    game.replay = lambda record: os.abort() if record.tag("White") == "Poison" else replay(record)
"""


def test_a_record_that_kills_its_worker_is_set_aside_while_the_others_go_on(archive):
    archive.write(CRASHING, "sitecustomize.py")
    archive.environment["PYTHONPATH"] += f"{os.pathsep}{archive.folder}"
    server = archive.serve()
    archive.add_owner()
    batch = archive.api("imports/", {"text": opening(2) + opening(3, "Poison") + opening(4)})["id"]
    eventually(lambda: archive.api(f"imports/{batch}/")["progress"]["done"])
    assert archive.api(f"imports/{batch}/")["progress"]["verdicts"] == {"valid": 2, "waiting": 1}
    (job,) = (job for job in archive.api("jobs/")["results"] if job["state"] == "set-aside")
    assert (job["ids"], job["error"][:15]) == ([2], "The worker died")
    server.terminate()
    server.wait()
    (archive.folder / "sitecustomize.py").unlink()
    archive.serve()
    archive.api(f"jobs/{job['id']}/retry/", {})
    assert_settled(archive, opening(2) + opening(3) + opening(4))
