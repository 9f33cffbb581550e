"""Large files of simulated games, varied in players, dates, sources and comments."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import cycle, groupby, islice
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from engine.importing.text.game import read_text
from engine.notation.record import Record
from engine.notation.tags import write_tag
from engine.notation.writer import write_game
from engine.referee.game import replay
from engine.simulation import simulate_game

SEED = 8
PLAYERS, SOURCES, EVENTS = 1000, 40, 200
YEARS = range(1650, 2026)
WORDS = ("bold", "prudent", "hardi", "étourdi", "tardif", "forced", "unlucky", "heureux")


class Facts(NamedTuple):
    """What a game was given, so that a page's population can be checked."""

    players: list[int]
    source: int
    event: int
    year: int
    month: int
    word: str


def player(number: int) -> str:
    return f"Simulated player {number:04}"


def plays(folder: Path, count: int) -> Path:
    """Simulating is slow, so the games are kept for the next run."""
    path = folder / f"plays-{count}.ttn"
    if not path.exists():
        draft = path.with_suffix(".part")
        with draft.open("w") as file, ProcessPoolExecutor() as pool:
            file.writelines(pool.map(_simulated, range(1, count + 1), chunksize=50))
        draft.rename(path)
    return path


def _simulated(number: int) -> str:
    return write_game(simulate_game(SEED, number)) + "\n"


def turns_of_each(path: Path) -> Iterator[list[str]]:
    with path.open() as file:
        for are_turns, lines in groupby(file, key=lambda line: line[0].isdigit()):
            if are_turns:
                yield [line.rstrip() for line in lines]


def jans_made(source: Path, games: int) -> dict[str, int]:
    """For each kind of jan, how many of the first `games` that `write` gives make it."""
    kinds = of_each_play(source, "jans", _kinds_of_jan)
    return Counter(kind for each in islice(cycle(kinds), games) for kind in each)


def _kinds_of_jan(record: Record) -> list[str]:
    return sorted({jan.kind for turn in replay(record).turns for jan in turn.jans})


def of_each_play(source: Path, name: str, compute: Callable[[Record], Any]) -> list[Any]:
    """Return what `compute` gives for each simulated game. It is kept as JSON for the next run."""
    path = source.with_suffix(f".{name}.json")
    if not path.exists():
        with ProcessPoolExecutor() as pool:
            found = pool.map(partial(_computed, compute), turns_of_each(source), chunksize=50)
            path.with_suffix(".part").write_text(json.dumps(list(found)))
        path.with_suffix(".part").rename(path)
    return list(json.loads(path.read_text()))


def _computed(compute: Callable[[Record], Any], turns: list[str]) -> Any:
    return compute(next(read_text("\n".join(turns))))


def facts_of(number: int) -> Facts:
    chance = Random(number)
    return Facts(
        players=chance.sample(range(PLAYERS), 2),
        source=chance.randrange(SOURCES),
        event=chance.randrange(EVENTS),
        year=chance.choice(YEARS),
        month=chance.randint(1, 12),
        word=chance.choice(WORDS),
    )


def write(path: Path, source: Path, numbers: range) -> int:
    """Write games under fresh tags, and return how many turns they have.

    Past the end of `source`, its plays come round again.
    """
    games = list(turns_of_each(source))
    total = 0
    with path.open("w", encoding="utf-8") as file:
        for number in numbers:
            game, turns = facts_of(number), games[number % len(games)].copy()
            tags = {
                "White": player(game.players[0]),
                "Black": player(game.players[1]),
                "Source": f"Simulated source {game.source:02}",
                "Event": f"Simulated event {game.event:03}",
                "Date": f"{game.year}-{game.month:02}",
                "Round": str(number),
                "Simulated": f"seed {SEED}",
            }
            turns[number % len(turns)] += f" {{A simulated remark: {game.word}.}}"
            print(*(write_tag(*tag) for tag in tags.items()), "", *turns, "", sep="\n", file=file)
            total += len(turns)
    return total
