"""Import many simulated games, then time the pages: python -m bench.scale FOLDER --games 10000

FOLDER keeps the corpus and, on SQLite, the archive. Set DATABASE_URL (an empty database) and
REDIS_URL to measure PostgreSQL and Redis. All requests go to a server that this starts.
"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random
from statistics import median
from uuid import uuid4

from bench import corpus, pages
from bench.pages import Visit
from trictrac_site.launcher.database import open_archive

PYTHON = [sys.executable, "-m"]
CLIENTS, CROWD_SECONDS, CROWD_GAMES = 20, 20, 5000


@contextmanager
def running(*arguments: object) -> Iterator["subprocess.Popen[str]"]:
    pipe = subprocess.PIPE
    command = [*PYTHON, *map(str, arguments)]
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def time_import(path: Path, workers: int, turns: int) -> None:
    with ExitStack() as others:
        for _ in range(workers - 1):
            others.enter_context(running("trictrac_site", "serve", "--port", "0"))
        started = time.perf_counter()
        with running("trictrac_site", "import", path) as process:
            assert process.stdout
            verdicts = process.stdout.read().splitlines()[-1]
            peak = os.wait4(process.pid, 0)[2].ru_maxrss / 1024
        seconds = time.perf_counter() - started
    assert verdicts.endswith("valid, 0 irregular, 0 invalid"), verdicts
    print(
        f"import, {workers} worker(s): {turns / seconds:,.0f} turns/s "
        f"in {seconds:.0f} s, peak {peak:.0f} MB"
    )


def settle_and_weigh() -> int:
    """Call off luck and reviews, update the planner's figures, and return the database's bytes."""
    from django.db import connection

    from games.models import Job

    Job.objects.filter(kind__in=("luck", "review")).delete()
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("VACUUM ANALYZE")  # As autovacuum soon would.
            cursor.execute("SELECT pg_database_size(current_database())")
        else:
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return int(cursor.fetchone()[0])


def queries(visit: Visit) -> int:
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    with CaptureQueriesContext(connection) as made:
        Client(headers={"host": "localhost"}).get(visit.path)
        return len(made)


def crowd(site: str, visits: dict[str, list[Visit]], path: Path | None) -> list[float]:
    """Clients that each ask for one page after another, without a pause, perhaps during an
    import.
    """
    times = []
    end = time.monotonic() + CROWD_SECONDS

    def client(seed: int) -> None:
        chance = Random(seed)
        while time.monotonic() < end:
            visit = chance.choice(chance.choice(list(visits.values())))
            times.append(pages.fetch(site, visit, check=False))

    with ExitStack() as stack, ThreadPoolExecutor(CLIENTS) as pool:
        importing = path and stack.enter_context(running("trictrac_site", "import", path))
        time.sleep(5)
        end += 5
        list(pool.map(client, range(CLIENTS)))
        assert not importing or importing.poll() is None, "The import ended before the clients did."
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--plays", type=int, default=20_000, help="how many games are simulated")
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--requests", type=int, default=60, help="for each kind of page")
    parser.add_argument("--steps", nargs="+", default=["import", "pages", "crowd"])
    options = parser.parse_args()
    folder, games = options.folder, options.games
    folder.mkdir(parents=True, exist_ok=True)
    os.environ.setdefault("TRICTRAC_COSTLY_SECONDS_A_MINUTE", "1000")  # All share one address.
    os.environ.setdefault("TRICTRAC_DATA_DIR", str(folder / f"archive-{games}-{options.workers}"))
    plays, file = corpus.plays(folder, options.plays), folder / f"games-{games}.ttn"
    facts = corpus.write(file, plays, range(games))
    turns = sum(game.turns for game in facts)
    print(f"{games:,} games, {turns:,} turns")
    open_archive()
    if "import" in options.steps:
        time_import(file, options.workers, turns)
    print(f"on disk: {settle_and_weigh() / games:,.0f} bytes a game")
    if "pages" not in options.steps:
        return

    visits = pages.visits(facts, corpus.jans_made(plays, games), options.requests)
    with running("trictrac_site", "serve", "--web-only", "--port", "0") as server:
        assert server.stdout
        site = server.stdout.readline().split()[4].rstrip("/")
        print(f"{'page, never asked for':24}  median ms  p95 ms  queries")
        for name, each in visits.items():
            unseen = [visit._replace(path=f"{visit.path}&{uuid4().hex}") for visit in each]
            times = [pages.fetch(site, visit) for visit in unseen]
            print(f"{name:24}  {median(times):9.0f}  {pages.p95(times):6.0f}  {queries(each[0]):7}")
        if "crowd" in options.steps:
            corpus.write(more := folder / "more.ttn", plays, range(games, games + CROWD_GAMES))
            for name, path in (
                ("cold cache", None),
                ("warm cache", None),
                ("during an import", more),
            ):
                times = crowd(site, visits, path)
                rate = len(times) / CROWD_SECONDS
                print(
                    f"{CLIENTS} clients, {name}: {rate:.0f} pages a second, p95 "
                    f"{pages.p95(times):.0f} ms"
                )


if __name__ == "__main__":
    main()
