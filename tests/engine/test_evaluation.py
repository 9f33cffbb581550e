import json
import subprocess
import sys

import pytest

from engine.evaluation.advice import advise
from engine.evaluation.review import review, summary
from engine.findings import LawError
from engine.laws.dice import Dice
from engine.laws.plays import distinct, legal_plays
from engine.laws.side import BLACK, WHITE
from engine.notation.record import Action
from engine.referee.game import replay
from engine.referee.state import Terms, state_at
from engine.simulation import simulate_game
from tests.samples import SOUMILLE, SOUMILLE_FILE, judge

BREAKING = "7:2 8:2 9:3 10:2 11:2 12:4 / 1:3 7:2 8:2 9:2 10:2 11:2 12:2"


@pytest.mark.parametrize("depth", [1, 2])
def test_every_choice_is_ranked_and_a_spent_jan_leaves(depth):
    state, dice = state_at(BREAKING, WHITE, "0/8b 0/0"), Dice(2, 1)
    choices = advise(state, dice, depth=depth)
    assert len(choices) == len(distinct(legal_plays(state.board, dice, frozenset()))) + 1
    assert choices == sorted(choices, key=lambda choice: -choice.wins)
    assert choices[0].play is Action.LEAVES


def test_marks_that_win_leave_one_choice():
    (only,) = advise(state_at(BREAKING, WHITE, "11/8 3/0"), Dice(2, 1))
    assert (only.play, only.wins) == (Action.END, 1)


def test_the_colours_are_alike_and_a_lead_is_worth_having():
    def best(side, score):
        return advise(state_at("1:15 / 1:15", side, score), Dice(4, 3))[0].wins

    assert best(WHITE, "6/0 2/0") == pytest.approx(best(BLACK, "2/0 6/0"))
    assert best(WHITE, "6/0 2/0") > best(WHITE, "4/0 4/0") + 0.15 > best(WHITE, "2/0 6/0") + 0.3


def test_the_partie_a_ecrire_is_refused():
    with pytest.raises(LawError, match="partie à écrire"):
        advise(state_at("1:15 / 1:15", WHITE), Dice(4, 3), Terms(a_ecrire=True))


def test_the_expert_plays_lawfully_and_finds_no_fault_in_himself():
    game = replay(simulate_game(1, 1, expert=True))
    turns = list(review(game))
    assert (game.status, game.finished) == ("valid", True)
    assert max(turn.loss for turn in turns) < 1e-4
    # With no error, luck is all that moves the chance from its start, up to the net's own noise.
    luck = summary(turns, WHITE)["luck"] - summary(turns, BLACK)["luck"]
    assert luck == pytest.approx(turns[-1].white_wins - 0.5, abs=0.2)


def test_a_review_of_soumille_ends_with_the_winner_and_sees_holding_too_long():
    turns = {turn.number: turn for turn in review(judge(SOUMILLE))}
    assert (turns[85].white_wins, turns[85].best) == (0, Action.END)
    assert (turns[79].reason.kind, turns[79].leaves > turns[79].holds + 0.3) == ("held", True)


def test_a_program_can_play_through_the_command():
    command = [sys.executable, "-m", "trictrac_site", "advise", "-", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        answers = []
        for dice in ([6, 5], [7, 1], [4, 3]):
            print(json.dumps({"position": "1:15 / 1:15", "dice": dice}), file=run.stdin, flush=True)
            answers.append(json.loads(run.stdout.readline()))
    assert [len(answer.get("choices", ())) for answer in answers] == [1, 0, 2]
    assert (answers[1]["line"], run.returncode) == (2, 2)


def test_check_loads_no_numpy():
    command = [sys.executable, "-X", "importtime", "-m", "trictrac_site", "check", SOUMILLE_FILE]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert ("engine.referee" in imported, "numpy" in imported) == (True, False)
