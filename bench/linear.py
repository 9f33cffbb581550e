"""Time the reader on hostile texts at one size and at ten times it: python -m bench.linear

Linear work takes about ten times as long, and quadratic work a hundred. Exits with 1 if any
takes over thirty times as long.
"""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product

import engine

STARTS = [
    *("", "[White", '[White "', "[White «", '[Position "', '[Score "', '[Date "', "{", "1."),
    *(
        "1. White 6-5:",
        "1. White 6-5: 1-7 1-6",
        "1. White 6-5: 1-7; ecole",
        "1. 65 1-7 (",
        "1. 65 1-7\n",
    ),
    *("dice;play\n", "dice;play\n65;", "dice;play;x\n65;1-7;"),
]
RUNS = [
    *(
        " ",
        ":",
        "-",
        ",",
        ";",
        "a",
        "1",
        "a ",
        "1 ",
        "1-",
        "(",
        "(a)",
        "[",
        "]",
        "] [",
        '"',
        "«",
        "»",
    ),
    *("{", "}", "{}", "\\", "'", "!", "\v", "\ufeff", "\u200b", "\u0301", "<cell A1: ", "ecole "),
    *("1-7 ", " 2. 65: 1-7", "65: ", '[a "', "white ", "\n", "\n{", "\na {", "\n{a}", "\n1-2"),
    *("\na", '\n[a "b"]', '\n65 1-7\n[a "b"]', "\n65;1-7\ndice;play", "\n65;2026-01-07"),
]
SMALL, MOST = 4_000, 30


def seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def read(text: str) -> None:
    with suppress(engine.UnreadableFile):
        for record in engine.read_games(text):
            engine.replay(record)
            engine.write_game(record)


def timings() -> Iterator[tuple[float, float, str]]:
    for start, run, end in product(STARTS, RUNS, ("", "]")):
        small, large = (start + run * (size // len(run)) + end for size in (SMALL, 10 * SMALL))
        one, ten = seconds(lambda: read(small)), seconds(lambda: read(large))  # noqa: B023
        yield ten, ten / max(one, 0.002), f"{start!r} + {run!r} * n + {end!r}"


def main() -> None:
    found = list(timings())
    steepest = max(found, key=lambda timing: timing[1])
    for took, growth, text in [*sorted(found, reverse=True)[:5], steepest]:
        print(f"{took:5.2f} s for {10 * SMALL:,} characters, × {growth:3.0f}: {text}")
    print(f"{len(found):,} shapes")
    sys.exit(steepest[1] > MOST)


if __name__ == "__main__":
    main()
