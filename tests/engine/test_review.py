"""What a review criticises, what it counts apart, and the exact facts behind hold or leave."""

import pytest

from engine.evaluation.review import grade, review, review_turn, summary
from engine.evaluation.stakes import count, stakes
from engine.laws.side import BLACK, WHITE
from engine.notation.record import Action
from engine.notation.writer import write_play
from tests.samples import SOUMILLE, judge

GAME = judge(SOUMILLE)
# White's full grand jan has two spare checkers on its corner, and one that the dice move.
FULL_JAN = """
[Position "{} 8:2 9:2 10:2 11:2 12:4 / 1:3 7:2 8:2 9:2 10:2 11:2 12:2"]
[Score "0/10 0/2"]
1. White 2-1: {}
"""


@pytest.fixture(scope="module")
def turns():
    return {turn.number: turn for turn in review(GAME)}


def test_every_criticism_is_the_one_that_depth_2_makes(turns):
    graded = [turn for turn in turns.values() if grade(turn.loss)]
    deep = [review_turn(GAME.turns[turn.number - 1], GAME.terms, 2) for turn in graded]
    assert len(graded) > 5
    assert [grade(turn.loss) for turn in graded] == [grade(turn.loss) for turn in deep]


def test_the_second_look_withdraws_a_criticism_that_depth_1_still_makes(turns):
    withdrawn = [n for n, turn in turns.items() if turn.depth == 2 and not grade(turn.loss)]
    shallow = [review_turn(GAME.turns[n - 1], GAME.terms, 1) for n in withdrawn]
    assert shallow
    assert all(grade(turn.loss) and turn.depth == 1 for turn in shallow)


def test_a_poor_play_after_a_fair_hold_is_blamed_on_the_play(turns):
    turn = turns[49]
    assert write_play(turn.best, BLACK) == "4-10 7-10"
    assert (grade(turn.decision_loss), turn.reason.kind) == ("", turn.play_reason.kind)


def test_a_poor_hold_with_the_best_play_is_blamed_on_holding(turns):
    turn = turns[60]
    assert (turn.best, turn.reason.kind, turn.play_reason) == (Action.LEAVES, "held", None)
    assert turn.decision_loss == pytest.approx(turn.leaves - turn.holds)


def test_the_parts_of_a_loss_add_up(turns):
    for turn in turns.values():
        assert min(turn.decision_loss, turn.play_loss) >= 0
        assert turn.decision_loss + turn.play_loss == pytest.approx(turn.best_wins - turn.wins)


def test_each_ecole_is_charged_to_whoever_miscounted(turns):
    found = [(n, each.side, each.marked, each.due) for n, t in turns.items() for each in t.ecoles]
    assert found == [(35, BLACK, 0, 4), (37, BLACK, 0, 4), (55, BLACK, 4, 8), (83, WHITE, 0, 4)]
    (ecole,) = turns[35].ecoles
    assert ecole.cost == pytest.approx(turns[35].wins - (1 - turns[35].white_wins), abs=1e-5)
    assert summary(list(turns.values()), BLACK)["ecoles"] == 3


def test_a_books_own_slip_is_no_ecole():
    (turn,) = review(judge(FULL_JAN.format("1:1 7:2", "1-4; marks 0 {[%slip]}")))
    assert turn.ecoles == ()


def test_a_player_whose_short_mark_made_no_trou_is_not_told_to_leave():
    (turn,) = review(judge(FULL_JAN.format("7:3", "7-10; marks 0")))
    assert (turn.leaves, turn.decision_loss, len(turn.ecoles)) == (None, 0, 1)


def test_the_stakes_of_a_pile_that_gives_points_at_most_throws():
    found = stakes(GAME.turns[78], GAME.terms)
    assert (found.kept, found.gift, count(found.own.gives)) == (0, 4, 31)
    # 20 plain throws keep the pile for 4 points, and 5 doublets for 6.
    assert found.own.expected(BLACK) == pytest.approx((20 * 4 + 5 * 6) / 36)


def test_a_jan_with_two_pips_to_spare_is_kept_by_one_throw_or_by_dice_that_cannot_be_played():
    game = judge(FULL_JAN.format("7:3", "7-10"))
    found = stakes(game.turns[0], game.terms)
    # The spare on 10 plays 1-1. No 6 can be played, and it then plays a 1 or a 2.
    assert list(map(str, found.own.conserves)) == ["6-6", "6-2", "6-1", "1-1"]
    assert found.jan_lasts[0] == 6 / 36
    assert found.jan_lasts[0] > found.jan_lasts[1] > found.jan_lasts[2] > 0
