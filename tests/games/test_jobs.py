import itertools
import sys
from datetime import timedelta
from io import BytesIO
from types import SimpleNamespace

import psycopg
import pytest
from django.db import OperationalError
from django.db.models import Q
from django.utils import timezone

from engine.importing.file import GameFile
from games import tasks
from games.derived import refresh, revalidation
from games.derived.verdict import Verdicts
from games.intake import reading, uploads
from games.jobs import queue, runner, workers
from games.models import (
    Game,
    Import,
    Job,
    Luck,
    Opening,
    Revalidation,
    Revision,
    Rollup,
    Tally,
    Turn,
)
from games.operations import sweeper, verification
from tests.games.conftest import work
from tests.samples import opening


def many(count):
    return "".join(opening(3, Round=n) for n in range(count))


def test_a_job_goes_to_one_worker_and_the_most_urgent_goes_first():
    for priority in reversed(Job.Priority):
        queue.enqueue(Job.Kind.JUDGE, priority, [1])
    assert [job and job.priority for job in (queue.claim() for _ in range(6))] == [*range(5), None]


@pytest.fixture
def long_job(monkeypatch):
    monkeypatch.setattr(runner, "_STEP_SECONDS", -1)
    uploads.receive(Import(), [("bulk", BytesIO(many(700).encode()))])
    return queue.claim()


def test_a_single_game_passes_a_long_import_on_a_lone_worker(owner, long_job):
    owner.api("imports/", {"text": opening()})
    work_until = Game.objects.filter(length=17).exists
    runner.run(long_job)
    while not work_until():
        runner.run(queue.claim())
    assert Game.objects.count() == 1


@pytest.mark.slow
def test_a_job_that_gives_way_again_and_again_goes_on_from_its_place(long_job, monkeypatch):
    split, starts = GameFile.split, []
    monkeypatch.setattr(
        GameFile, "split", lambda file, line: starts.append(line) or split(file, line)
    )
    queue.enqueue(Job.Kind.JUDGE, Job.Priority.SINGLE, [0])
    while long_job:
        runner.run(long_job)
        long_job = queue.claim(Q(kind=Job.Kind.READ))
    assert "".join(revision.text for revision in Revision.objects.order_by("pk")) == many(700)
    assert max(starts) == many(699).count("\n") + 1


def test_the_crash_of_an_urgent_job_is_not_charged_to_the_one_it_passed(long_job, monkeypatch):
    monkeypatch.setitem(runner.KINDS, "fatal", runner.Kind("", lambda job: sys.exit()))
    queue.enqueue("fatal", Job.Priority.SINGLE, [0])
    runner.run(long_job)
    with pytest.raises(SystemExit):
        work()
    workers.sign_off(crashed=True)
    assert dict(Job.objects.values_list("kind", "crashes")) == {"read": 0, "fatal": 1}


def test_two_workers_given_one_file_store_each_game_once():
    upload = uploads.receive(Import(), [("a", BytesIO(many(120).encode()))]).uploads.get()
    job = Job.objects.get()
    for _ in zip(reading.read_uploads(job), reading.read_uploads(job), strict=False):
        pass
    work()
    assert Game.objects.count() == upload.entries.count() == 120


def test_a_record_that_crashes_is_set_aside_shown_and_can_be_retried(
    owner, keeper, monkeypatch, caplog
):
    def fragile(revision, kind, compute=refresh.compute):
        return 1 / 0 if '"2"' in revision.text else compute(revision, kind)

    with monkeypatch.context() as patch:
        patch.setattr(refresh, "compute", fragile)
        owner.send(many(4))
        sweeper.sweep()
    job, stuck = Job.objects.get(), Game.objects.get(status="waiting")
    assert f"job {job.pk} (judge game {stuck.pk})" in caplog.text
    assert "ZeroDivisionError" in keeper.text("/operations/")
    owner.text("/operations/", 403)
    keeper.post("/operations/", {"action": "retry", "job": job.pk})
    work()
    assert Game.objects.filter(status="valid").count() == 4


