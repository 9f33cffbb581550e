"""The evaluator's strength, calibration and speed, and its agreement with the masters.

python -m bench.evaluator [STEP...] [--games N] [--training FOLDER]
"""

import argparse
import json
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np

import engine
from engine.evaluation import advice
from engine.evaluation.review import review
from engine.importing.turns import read_play
from engine.laws.dice import Dice
from engine.laws.side import WHITE
from engine.notation.numbering import OWN
from engine.notation.record import Action, Turn
from engine.referee.state import State, Terms, state_at
from engine.referee.turn import judge_turn
from engine.simulation import simple_turn
from training import compiled

ROOT = Path(__file__).parent.parent
TERMS = Terms()
WIDE_MARGIN = 0.02

Player = Callable[[State, Dice], State]


def expert(state: State, dice: Dice, depth: int = 1) -> State:
    return advice.advise(state, dice, depth=depth)[0].after


def played(
    state: State, white: Player, black: Player, seed: object
) -> Iterator[tuple[State, Dice]]:
    """Each state with its throw, then the last. A seed gives the same dice, whatever is played."""
    chance = Random(str(seed))
    while True:
        dice = Dice.of(chance.randint(1, 6), chance.randint(1, 6))
        yield state, dice
        if state.over:
            return
        state = (white if state.thrower is WHITE else black)(state, dice)


def white_won(state: State) -> bool:
    return state.score.white.trous > state.score.black.trous


def told(shares: Sequence[float]) -> str:
    margin = 1.96 * statistics.stdev(shares) / len(shares) ** 0.5
    return f"{statistics.fmean(shares):.2%} ± {margin:.2%}"


def strength(options: argparse.Namespace) -> None:
    whim = Random(1)

    def simple(state: State, dice: Dice) -> State:
        return simple_turn(state, 0, dice, TERMS, whim).after

    seats = [(expert, simple), (simple, expert)]
    ends = [list(played(State(), *seats[n % 2], n))[-1][0] for n in range(options.games)]
    wins = [float(white_won(end) != n % 2) for n, end in enumerate(ends)]
    print(f"Against the simple player, in {options.games} games: {told(wins)}")


def calibration(options: argparse.Namespace) -> None:
    """The interval comes from the spread between games, since one game's positions go together."""
    sums = np.zeros((options.games, 5, 3))
    for n in range(options.games):
        *states, end = (state for state, _ in played(State(), expert, expert, f"self {n}"))
        for state, given in zip(states, advice.chances(states, TERMS), strict=True):
            won = white_won(end) == (state.thrower is WHITE)
            sums[n, min(int(5 * given), 4)] += 1, given, won
    for fifth in range(5):
        counts, given, won = sums[:, fifth].T
        bias = (won - given).sum() / counts.sum()
        margin = 1.96 * np.sqrt(((won - given - bias * counts) ** 2).sum()) / counts.sum()
        print(
            f"Given {given.sum() / counts.sum():.1%}, won {won.sum() / counts.sum():.1%} ± "
            f"{margin:.1%}"
        )


def depth(options: argparse.Namespace) -> None:
    """Games would need millions of turns to tell, so depth 2 judges depth 1's choices instead."""
    losses = []
    for n in range(max(options.games // 100, 2)):
        throws = list(played(State(), expert, expert, f"depth {n}"))[:-1]
        deep = [(expert(*throw), advice.advise(*throw, depth=2)) for throw in throws]
        losses.append(
            sum(cs[0].wins - next(c.wins for c in cs if c.after == after) for after, cs in deep) / 2
        )
    print(
        f"By depth 2's own measure, depth 1 loses this much of a game for each side: {told(losses)}"
    )


def speed(options: argparse.Namespace) -> None:
    throws = list(played(State(), expert, expert, "speed"))[:-1]
    for each in advice.DEPTHS:
        times = []
        for throw in throws:
            started = time.perf_counter()
            advice.advise(*throw, depth=each)
            times.append(1000 * (time.perf_counter() - started))
        print(
            f"Depth {each}: median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms"
        )
    (record,) = engine.read_file(ROOT / "games/historical/soumille-1738.ttn")
    started = time.perf_counter()
    list(review(engine.replay(record)))
    print(f"Soumille's game: {time.perf_counter() - started:.2f} s")


def masters(options: argparse.Namespace) -> None:
    """Where it differs by a wide margin, both choices are played out with the same dice."""
    lines = (ROOT / "tests/data/advice.jsonl").read_text("utf-8").splitlines()
    cases = [
        c
        for c in map(json.loads, lines)
        if not (c["disputed"] or "filler" in c.get("doubt", "") or "variant" in c)
    ]
    agreed, seen = 0, set()
    for case in cases:
        state, dice = state_at(case["position"], WHITE, case["score"]), Dice.of(*case["dice"])
        choices = advice.advise(state, dice)
        plays = [read_play(play, OWN, WHITE) for play in case["best"] if play != "holds"]
        boards = [
            judge_turn(state, Turn(0, WHITE, dice, play), TERMS).after.board for play in plays
        ]
        his = next(
            c
            for c in choices
            if (c.after.board in boards if plays else c.play is not Action.LEAVES)
        )
        agreed += his is choices[0]
        if (margin := choices[0].wins - his.wins) > WIDE_MARGIN and (state, dice) not in seen:
            seen.add((state, dice))
            gains = [
                _rollout(choices[0].after, n) - _rollout(his.after, n)
                for n in range(options.games // 10)
            ]
            print(
                f"{case['source']}: {case['best'][0]} loses {margin:.1%}; played out, {told(gains)}"
            )
    print(f"Its first choice is the master's in {agreed} of {len(cases)} cases.")


def _rollout(state: State, seed: int) -> float:
    """White's chance once this relevé is over, which is where the masters' reasons end."""
    for end, _dice in played(state, expert, expert, f"out {seed}"):
        if end.releve > state.releve:
            break
    (wins,) = advice.chances([end], TERMS)
    return wins if end.thrower is WHITE else 1 - wins


def curve(options: argparse.Namespace) -> None:
    """Each net kept in training against the shipped one, with each set of dice from both seats."""
    with tempfile.TemporaryDirectory() as folder:
        code = compiled.library(Path(folder))
    shipped = compiled.load_weights(ROOT / "engine/evaluation/weights.npz")
    kept = options.training.glob("after-*.npz") if options.training else ()
    for millions, path in sorted((int(path.stem.partition("-")[2]), path) for path in kept):
        shares = np.zeros(2 * options.games, np.float32)
        code.duel(compiled.load_weights(path), shipped, len(shares), 1, shares)
        print(
            f"After {millions} million turns, in {2 * len(shares)} games: {told(shares.tolist())}"
        )


STEPS = {step.__name__: step for step in (speed, strength, calibration, depth, masters, curve)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", nargs="*", default=list(STEPS))
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--training", type=Path)
    asked = parser.parse_args()
    for name in asked.steps:
        STEPS[name](asked)
