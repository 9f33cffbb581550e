"""What a server must not use up: its disk, its broker's sessions, PostgreSQL's connections."""

import os
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from celery import Celery

from games.jobs import broker
from tests.samples import ROOT
from trictrac_site import page_cache


def test_the_page_cache_is_bounded_in_bytes(tmp_path, monkeypatch):
    monkeypatch.setattr(page_cache, "MOST_BYTES", 2**20)
    pages = page_cache.Folder(tmp_path, {})
    for number in range(60):
        pages.set(f"page-{number}", os.urandom(100_000))
    assert sum(file.stat().st_size for file in tmp_path.iterdir()) < 2.2 * 2**20
    assert ("page-0" in pages, "page-59" in pages) == (False, True)


def test_a_server_leaves_the_cache_folder_of_a_running_one(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with page_cache.temporary_folder(), page_cache.temporary_folder():
        assert len(list(tmp_path.iterdir())) == 2
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_the_cache_folder_of_a_killed_server_goes_at_the_next_start(archive):
    server = archive.serve("--web-only")
    (left,) = archive.folder.glob("trictrac-pages-*")
    server.send_signal(signal.SIGKILL)
    server.wait()
    archive.serve("--web-only")
    assert not left.exists()


def test_asking_the_embedded_broker_leaves_no_session_open(tmp_path, monkeypatch):
    app = Celery(broker=f"sqla+sqlite:///{tmp_path}/broker.sqlite3", set_as_current=False)
    monkeypatch.setattr(broker, "_app", lambda: app)
    assert all(broker.is_reachable() for _ in range(20))
    with broker.connect() as connection:
        assert connection.default_channel.session.bind.pool.checkedout() == 0


def test_a_worker_started_by_celery_uses_one_blas_thread():
    code = "import os, trictrac_site.celery; print(os.environ['OPENBLAS_NUM_THREADS'])"
    environment = {k: v for k, v in os.environ.items() if k != "OPENBLAS_NUM_THREADS"}
    said = subprocess.check_output([sys.executable, "-c", code], env=environment, cwd=ROOT)
    assert said.strip() == b"1"


@pytest.mark.slow
def test_the_threads_of_a_web_process_share_four_connections(new_archive, postgres):
    archive = new_archive(DATABASE_URL=(url := postgres.new_database()))
    archive.serve("--web-only")
    with ThreadPoolExecutor(16) as clients:
        answers = clients.map(archive.request, ["/api/v1/games/"] * 100)
        assert {status for status, _body in answers} == {200}
    others = """
        SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()
        AND backend_type = 'client backend' AND pid != pg_backend_pid()
    """
    with psycopg.connect(url) as connection:
        assert 1 <= connection.execute(others).fetchone()[0] <= 4
