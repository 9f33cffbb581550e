"""The evaluator's strength, calibration and speed, and those of its reviews and rollouts.

python -m bench.evaluator [STEP...] [--games N] [--training FOLDER]
"""

import argparse
import gc
import gzip
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np

import engine
from engine.evaluation import advice
from engine.evaluation.review import grade, review, review_turn, summary
from engine.evaluation.rollouts import LEADING, roll_out
from engine.laws.dice import Dice
from engine.laws.side import WHITE, Side
from engine.live.computer import LEVELS, decide
from engine.live.game import Game
from engine.notation.record import Record
from engine.referee.game import Replay
from engine.referee.state import State, Terms, state_at
from engine.simulation import simple_turn
from training import compiled

ROOT = Path(__file__).parent.parent
TERMS = Terms()
DISPUTED = "1:8 3:1 6:2 8:2 10:2 / 1:6 3:1 4:1 5:1 7:2 8:2 12:2"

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


def told(shares: Sequence[float], decimals: int = 2) -> str:
    margin = 1.96 * statistics.stdev(shares) / len(shares) ** 0.5
    return f"{statistics.fmean(shares):.{decimals}%} ± {margin:.{decimals}%}"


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
            started = time.process_time()
            advice.advise(*throw, depth=each)
            times.append(1000 * (time.process_time() - started))
        print(
            f"Depth {each}: median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms"
        )


def _soumille() -> Record:
    (record,) = engine.read_file(ROOT / "games/historical/soumille-1738.ttn")
    return record


def reviews(options: argparse.Namespace) -> None:
    """The processor's time for a review, and how far its second look agrees with full depth 2."""
    baseline = gzip.decompress((ROOT / "games/historical/baseline.ttn.gz").read_bytes())
    samples = {
        "Soumille's game": [engine.replay(_soumille())],
        "The expert": [engine.replay(r) for r in islice(engine.read_games(baseline), 10)],
        "Level 3": [_self_play(3, seed) for seed in range(10)],
    }
    for name, games in samples.items():
        times = []
        for _round in range(5):
            started = time.process_time()
            turns = [turn for game in games for turn in review(game)]
            times.append(1000 * (time.process_time() - started) / len(turns))
        print(f"{name}: {min(times):.1f} to {max(times):.1f} ms a turn, in five rounds")
        again = sum(turn.depth == 2 for turn in turns)
        print(f"{again} of its {len(turns)} turns had a second look")
    judged = [each for game in samples["Level 3"] for each in game.turns]
    pairs = [
        (grade(turn.loss), grade(review_turn(each, TERMS, 2).loss))
        for each, turn in zip(judged, turns, strict=True)
        if turn.depth == 2
    ]
    same, withdrawn = sum(a == b for a, b in pairs), sum(not a for a, _ in pairs)
    print(f"Of {len(pairs)} second looks, {withdrawn} withdrew the grade; {same} match depth 2")


def levels(options: argparse.Namespace) -> None:
    """Each level's error rate when it plays itself, for games/replay/story.py."""
    for level in LEVELS:
        games = [list(review(_self_play(level, n))) for n in range(max(options.games // 50, 2))]
        rates = [summary(turns, side)["error_rate"] for turns in games for side in Side]
        print(f"Level {level}, in {len(games)} games: {told(rates, 3)}", flush=True)


def _self_play(level: int, seed: int) -> Replay:
    die, chance = partial(Random(seed).randint, 1, 6), Random(f"whims {seed}")
    game = Game(TERMS, own_marking=False).begin(die)
    while game.turn:
        game = game.apply(decide(game.turn, level, chance), die)
    return engine.replay(Record(entries=tuple(past.judged(TERMS).turn for past in game.past)))


def rollouts(options: argparse.Namespace) -> None:
    """The time for one rollout, then how often an interval holds the mean of all the seeds."""
    choices = advice.advise(state_at(DISPUTED, WHITE, "0/6 0/10b"), Dice(4, 2))
    started = time.process_time()
    found = roll_out(WHITE, advice.leading(choices, LEADING), TERMS)
    widest = max(result.behind_margin for result in found)
    print(f"{len(found)} choices: {time.process_time() - started:.0f} s, to ± {widest:.1%}")
    runs = [roll_out(WHITE, choices[:2], TERMS, 72, seed) for seed in range(options.games // 5)]
    firsts = [next(each for each in run if each.play == choices[0].play) for run in runs]
    leads = [b.behind if a.play == choices[0].play else -b.behind for a, b in runs]
    for name, values, margins in (
        ("a chance", [each.wins for each in firsts], [each.margin for each in firsts]),
        ("a difference", leads, [second.behind_margin for _, second in runs]),
    ):
        truth = statistics.fmean(values)
        held = sum(abs(v - truth) <= m for v, m in zip(values, margins, strict=True))
        print(f"The interval of {name} holds for {held} of {len(runs)} seeds")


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


STEPS = {
    step.__name__: step
    for step in (speed, strength, calibration, depth, reviews, levels, rollouts, curve)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", nargs="*", default=list(STEPS))
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--training", type=Path)
    asked = parser.parse_args()
    gc.set_threshold(50_000, 20, 100)  # As a worker does.
    for name in asked.steps:
        STEPS[name](asked)
