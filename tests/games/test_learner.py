"""Drills, progress that follows the account, a user's own page, and the position of the day."""

import re
from datetime import date, timedelta
from html import unescape

import pytest
from django.test import Client

from engine.referee.topics import Topic
from games.models import Attempt, Import, LiveGame, Review
from games.replay.daily import position_of_the_day
from games.study import mistakes, progress
from games.study.drills import all_drills
from games.study.own_games import own_games
from tests.games.small_library import HIT, MISS, exercise, loaded_small_library  # noqa: F401
from tests.samples import opening

PROGRESS = "/learn/me/progress/"
RETOUR = exercise("retour", "White 2-1: end", Diagram="23:1 24:1 / 22:2 23:2")


def titles(drills, visitor):
    return [re.search(r"<h1>Title of (\S+)", visitor.text(each.address))[1] for each in drills]


def test_drills_go_from_easy_to_hard_and_ask_a_shared_throw_once(small_library, stranger):
    small_library.write("first.ttn", RETOUR + MISS + HIT)
    small_library.load()
    drills = all_drills(None)
    assert titles(drills, stranger) == ["hit", "miss", "retour"]
    assert [each.topic for each in drills] == [Topic.HITTING, Topic.HITTING, Topic.FAR_SIDE]


def test_a_chapters_last_drill_leads_back_to_the_course(small_library, stranger):
    assert 'rel="next" href="/learn/#hitting"' in stranger.text("/learn/drills/?n=2")


def test_a_chapters_last_step_offers_its_drills(small_library, stranger):
    page = stranger.text("/learn/steps/staying-safe/?play=1-9")
    assert 'href="/learn/drills/?n=1"' in page


def test_a_hidden_exercise_is_no_drill(small_library, editor, stranger):
    editor.edit(small_library.game("miss"), visibility="private")
    stranger.text("/learn/drills/?n=2", 404)


def test_the_drills_say_when_there_is_no_library(stranger):
    assert "has none of its exercises" in stranger.text("/learn/drills/")


def test_a_wrong_count_in_a_drill_is_told_why(small_library, stranger):
    assert "15 is in the big table" in stranger.text("/learn/drills/?n=1&marks=4")


@pytest.mark.parametrize(
    ("reports", "outcome"),
    [
        (["first", "first"], "first"),
        (["missed", "missed"], "missed"),
        (["missed", "first"], "solved"),
        (["first", "missed"], "first"),
        (["solved", "first"], "solved"),
    ],
)
def test_only_the_first_answer_is_a_first_try(owner, reports, outcome):
    for report in reports:
        owner.post(PROGRESS, {"step-hit": report})
    assert owner.get(PROGRESS).json() == {"step-hit": outcome}


def test_progress_follows_the_account_and_no_other(owner, colleague):
    owner.post(PROGRESS, {"12": "first"})
    elsewhere = Client()
    elsewhere.force_login(owner.user)
    assert (elsewhere.get(PROGRESS).json(), colleague.get(PROGRESS).json()) == ({"12": "first"}, {})


def test_a_visitor_has_no_progress_on_the_server(stranger):
    assert stranger.post(PROGRESS, {"12": "first"}).status_code == 403


@pytest.mark.parametrize("bad", [{"anything": "first"}, {"13": "brilliant"}])
def test_a_malformed_report_records_nothing(owner, bad):
    assert owner.post(PROGRESS, {"12": "first"} | bad).status_code == 400
    assert not Attempt.objects.exists()


def test_an_account_keeps_only_so_many_questions(owner, monkeypatch):
    monkeypatch.setattr(progress, "MOST_QUESTIONS", 1)
    assert owner.post(PROGRESS, {"1": "first", "2": "first"}).status_code == 400
    assert not Attempt.objects.exists()


@pytest.fixture
def damon(soumille, colleague):
    """An account tied to the Damon of Soumille's game."""
    colleague.user.player = (
        soumille.white_player if soumille.white == "Damon" else soumille.black_player
    )
    colleague.user.save()
    return colleague


