"""The pages that the scale benchmark times, each with the population that it must count."""

import gzip
import re
import statistics
import time
from collections.abc import Callable
from http.client import HTTPConnection
from random import Random
from typing import NamedTuple
from urllib.parse import quote

from bench import corpus
from bench.corpus import Facts
from engine.referee.game import replay
from engine.simulation import simulate_game

COUNTED = "simulated=include"


class Visit(NamedTuple):
    """`population` is the first figure on the page, if it can be known from the corpus."""

    path: str
    population: int | None = None


def visits(facts: list[Facts], jans: dict[str, int], count: int) -> dict[str, list[Visit]]:
    chance = Random(1)
    replayed = iter(chance.sample(range(1, len(facts) + 1), count))
    games = [replay(simulate_game(corpus.SEED, number)) for number in range(1, count + 1)]

    def where(path: str, holds: Callable[[Facts], bool]) -> Visit:
        return Visit(f"{path}&{COUNTED}", sum(map(holds, facts)))

    def by_player(path: str) -> Visit:
        n = chance.randrange(corpus.PLAYERS)
        return where(f"{path}?player={n:04}", lambda game: n in game.players)

    def by_source(path: str) -> Visit:
        n = chance.randrange(corpus.SOURCES)
        return where(f"{path}?source={n:02}", lambda game: game.source == n)

    def by_years(path: str, span: int) -> Visit:
        first = chance.randrange(corpus.YEARS.start, corpus.YEARS.stop - span)
        query = f"date_from={first}&date_to={first + span - 1}"
        return where(f"{path}?{query}", lambda game: 0 <= game.year - first < span)

    def by_comment(path: str) -> Visit:
        word = chance.choice(corpus.WORDS)
        return where(f"{path}?comment={quote(word)}", lambda game: game.word == word)

    def by_jan(path: str) -> Visit:
        kind = chance.choice(sorted(jans))
        return Visit(f"{path}?jan={kind}&{COUNTED}", jans[kind])

    def position(turns: range) -> Visit:
        state = chance.choice(games).turns[chance.choice(turns)].before
        return Visit(
            f"/explorer/?position={quote(str(state.position))}&side={state.thrower}&{COUNTED}"
        )

    def pattern() -> Visit:
        points = f"own_grand_jan={chance.randint(0, 6)}&other_petit_jan={chance.randint(0, 3)}"
        return Visit(f"/explorer/patterns/?{points}&{COUNTED}")

    kinds: dict[str, Callable[[], Visit]] = {
        "list": lambda: Visit(f"/games/?page={chance.randint(1, 20)}", len(facts)),
        "search by player": lambda: by_player("/games/"),
        "search by dates": lambda: by_years("/games/", 10),
        "search in comments": lambda: by_comment("/games/"),
        "replay": lambda: Visit(f"/games/{next(replayed)}/?turn=20"),
        "statistics": lambda: Visit(f"/stats/?{COUNTED}", len(facts)),
        "statistics, all jans": lambda: Visit(f"/stats/jans/?{COUNTED}", len(facts)),
        "statistics of a player": lambda: by_player("/stats/"),
        "statistics of a source": lambda: by_source("/stats/"),
        "statistics of 10 years": lambda: by_years("/stats/", 10),
        "statistics of 100 years": lambda: by_years("/stats/", 100),
        "statistics by jan": lambda: by_jan("/stats/"),
        "statistics by comment": lambda: by_comment("/stats/"),
        "luck": lambda: Visit(f"/stats/luck/?{COUNTED}", len(facts)),
        "profiles": lambda: by_player("/stats/profiles/"),
        "explorer, talons": lambda: Visit(f"/explorer/?{COUNTED}"),
        "explorer, turns 2-5": lambda: position(range(1, 5)),
        "explorer, later": lambda: position(range(5, 30)),
        "pattern search": pattern,
        "home": lambda: Visit("/?"),
        "list of players": lambda: Visit(f"/players/?page={chance.randint(1, 8)}"),
        "a player's page": lambda: Visit(f"/players/{chance.randint(1, corpus.PLAYERS)}/?"),
        "an event's page": lambda: Visit(f"/events/{chance.randint(1, corpus.EVENTS)}/?"),
        "standings": lambda: Visit(f"/standings/?{COUNTED}"),
    }
    return {name: [make() for _ in range(count)] for name, make in kinds.items()}


def fetch(link: HTTPConnection, visit: Visit, *, check: bool = True) -> float:
    """Return the milliseconds until the last byte."""
    started = time.perf_counter()
    link.request("GET", visit.path, headers={"Accept-Encoding": "gzip"})
    response = link.getresponse()
    page = response.read()
    elapsed = 1000 * (time.perf_counter() - started)
    assert response.status == 200, (response.status, visit)
    if check and visit.population is not None:
        figure = re.search(r'(?:class="count">|<b>)([0-9,]+)<', gzip.decompress(page).decode())
        assert (int(figure[1].replace(",", "")) if figure else 0) == visit.population, visit
    return elapsed


def p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]
