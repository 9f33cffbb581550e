"""Time the home page and /healthz while anonymous clients flood each costly route in turn.

python -m bench.staying_up [--clients 6] [--seconds 5]

It starts a site of its own, with one web process, in a temporary folder.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from random import Random
from typing import Any, NamedTuple
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from engine import limits
from engine.laws.dice import Dice
from engine.laws.plays import legal_plays
from engine.laws.side import WHITE
from engine.notation.record import Clauses, Record, Turn
from engine.notation.writer import write_game
from engine.referee.state import State, Terms
from engine.referee.turn import judge_turn

TRICTRAC = [sys.executable, "-m", "trictrac_site"]
_REQUEST_NUMBERS = count()


class Call(NamedTuple):
    path: str
    body: dict[str, Any] | None = None
    cached: bool = False


WATCHED = {"home": Call("/", cached=True), "home, afresh": Call("/"), "/healthz": Call("/healthz")}


def endless_game(length: int) -> str:
    """A game whose players never mark their points, so that it has many faults and no end."""
    chance, state, turns = Random(1), State(WHITE), []
    for number in range(1, length + 1):
        dice = Dice.of(chance.randint(1, 6), chance.randint(1, 6))
        play = chance.choice(list(legal_plays(state.board, dice, frozenset()))).moves
        turn = Turn(number, state.thrower, dice, play, Clauses(marks=0, gives=0))
        turns.append(turn)
        state = judge_turn(state, turn, Terms()).after
    return write_game(Record(entries=tuple(turns)))


def costly_calls() -> dict[str, Call]:
    """Game 1 is as long as a game may be. Game 2 is nearly as long as a visitor may send."""
    text = endless_game(590)
    return {
        "editor, 150 kB": Call("/api/v1/editor/", {"text": "x\n" * 75_000}),
        "editor, 590 turns": Call("/api/v1/editor/", {"text": text}),
        "study": Call("/api/v1/study/", {"text": text, "dice": "6-5", "play": "best"}),
        "advice": Call("/api/v1/advice/?position=1:9+6:2+8:2+9:2/1:15&dice=2-1&depth=2"),
        "replay": Call("/games/1/"),
        "scenes": Call("/games/1/scenes/"),
        "print, 5,000 turns": Call("/games/1/print/"),
        "print, 590 turns": Call("/games/2/print/"),
        "picture": Call("/games/2/board.png"),
        "turns": Call("/api/v1/games/1/turns/"),
        "export": Call("/games/export.json"),
        "statistics": Call("/stats/jans/"),
        "schema": Call("/api/v1/schema/"),
    }


@contextmanager
def site() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        # Without an allowance to run out of, the flood lasts as long as the measurement.
        own = {"TRICTRAC_DATA_DIR": folder, "TRICTRAC_COSTLY_SECONDS_A_MINUTE": "1000"}
        environment = os.environ | own | {"TRICTRAC_WRITES_A_MINUTE": "1000000"}
        for length in (limits.GAME_TURNS, 590):
            game = endless_game(length).encode()
            subprocess.run([*TRICTRAC, "import", "-"], input=game, env=environment, check=True)
        serve = [*TRICTRAC, "serve", "--web-only", "--port", "0", "--processes", "1"]
        with subprocess.Popen(serve, env=environment, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                yield server.stdout.readline().split()[4].rstrip("/")
            finally:
                server.terminate()


def ask(address: str, call: Call) -> int:
    """Return the status."""
    url = address + call.path
    if not call.cached:  # A made-up parameter keeps the cache from answering.
        url += f"{'&' if '?' in call.path else '?'}n={next(_REQUEST_NUMBERS)}"
    body = json.dumps(call.body).encode() if call.body else None
    try:
        with urlopen(Request(url, body, {"Content-Type": "application/json"})) as response:
            response.read()
            return int(response.status)
    except HTTPError as error:
        return error.code


def flood(address: str, call: Call, clients: int, seconds: float) -> str:
    """Return the slowest answers of the watched pages, and the statuses that the flood got."""
    end, statuses = time.monotonic() + seconds, []

    def keep_asking() -> None:
        while time.monotonic() < end:
            statuses.append(ask(address, call))
            time.sleep(0.2)

    slowest = dict.fromkeys(WATCHED, 0.0)
    with ThreadPoolExecutor(clients) as pool:
        flooding = [pool.submit(keep_asking) for _ in range(clients)]
        while not all(client.done() for client in flooding):
            for name, watched in WATCHED.items():
                started = time.monotonic()
                assert ask(address, watched) == 200
                slowest[name] = max(slowest[name], time.monotonic() - started)
            time.sleep(0.1)
    times = "  ".join(f"{name} {1000 * taken:4.0f} ms" for name, taken in slowest.items())
    return f"{times}  {dict(Counter(statuses))}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=6)
    parser.add_argument("--seconds", type=float, default=5)
    options = parser.parse_args()
    with site() as address:
        for watched in WATCHED.values():
            ask(address, watched)
        for name, call in costly_calls().items():
            print(f"{name:20}{flood(address, call, options.clients, options.seconds)}", flush=True)


if __name__ == "__main__":
    main()
