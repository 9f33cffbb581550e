from collections import Counter

import engine
from engine.simulation import simulate


def test_a_seed_repeats_its_games_and_another_does_not():
    assert list(simulate(2, seed=7)) == list(simulate(3, seed=7))[:2]
    assert next(simulate(1, seed=7)).entries != next(simulate(1, seed=8)).entries


def test_the_players_finish_legal_games_that_look_like_real_ones():
    games = [engine.replay(record) for record in simulate(25, seed=3)]
    turns = [turn for game in games for turn in game.turns]
    jans = Counter(jan.kind for turn in turns for jan in turn.jans)
    choices = Counter(
        turn.turn.play == "leaves" for turn in turns if turn.marks and turn.marks[0].pegged
    )
    assert {(g.status, g.finished, g.record.tag("Simulated")) for g in games} == {
        ("valid", True, "seed 3")
    }
    assert jans["grand_jan_filled"] > 2 * len(games)
    assert jans["grand_jan_conserved"] > jans["grand_jan_filled"]
    assert jans["corner_hit"] > len(games)
    assert min(choices[True], choices[False]) > 2 * len(games)
