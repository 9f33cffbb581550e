"""One small game, with its figures worked out here from the laws."""

GAME = """
[White "Damon"]
[Black "Cloris"]
[Position "1:11 7:1 9:1 12:2 / 1:15"]
[Score "9/6b 0/0"]

1. White 6-4: 1-7 1-5; marks 4
2. Black 2-1: 1-4
3. White 6-4: leaves; marks 4
4. White 3-2: 1-6
5. Black 6-5: 1-7 1-6
"""
# 1. White holds his coin, Black's is empty, and 6-4 would carry 7 and 9 to 13: the coin is hit,
#    for 4 points. White had 6 and was bredouille, so he stands at 10.
# 2. Black reaches 2, 3 and 4 from the talon. White's lone checkers, on Black's 16 and 20, are far.
# 3. The same coin hit. Black's lone checker is on White's 21, and 21 - 10 = 11 is empty, so no
#    other. 10 + 4 completes a trou in bredouille: a double one, from 9 to 11. White leaves.
# 4, 5. A second relevé, in which nothing is within reach.
FIGURES = {
    "games": 1,
    "releves": 2,
    "throws": 5,
    "points": 8,
    "jan.corner_hit": 2,
    "jan.corner_hit.points": 8,
    "jan.corner_hit.doublet": 0,
    "jan.true_hit": 0,
    "trou.single": 0,
    "trou.double": 1,
    "held.10": 1,  # The bredouille stood at 10 after turn 1,
    "held.10.carried": 1,  # and reached the trou.
    "choice.4": 1,  # At 11 to 0 he leads by four or more,
    "leave.4": 1,  # and leaves.
    "hold.4": 0,
    "runs.2": 1,  # The record shows one run, of two trous.
    "due.corner_hit": 2,
    "missed.corner_hit": 0,
    "wins": 0,
}


def test_the_counts(owner):
    owner.add(GAME)
    assert {key: owner.api(f"stats/list/?measure={key}")["count"] for key in FIGURES} == FIGURES


def test_the_rates_of_both_sides_and_of_one(owner):
    game = owner.add(GAME)

    def coin_hits(query):
        return [cell["value"] for cell in owner.api(f"stats/tables/frequency/?{query}")["cells"]]

    # Two made: in 5 throws, and for all of the 8 points. A fragment has no rate per game.
    assert coin_hits("") == [2, 40, None, None, 100]
    # White threw 3 of those times, and Black made no jan.
    assert coin_hits(f"player_id={game.white_player_id}") == [2, 66.6667, None, None, 100]
    assert coin_hits(f"player_id={game.black_player_id}") == []
