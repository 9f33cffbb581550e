"""Plant one slip in each of many simulated games, and time its repair: python -m bench.repair

An early slip is one wrong figure in a play or a die, or an omitted play. A late slip is a
checker taken from the wrong point, a neighbouring one, in a play that is legal where it
stands and stops the replay three turns later or more.
"""

import argparse
import statistics
import time
from random import Random
from typing import NamedTuple

from engine.findings import Status
from engine.importing.text.game import read_text
from engine.laws.dice import Dice
from engine.laws.moves import Move, in_order
from engine.notation.record import Action, Record, Turn
from engine.notation.writer import write_game, write_turn
from engine.referee.game import Replay, replay
from engine.repair.search import find_repairs
from engine.simulation import simulate

LATE = 3


class Result(NamedTuple):
    mended: bool
    exact: bool
    seconds: float


def slipped(turn: Turn, late: bool, chance: Random) -> Turn:
    if not isinstance(turn.play, tuple) or not turn.play:
        return turn
    moves = list(turn.play)
    start, end, _ = moves.pop(chance.randrange(len(moves)))
    by = chance.choice([-2, -1, 1, 2])
    kind = "shift" if late else chance.choice(["start", "end", "die", "omit"])
    if kind == "omit":
        return turn._replace(play=Action.OMITTED)
    if kind == "die":
        return turn._replace(dice=Dice.of(chance.choice(turn.dice), chance.randint(1, 6)))
    move = Move(start if kind == "end" else start + by, end if kind == "start" else end + by)
    return (
        turn._replace(play=in_order((*moves, move))) if 1 <= move.start < move.end <= 25 else turn
    )


def plant(record: Record, late: bool, chance: Random) -> tuple[Replay, Turn]:
    while True:
        turns = record.turns
        index = chance.randrange(len(turns))
        turns[index] = slipped(original := turns[index], late, chance)
        game = replay(next(read_text(write_game(record._replace(entries=tuple(turns))))))
        if game.status is Status.INVALID and (len(game.turns) - index >= LATE) == late:
            return game, original


def attempt(game: Replay, original: Turn) -> Result:
    started = time.perf_counter()
    first_three = find_repairs(game).proposals[:3]
    seconds = time.perf_counter() - started
    texts = (game.record.text.replace(f"\n{p.printed}\n", f"\n{p.text}\n") for p in first_three)
    mended = any(replay(next(read_text(text))).status is Status.VALID for text in texts)
    return Result(mended, write_turn(original) in [p.text for p in first_three], seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400)
    chance = Random(1)
    results: dict[str, list[Result]] = {"early": [], "late": []}
    for number, record in enumerate(simulate(parser.parse_args().games, seed=6)):
        late = bool(number % 2)
        results["late" if late else "early"].append(attempt(*plant(record, late, chance)))
    results["all"] = results["early"] + results["late"]
    print("slips  games  made valid  the very play  median s  slowest s")
    for name, found in results.items():
        mended, exact, seconds = zip(*found, strict=True)
        print(
            f"{name:5}  {len(found):5}  {statistics.mean(mended):10.1%}"
            f"  {statistics.mean(exact):13.1%}"
            f"  {statistics.median(seconds):8.3f}  {max(seconds):9.2f}"
        )


if __name__ == "__main__":
    main()
