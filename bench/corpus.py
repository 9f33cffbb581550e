"""Large files of simulated games, varied in players, dates, sources and comments."""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from engine.importing.text.game import read_text
from engine.notation.tags import write_tag
from engine.notation.writer import write_games
from engine.referee.game import replay
from engine.simulation import simulate

SEED = 8
PLAYERS, SOURCES, EVENTS = 1000, 40, 200
YEARS = range(1650, 2026)
WORDS = ("bold", "prudent", "hardi", "étourdi", "tardif", "forced", "unlucky", "heureux")


class Facts(NamedTuple):
    """What a game was given, so that a page's population can be checked."""

    players: list[int]
    source: int
    year: int
    word: str
    turns: int


def player(number: int) -> str:
    return f"Simulated player {number:04}"


def plays(folder: Path, count: int) -> Path:
    """Simulating is slow, so the games are kept for the next run."""
    path = folder / f"plays-{count}.ttn"
    if not path.exists():
        draft = path.with_suffix(".part")
        with draft.open("w") as file:
            file.writelines(write_games(simulate(count, SEED)))
        draft.rename(path)
    return path


def _turns_of_each(path: Path) -> Iterator[list[str]]:
    turns: list[str] = []
    with path.open() as file:
        for line in file:
            if line[0].isdigit():
                turns.append(line.rstrip())
            elif turns:
                yield turns
                turns = []
    yield turns


def jans_made(source: Path, games: int) -> dict[str, int]:
    """For each kind of jan, how many of the first `games` that `write` gives make it."""
    kinds = [
        {jan.kind for turn in replay(record).turns for jan in turn.jans}
        for turns in islice(_turns_of_each(source), games)
        for record in read_text("\n".join(turns))
    ]
    return Counter(kind for each in islice(cycle(kinds), games) for kind in each)


def write(path: Path, source: Path, numbers: range) -> list[Facts]:
    """Write games under fresh tags. Past the end of `source`, its plays come round again."""
    games = (turns for each in cycle([source]) for turns in _turns_of_each(each))
    facts = []
    with path.open("w", encoding="utf-8") as file:
        for number, turns in zip(numbers, islice(games, numbers.start, None), strict=False):
            chance = Random(number)
            drawn = (
                chance.sample(range(PLAYERS), 2),
                chance.randrange(SOURCES),
                chance.choice(YEARS),
            )
            facts.append(game := Facts(*drawn, chance.choice(WORDS), len(turns)))
            tags = {
                "White": player(game.players[0]),
                "Black": player(game.players[1]),
                "Source": f"Simulated source {game.source:02}",
                "Event": f"Simulated event {chance.randrange(EVENTS):03}",
                "Date": f"{game.year}-{chance.randint(1, 12):02}",
                "Round": str(number),
                "Simulated": f"seed {SEED}",
            }
            turns[chance.randrange(len(turns))] += f" {{A simulated remark: {game.word}.}}"
            print(*(write_tag(*tag) for tag in tags.items()), "", *turns, "", sep="\n", file=file)
    return facts
