"""The compiled laws and net that training uses, held against the engine's."""

import numpy as np
import pytest

from engine.evaluation.advice import advise
from engine.laws.dice import THROWS
from engine.laws.jans import totals
from engine.referee.game import replay
from engine.referee.state import Terms
from engine.referee.turn import jans_of
from engine.simulation import simulate_game
from tests.samples import ROOT
from tests.servers import program
from training import compiled


def test_each_throw_scores_and_is_valued_as_in_the_engine(tmp_path):
    program("cc")
    code = compiled.library(tmp_path)
    net = compiled.load_weights(ROOT / "engine/evaluation/weights.npz")
    wins, scored = np.zeros(1024, np.float32), np.zeros(3, np.int32)
    games = [simulate_game(5, 1, expert=True), *(simulate_game(5, n) for n in (1, 2, 3))]
    states = [turn.before for game in games for turn in replay(game).turns]
    for n, state in enumerate(states):
        sides = [state.score.of(side) for side in (state.thrower, state.thrower.other)]
        score = [side[part] for part in range(3) for side in sides]
        checkers = [*state.board.mine[1:25], *state.board.theirs[::-1][1:25]]
        numbers = np.array([*checkers, *score, state.throws], np.int32)
        for dice in THROWS[n % 5 :: 5]:
            count = code.weigh(net, numbers, *dice, wins, scored)
            assert tuple(scored[:2]) == totals(jans_of(state, dice, Terms()))
            # Where a throw gives the game away, training does not list the plays.
            expected = sorted(filter(None, (choice.wins for choice in advise(state, dice))))
            assert sorted(filter(None, wins[:count])) == pytest.approx(expected, abs=1e-4)
    assert len(states) > 500
