"""Compare choices by playing each of them out many times.

In a trial, the evaluator plays both sides at depth 1 until the game or the relevé ends, and the
net then gives the chance at that score. A trial gives every choice the same dice, and each run
of 36 trials begins with each of the 36 throws once. Both lessen the part that luck plays.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from engine.evaluation.advice import Choice, chances, chances_of, outcomes
from engine.laws.dice import THROWS, Dice
from engine.laws.moves import Moves
from engine.laws.side import WHITE, Side
from engine.notation.record import Action
from engine.notation.writer import write_play
from engine.referee.state import State, Terms

# So many of the best choices are played out.
LEADING = 5
# With this many trials, every pair of first throws comes exactly once.
TRIALS = 36 * 36
_ALL_THROWS = [dice for dice in THROWS for _ in range(dice.chances)]
_ROUND = len(_ALL_THROWS)
# A few trials may all miss a rare upset. Adding this to their squared deviations allows for one.
_UNSEEN_UPSET = 0.5

# The chooser's chance at the end of one trial, for each choice.
Trial = Sequence[float]


class Result(NamedTuple):
    """A choice that was played out. Each margin is half of a 95% interval.

    `behind` is how far it fell short of the best. The two had the same dice, so `behind_margin`
    is measured on their difference, trial by trial.
    """

    play: Moves | Action
    wins: float
    margin: float
    behind: float
    behind_margin: float


def roll_out(
    side: Side, choices: Sequence[Choice], terms: Terms, trials: int = TRIALS, seed: int = 0
) -> list[Result]:
    """Play out each of this side's choices, and return them with the best first."""
    played = [trial for each in rounds(side, choices, terms, trials, seed) for trial in each]
    return results(choices, played)


def rounds(
    side: Side, choices: Sequence[Choice], terms: Terms, trials: int, seed: int, done: int = 0
) -> Iterator[list[Trial]]:
    """Yield the trials 36 at a time, going on after the first `done` of them."""
    for first in range(done, trials, _ROUND):
        numbers = range(first, min(first + _ROUND, trials))
        starts = [choice.after for _ in numbers for choice in choices]
        dice = [throws_of_trial(number, seed) for number in numbers]
        ends = iter(chances_of(side, _played_out(starts, dice, terms), terms))
        yield [list(islice(ends, len(choices))) for _ in numbers]


def throws_of_trial(number: int, seed: int) -> Iterator[Dice]:
    """Yield a trial's throws without end. They depend only on its number and the seed."""
    shuffler = Random(f"first throws {seed}")
    firsts, seconds = (shuffler.sample(_ALL_THROWS, _ROUND) for _ in range(2))
    run, place = divmod(number, _ROUND)
    yield firsts[place]
    yield seconds[(place + run) % _ROUND]
    chance = Random(f"trial {number} {seed}")
    while True:
        yield chance.choice(_ALL_THROWS)


def _played_out(
    starts: Sequence[State], dice: Sequence[Iterator[Dice]], terms: Terms
) -> list[State]:
    """Play each state to the end of its relevé. Equal runs of `starts` share each of the `dice`.

    All advance by one turn together, since the net is quicker with many states at once.
    """
    states, sharing = list(starts), len(starts) // len(dice)
    while going := [
        n for n, state in enumerate(states) if not state.over and state.releve == starts[n].releve
    ]:
        thrown = [next(each) for each in dice]
        options = [
            [after for _, after in outcomes(states[n], thrown[n // sharing], terms)] for n in going
        ]
        weighed = [after for afters in options if len(afters) > 1 for after in afters]
        found = iter(chances(weighed, terms))
        for n, afters in zip(going, options, strict=True):
            states[n] = _best(states[n].thrower, afters, found)
    return states


def _best(side: Side, afters: Sequence[State], found: Iterator[float]) -> State:
    """Return the best state for `side`. If there are several, `found` has their chances."""
    if len(afters) == 1:
        return afters[0]
    wins = [next(found) if after.thrower is side else 1 - next(found) for after in afters]
    return afters[wins.index(max(wins))]


def results(choices: Sequence[Choice], trials: Sequence[Trial]) -> list[Result]:
    """Sum up the trials of these choices, the best first."""
    columns = zip(choices, zip(*trials, strict=True), strict=True)
    ranking = sorted(columns, key=lambda each: -fmean(each[1]))
    best, best_ends = ranking[0]
    found = []
    for choice, ends in ranking:
        gaps = [ahead - end for ahead, end in zip(best_ends, ends, strict=True)]
        # A choice that ends the game leaves nothing to the dice.
        margin = 0.0 if choice.after.over else _margin(ends)
        gap_is_exact = choice is best or (choice.after.over and best.after.over)
        gap_margin = 0.0 if gap_is_exact else _margin(gaps)
        found.append(Result(choice.play, fmean(ends), margin, fmean(gaps), gap_margin))
    return found


def _margin(values: Sequence[float]) -> float:
    """Return half the 95% interval of a mean.

    It treats the trials as independent. Their first throws are spread evenly, so it errs wide.
    """
    mean, count = fmean(values), len(values)
    squares = sum((value - mean) ** 2 for value in values) + _UNSEEN_UPSET
    return min(1.96 * sqrt(squares / max(count - 1, 1) / count), 1.0)


def results_json(found: Sequence[Result]) -> list[dict[str, Any]]:
    """Each play is written in the chooser's own numbering."""
    return [
        {name: round(value, 5) for name, value in result._asdict().items() if name != "play"}
        | {"play": write_play(result.play, WHITE)}
        for result in found
    ]