def test_his_page_needs_an_account(stranger):
    assert stranger.get("/learn/me/").url.startswith("/account/login/")


def test_his_page_says_what_will_come_when_he_has_no_game(owner):
    assert "will be listed here" in owner.text("/learn/me/")


def test_a_game_played_on_the_site_is_his_from_his_seat(owner, colleague):
    game = owner.add(opening(6))
    LiveGame.objects.create(
        key="k", state={}, batch=Import.objects.get(), black_user=colleague.user
    )
    assert [own[:2] for own in own_games(colleague.user)] == [(game, "black")]
    assert own_games(owner.user) == []


def test_a_game_that_he_may_not_see_is_not_listed(damon, owner, soumille):
    owner.edit(soumille, visibility="private")
    assert own_games(damon.user) == []


def test_the_trend_compares_his_latest_games_with_those_before(owner):
    for turns, rate in ((4, 0.03), (5, 0.01), (6, 0.02), (7, 0.005)):
        batch = owner.send(opening(turns, f"Player {turns}"))
        LiveGame.objects.create(key=str(turns), state={}, batch=batch, white_user=owner.user)
        review = Review.objects.latest("pk")
        review.white |= {"error_rate": rate, "choices": 10}
        review.save()
    assert "1.25% in your latest 2 games, and 2.00% in the 2 before" in owner.text("/learn/me/")


def test_his_drills_are_his_own_confirmed_mistakes(damon, monkeypatch):
    monkeypatch.setattr(mistakes, "MISTAKES_A_GAME", 2)
    (own,) = own_games(damon.user)
    rows = [Review.objects.get().turns[each.nth] for each in mistakes.costliest([own])]
    losses = [row["loss"] for row in Review.objects.get().turns if row["side"] == own.side]
    assert [row["loss"] for row in rows] == sorted(losses, reverse=True)[:2]
    assert {(row["side"], row["depth"]) for row in rows} == {(own.side, 2)}


def test_a_criticism_without_a_second_look_is_no_drill(damon):
    review = Review.objects.get()
    review.turns = [row | {"depth": 1} for row in review.turns]
    review.save()
    assert mistakes.costliest(own_games(damon.user)) == []


@pytest.mark.parametrize("side", ["white", "black"])
def test_each_mistake_accepts_the_best_choice_and_refuses_his_own(damon, soumille, side):
    damon.user.player = getattr(soumille, f"{side}_player")
    damon.user.save()
    found = mistakes.costliest(own_games(damon.user))
    assert found
    for mistake in found:
        page = unescape(damon.text(mistake.address))
        played = re.search("your choice was “(.*?)”", page)[1]
        best = Review.objects.get().turns[mistake.nth]["best"]
        assert "It was better to" not in page
        assert 'data-outcome="right"' in damon.text(f"{mistake.address}?play={best}")
        assert "It was better to" in damon.text(f"{mistake.address}?play={played}")


def test_anothers_mistake_is_not_found(damon, owner):
    owner.text(mistakes.costliest(own_games(damon.user))[0].address, 404)


def test_each_exercise_is_the_position_of_one_day(small_library):
    days = [date(2026, 1, 1) + timedelta(n) for n in range(3)]
    keys = {position_of_the_day(None, day).game.library_key for day in days}
    assert keys == {"hit", "miss", "same-hit"}


def test_the_home_page_asks_the_days_question_and_keeps_its_answer(small_library, stranger):
    page = stranger.text("/")
    assert ("Position of the day" in page, "What does the throw score?" in page) == (True, True)
    assert 'class="price"' not in page


def test_a_private_exercise_is_never_the_position_of_the_day(small_library, editor):
    for key in ("hit", "miss", "same-hit"):
        editor.edit(small_library.game(key), visibility="private")
    assert position_of_the_day(editor.user, date(2026, 1, 1)) is None
