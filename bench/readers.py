"""Readers of a large archive: one at a time, in a crowd, and of its exports."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import chain
from pathlib import Path
from random import Random
from statistics import median
from urllib.parse import urlsplit
from uuid import uuid4

from bench import archive, corpus, pages
from bench.pages import Visit
from bench.processes import running
from games.models import Stamp

CLIENTS, CROWD_SECONDS = 20, 20
# The aim for a crowd was set on the other kinds of page.
NOT_IN_CROWD = {
    *("pattern search", "home", "list of players"),
    *("a player's page", "an event's page", "standings"),
}
EXPORTS = ("export.ttn", "export.csv", "export.json", "turns.csv", "jans.csv", "archive.zip")


@contextmanager
def new_site() -> Iterator[str]:
    """Start web processes with an empty cache, and give their host and port."""
    with running("trictrac_site", "serve", "--web-only", "--port", "0") as server:
        assert server.stdout
        site = urlsplit(server.stdout.readline().split()[4]).netloc
        time.sleep(3)  # The other processes start after the address is printed.
        yield site


def _visits(plays: Path, count: int) -> dict[str, list[Visit]]:
    facts = list(map(corpus.facts_of, range(archive.size())))
    return pages.visits(facts, corpus.jans_made(plays, len(facts)), count)


def time_pages(plays: Path, count: int) -> None:
    """Time each kind of page when it is not in the cache.

    Some figures are shared between pages until a game changes. So each request is timed twice:
    just after an edit, when nothing is shared, and again at once at an address that is never kept.
    """
    with new_site() as site, closing(HTTPConnection(site)) as link:
        print(f"{'ms':24} {'after an edit':>15} {'asked again':>15}")
        print(f"{'':24}{' median     p95':>16}{' median     p95':>16}")
        for name, visits in _visits(plays, count).items():
            first, again = [], []
            for visit in visits:
                Stamp.renew()
                first.append(pages.fetch(link, visit))
                again.append(pages.fetch(link, _never_kept(visit)))
            figures = (f"{median(times):8.0f}{pages.p95(times):8.0f}" for times in (first, again))
            print(f"{name:24}{''.join(figures)}", flush=True)


def _never_kept(visit: Visit) -> Visit:
    return visit._replace(path=f"{visit.path}&{uuid4().hex}")


def time_exports() -> None:
    with new_site() as site:
        for name in EXPORTS:
            with closing(HTTPConnection(site)) as link:
                started = time.perf_counter()
                link.request("GET", f"/games/{name}?{pages.COUNTED}")
                response = link.getresponse()
                assert response.status == 200, name
                response.read(1)
                print(f"First byte of {name}: {time.perf_counter() - started:.2f} s", flush=True)
            time.sleep(2)  # The server has to notice that the reader has gone.


def time_crowds(plays: Path, count: int) -> None:
    visits = {name: own for name, own in _visits(plays, count).items() if name not in NOT_IN_CROWD}
    print(f"{len(set(chain.from_iterable(visits.values())))} addresses")
    part = archive.next_part(plays)
    with new_site() as site:
        _crowd("an empty cache", site, visits)
        with closing(HTTPConnection(site)) as link:
            for visit in dict.fromkeys(chain.from_iterable(visits.values())):
                pages.fetch(link, visit)
        _crowd("a full cache", site, visits)
        with running("trictrac_site", "import", part.path) as importing:
            while archive.size() == part.first:
                time.sleep(0.1)
            _crowd("during an import", site, visits)
            assert importing.poll() is None, "The import ended before the clients did."


def _crowd(name: str, site: str, visits: dict[str, list[Visit]]) -> None:
    """Time clients that each ask for one page after another, without a pause."""
    times: list[float] = []
    kinds, end = list(visits.values()), time.monotonic() + CROWD_SECONDS

    def client(seed: int) -> None:
        chance = Random(f"{name} {seed}")
        while time.monotonic() < end:
            # As nginx does, it opens a connection for each request.
            with closing(HTTPConnection(site)) as link:
                times.append(pages.fetch(link, chance.choice(chance.choice(kinds)), check=False))

    with ThreadPoolExecutor(CLIENTS) as pool:
        list(pool.map(client, range(CLIENTS)))
    rate = len(times) / CROWD_SECONDS
    print(f"{CLIENTS} clients, {name}: {rate:.0f} pages a second, p95 {pages.p95(times):.0f} ms")
