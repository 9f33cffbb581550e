"""Time `trictrac check` beside python-chess reading PGN: python -m bench.check_speed

Each side runs in a fresh process, so no cache has seen the games, and its time on a file
of one game is taken off as start-up. The rounds alternate, and the fastest of each counts.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import chess
import chess.pgn

from engine.notation.writer import write_games
from engine.simulation import simulate

CHECK = [sys.executable, "-m", "trictrac_site", "check"]
READ_PGN = [
    sys.executable,
    "-c",
    "import sys, chess.pgn\nfile = open(sys.argv[1])\nwhile chess.pgn.read_game(file): pass",
]
PLIES_A_GAME = 80


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def write_trictrac(path: Path, games: int) -> int:
    records = list(simulate(games, seed=1))
    path.write_text("".join(write_games(records)), encoding="utf-8")
    return sum(len(record.entries) for record in records)


def write_chess(path: Path, games: int) -> int:
    chance, plies = random.Random(1), 0
    with path.open("w") as file:
        for _ in range(games):
            board = chess.Board()
            while board.ply() < PLIES_A_GAME and (moves := list(board.legal_moves)):
                board.push(chance.choice(moves))
            plies += board.ply()
            print(chess.pgn.Game.from_board(board), end="\n\n", file=file)
    return plies


def run(command: list[str], path: Path) -> Cost:
    """Processor time and peak memory. A small parent starts it, since a child inherits its peak."""
    measure = (
        "import resource, subprocess, sys\n"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)\n"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN)\n"
        "print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)"
    )
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    output = subprocess.check_output(
        [sys.executable, "-c", measure, *command, path], env=environment
    )
    return Cost(*map(float, output.split()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        files = {
            key: Path(name, key) for key in ("1.ttn", "tenth.ttn", "all.ttn", "1.pgn", "all.pgn")
        }
        turns = write_trictrac(files["all.ttn"], options.games) - write_trictrac(files["1.ttn"], 1)
        plies = write_chess(files["all.pgn"], options.games) - write_chess(files["1.pgn"], 1)
        write_trictrac(files["tenth.ttn"], options.games // 10)
        rounds = [
            {
                key: run(CHECK if key.endswith("ttn") else READ_PGN, path)
                for key, path in files.items()
            }
            for _ in range(options.rounds)
        ]
    best = {key: min(costs[key] for costs in rounds) for key in files}
    turn_rate = turns / (best["all.ttn"].seconds - best["1.ttn"].seconds)
    ply_rate = plies / (best["all.pgn"].seconds - best["1.pgn"].seconds)
    print(f"trictrac check: {turn_rate:,.0f} turns/s over {turns:,} turns")
    print(f"python-chess:   {ply_rate:,.0f} plies/s over {plies:,} plies")
    print(f"ratio:          {turn_rate / ply_rate:.2f}")
    for key, games in (
        ("1.ttn", 1),
        ("tenth.ttn", options.games // 10),
        ("all.ttn", options.games),
    ):
        print(f"{games:>6} games:   {best[key].seconds:.2f} s, {best[key].megabytes:.0f} MB")


if __name__ == "__main__":
    main()
