"""Hold many games in progress on a real server: python -m bench.live [--games 100]

Each player asks what his page would. He polls once a second, fetches the page's state when the
game has changed, and plays after a pause. One game in five is against the computer at level 4,
and one in ten begins 2,000 turns long. The archive is a temporary one, on SQLite.
"""

import argparse
import json
import os
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPConnection
from random import Random
from statistics import median
from typing import Any, NamedTuple
from urllib.parse import urlencode, urlsplit

from bench.pages import p95
from bench.processes import running
from engine.laws.side import Side
from engine.live.game import Game
from engine.live.turn import Awaited, Ecole, Marks
from engine.referee.state import Terms
from trictrac_site.launcher.database import open_archive

LONG_GAME = 2000
CSRF_TOKEN = "x" * 32

# Milliseconds, by what was asked.
Times = dict[str, list[float]]


class Player(NamedTuple):
    key: str
    secret: str
    kind_of_move: str
    turns: int


def long_game() -> Game:
    """Nobody marks a point in its first turns, so it does not end."""
    die = partial(Random(1).randint, 1, 6)
    game = Game(Terms(), own_marking=True).begin(die)
    while game.turn and len(game.past) < LONG_GAME:
        turn = game.turn
        nothing = Ecole(taken=False) if turn.awaited is Awaited.ECOLE else Marks(0)
        game = game.apply(turn.choices()[0] if turn.awaited is Awaited.PLAY else nothing, die)
    assert game.turn
    return game._replace(own_marking=False).throw(game.turn.before, LONG_GAME + 1, die)


def seat_players(games: int) -> list[Player]:
    from games.live import starting
    from games.live.seats import Person

    players, long = [], long_game()
    for n in range(games):
        host, guest = (Person(None, f"{side} {n}".replace(" ", "-"), str(n)) for side in Side)
        game, level, kind = Game(Terms(), own_marking=False), 0, "a move between people"
        if n % 5 == 0:
            level, kind = 4, "a move, with the reply of level 4"
        elif n % 10 == 1:
            game, kind = long, f"a move after {LONG_GAME:,} turns"
        live = starting.start(host, "Host", game, level=level, private=False)
        if not level:
            starting.join(live, live.invitation, guest, "Guest")
        people = (host,) if level else (host, guest)
        players += [Player(live.key, each.secret, kind, len(game.past)) for each in people]
    return players


def play(port: int, player: Player, until: float, pause: float, times: Times) -> None:
    connection, chance = HTTPConnection("127.0.0.1", port), Random(player.secret)
    headers = {
        "Cookie": f"seat={player.secret}; csrftoken={CSRF_TOKEN}",
        "X-CSRFToken": CSRF_TOKEN,
        "Content-Type": "application/x-www-form-urlencoded",
    }

    def ask(what: str, path: str, body: str | None = None, **more: str) -> tuple[Any, str]:
        started = time.perf_counter()
        connection.request("POST" if body else "GET", path, body, headers | more)
        answer = connection.getresponse()
        content = answer.read()
        times[what].append(1000 * (time.perf_counter() - started))
        assert answer.status in (200, 304), (answer.status, content)
        return json.loads(content or "null"), answer.headers.get("ETag", "")

    etag, rows, thought_until = "", player.turns, 0.0
    state: dict[str, Any] = {"version": 0, "choices": None}
    time.sleep(chance.uniform(0, pause))
    while time.monotonic() < until:
        path = f"/play/{player.key}/state/?rows={rows}"
        if state["choices"] and time.monotonic() > thought_until:
            chosen = chance.choice(state["choices"]["plays"])["play"]
            sent = urlencode({"action": "play", "value": chosen, "version": state["version"]})
            state, _etag = ask(player.kind_of_move, path, sent)
            thought_until = time.monotonic() + chance.uniform(0.5, 1.5) * pause
        changed, etag = ask("a poll", f"/api/v1/live/{player.key}/", **{"If-None-Match": etag})
        if changed and changed["version"] != state["version"]:
            state, _etag = ask("the page's state after the other's move", path)
            thought_until = time.monotonic() + chance.uniform(0.5, 1.5) * pause
        rows = state["first_row"] + state["rows"].count("<li")
        time.sleep(1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--pause", type=float, default=5, help="a player's mean thinking time")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(TRICTRAC_DATA_DIR=folder, DATABASE_URL="", REDIS_URL="")
        open_archive()
        from games.models import Stamp

        players, times = seat_players(asked.games), defaultdict[str, list[float]](list)
        stamps = list(Stamp.objects.values())
        with running("trictrac_site", "serve", "--port", "0") as server:
            assert server.stdout
            port = urlsplit(server.stdout.readline().split()[4]).port or 0
            until = time.monotonic() + asked.seconds
            sit = partial(play, port, until=until, pause=asked.pause, times=times)
            with ThreadPoolExecutor(len(players)) as pool:
                list(pool.map(sit, players))
        assert list(Stamp.objects.values()) == stamps, "Playing emptied the page cache."
    times["all moves (aim: p95 under 100 ms)"] = [
        each for what in list(times) if what.startswith("a move") for each in times[what]
    ]
    for what, found in sorted(times.items()):
        print(f"{what}: {len(found):,} times, median {median(found):.0f}, p95 {p95(found):.0f} ms")
    print("The stamps of the page cache did not change.")


if __name__ == "__main__":
    main()
