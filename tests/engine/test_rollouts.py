"""Playing choices out, and the disputes with the masters."""

import json
from collections import Counter
from itertools import islice
from statistics import fmean, stdev

import pytest
from click.testing import CliRunner

from engine.evaluation import masters
from engine.evaluation.advice import advise
from engine.evaluation.rollouts import results, roll_out, rounds, throws_of_trial
from engine.laws.dice import THROWS, Dice
from engine.laws.side import WHITE
from engine.referee.state import Terms, state_at
from tests.samples import judge
from trictrac_site.cli import advice as commands

# Both sides are bearing off, so a trial lasts only a few throws.
RACE, SCORE = "19:2 20:1 22:2 24:1 / 20:2 21:2 23:2", "9/8 10/8"
CHOICES = advise(state_at(RACE, WHITE, SCORE), Dice(3, 1))
# If White holds, the dice that he cannot play give Black the game.
LOST_BY_HOLDING = """
[Kind "exercise"]
[Asks "decision"]
[Position "12:15 / 7:2 8:2 9:2 10:2 11:2 12:5"]
[Rules "pile-de-misere"]
[Score "9/6b 11/0"]
1. White 4-4: {}
"""


def advised(*options):
    asked = [RACE, "--dice", "3-1", "--score", SCORE, "--json", *options]
    return CliRunner().invoke(commands.advise, asked)


def test_the_first_two_throws_are_spread_evenly():
    pairs = Counter(tuple(islice(throws_of_trial(n, seed=7), 2)) for n in range(36 * 36))
    assert pairs == {(a, b): a.chances * b.chances for a in THROWS for b in THROWS}


def test_every_choice_gets_the_same_dice():
    first, second = roll_out(WHITE, [CHOICES[0], CHOICES[0]._replace()], Terms(), 36)
    assert (second.wins, second.behind) == (pytest.approx(first.wins), pytest.approx(0, abs=1e-6))


def test_a_rollout_that_stops_and_goes_on_gives_the_same_result():
    begun = next(rounds(WHITE, CHOICES[:2], Terms(), 50, seed=3))
    (rest,) = rounds(WHITE, CHOICES[:2], Terms(), 50, seed=3, done=len(begun))
    assert results(CHOICES[:2], begun + rest) == roll_out(WHITE, CHOICES[:2], Terms(), 50, seed=3)


@pytest.fixture(scope="module")
def runs():
    return [roll_out(WHITE, [CHOICES[0], CHOICES[-1]], Terms(), 72, seed) for seed in range(40)]


@pytest.mark.parametrize("figure", ["chance", "difference"])
def test_the_intervals_are_honest_over_other_seeds(figure, runs):
    found = []
    for first, second in runs:
        own, sign = (first, 1) if first.play == CHOICES[0].play else (second, -1)
        gap = sign * second.behind, second.behind_margin
        found.append((own.wins, own.margin) if figure == "chance" else gap)
    values, margins = zip(*found, strict=True)
    assert sum(abs(value - fmean(values)) <= margin for value, margin in found) >= 36
    # Nor are they so wide as to say nothing.
    assert fmean(margins) < 2 * 1.96 * stdev(values)


def test_a_single_trial_claims_nothing():
    assert {result.margin for result in roll_out(WHITE, CHOICES[:2], Terms(), 1)} == {1}


def test_the_command_repeats_itself_for_one_seed_only():
    one, again, other = (advised("--rollout", "20", "--seed", seed).stdout for seed in "112")
    choices = json.loads(one)["choices"]
    assert one == again != other
    assert [each["wins"] for each in choices] == sorted((c["wins"] for c in choices), reverse=True)
    assert (len(choices), all(0 < each["margin"] < 1 for each in choices)) == (5, True)


def test_the_command_plays_out_a_named_play_that_ranks_low():
    worst = json.loads(advised().stdout)["choices"][-1]["play"]
    rolled = json.loads(advised("--rollout", "2", "--play", worst).stdout)["choices"]
    assert (len(rolled), worst in [each["play"] for each in rolled]) == (6, True)


def test_the_command_refuses_to_play_out_an_illegal_play():
    refused = advised("--rollout", "2", "--play", "19-24")
    assert (refused.exit_code, "not a legal play of 3-1" in refused.stderr) == (2, True)


@pytest.mark.parametrize(("play", "outcome"), [("leaves", "agreed"), ("none", "machine")])
def test_a_books_decision_is_played_out_only_if_the_evaluator_differs(play, outcome):
    (advice,) = masters.advice_in(judge(LOST_BY_HOLDING.format(play)))
    assert masters.settle(advice, 36, seed=0)["outcome"] == outcome


def test_the_run_over_the_library_goes_on_where_it_stopped(tmp_path, monkeypatch):
    settled = []
    monkeypatch.setattr(masters, "settle", lambda a, *_: settled.append(a) or {"outcome": "agreed"})
    file = tmp_path / "results.jsonl"
    CliRunner().invoke(commands.masters, [str(file)])
    whole, first_run = file.read_text(), len(settled)
    file.write_text("".join(whole.splitlines(keepends=True)[:-3]))
    CliRunner().invoke(commands.masters, [str(file)])
    assert (file.read_text(), len(settled)) == (whole, first_run + 3)