def test_the_job_of_a_silent_worker_is_given_to_another(owner):
    owner.api("imports/", {"text": opening()})
    queue.claim()
    sweeper.sweep()
    assert queue.claim() is None
    Job.objects.update(lease=timezone.now() - timedelta(hours=1))
    sweeper.sweep()
    work()
    assert Game.objects.get().status == "valid"


def test_a_new_rules_version_rejudges_stale_games_and_reports_what_changed(
    owner, keeper, monkeypatch
):
    owner.send(many(3))
    misjudged = Game.objects.earliest("pk")
    Game.objects.filter(pk=misjudged.pk).update(score="9/0 0/0")
    monkeypatch.setattr(Verdicts, "version", Verdicts.version + 1)
    sweeper.sweep()
    sweeper.sweep()
    report = f"/operations/revalidations/{Revalidation.objects.get().pk}/"
    assert "judged so far: 0 of 3" in keeper.text(report)
    assert owner.api("stats/jans/")["games"] == 3
    work()
    assert "<td>Valid, 9/0 0/0</td><td>Valid, 0/0 0/0" in keeper.text(report)
    assert [change["game"] for change in keeper.api("revalidations/")["results"][0]["changes"]] == [
        misjudged.pk
    ]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda: Turn.objects.filter(index=3).delete(),
        lambda: Game.objects.update(score="1/0 0/0"),
        lambda: Tally.objects.update(white=b""),
        lambda: Rollup.objects.all().delete(),
        lambda: Opening.objects.update(won=7),
        lambda: Luck.objects.update(total=99),
        lambda: Game.objects.update(white_player=None),
    ],
    ids=["turn", "summary", "tally", "rollup", "opening", "luck", "link"],
)
def test_verify_notices_spoilt_rows_and_a_rebuild_mends_them(owner, spoil):
    game = owner.add(opening())

    def problems():
        return verification.check_games([game.pk]) + verification.check_sums()

    spoil()
    assert problems()
    verification.rebuild_sums()
    revalidation.start()
    work()
    assert not problems()


def test_a_full_disk_gets_a_clear_page_and_stores_nothing(owner, monkeypatch):
    def full(*args, **kwargs):
        raise OperationalError("plus de place") from psycopg.errors.DiskFull()

    monkeypatch.setattr(Job.objects, "bulk_create", full)
    assert "disk is full" in owner.api("imports/", {"text": opening()}, status=507)["detail"]
    assert not Import.objects.exists()


def test_a_game_that_crashes_the_reader_is_kept_and_does_not_stop_its_file(owner, monkeypatch):
    read = GameFile.read
    monkeypatch.setattr(
        GameFile, "read", lambda file, game: 1 / 0 if '"1"' in game[2].text else read(file, game)
    )
    owner.send(many(3))
    assert "".join(game.current_revision().text for game in Game.objects.order_by("pk")) == many(3)


def test_a_job_that_the_database_always_refuses_does_not_block_the_queue(owner, monkeypatch):
    def refused(revision, kind):
        raise OperationalError("could not read block 7")

    monkeypatch.setattr(refresh, "compute", refused)
    monkeypatch.setattr(runner, "close_old_connections", lambda: None)
    owner.send(opening())
    for _ in range(queue.CRASHES_ALLOWED):
        work()
    assert Job.objects.get().state == Job.State.SET_ASIDE


def test_a_worker_busy_with_idle_work_still_finds_an_abandoned_job(monkeypatch):
    def endless(job):
        yield from range(1000)
        pytest.fail("The shift did not end.")

    clock = itertools.count()
    monkeypatch.setattr(runner, "time", SimpleNamespace(monotonic=lambda: next(clock)))
    monkeypatch.setitem(runner.KINDS, "endless", runner.Kind("", endless))
    queue.enqueue(Job.Kind.JUDGE, Job.Priority.BULK, [0])
    queue.claim()
    Job.objects.update(lease=timezone.now() - timedelta(minutes=1))
    queue.enqueue("endless", Job.Priority.LAST, [0])
    tasks.work()
    assert [job.kind for job in queue.waiting()] == ["judge", "endless"]
