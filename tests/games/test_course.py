"""The course: each step's answer, what a wrong one is told, and the way to a first game."""

import re
from html import unescape
from urllib.parse import urlencode

import pytest

from engine.laws.jans import Kind
from engine.laws.moves import forbidden_points
from engine.referee.topics import Topic
from games.labels.glossary import TERMS_BY_ANCHOR
from games.models import LiveGame
from games.study.course import CHAPTERS, GLOSSARY_LINK, STEPS
from tests.course import ANSWERS

RIGHT = 'data-outcome="right"'


@pytest.fixture
def answer(stranger):
    def send(name, **given):
        return unescape(stranger.text(f"{STEPS[name].address}?{urlencode(given)}"))

    return send


def test_every_step_has_its_answer_here():
    assert list(ANSWERS) == list(STEPS)


@pytest.mark.parametrize("name", ANSWERS)
def test_the_engine_accepts_what_the_step_teaches(answer, name):
    assert RIGHT in answer(name, **ANSWERS[name].right)


@pytest.mark.parametrize("name", ANSWERS)
def test_a_wrong_answer_is_told_why_and_asked_again(answer, name):
    page = answer(name, **ANSWERS[name].wrong)
    told = page.partition('class="result wrong"')[2].partition("</div>")[0]
    assert ANSWERS[name].why in told
    assert (RIGHT in page, '<form class="bar"' in page) == (False, True)


def test_a_step_shows_nothing_of_its_answer(answer):
    page = answer("ways")
    assert ('class="price"' in page, "count back" in page, "data-outcome" in page) == (False,) * 3


@pytest.mark.parametrize("given", [{"marks": "many"}, {"marks": -2}, {"marks": ""}])
def test_a_count_that_is_no_number_is_not_judged(answer, given):
    page = answer("hit", **given)
    assert ('class="result wrong"' in page, "data-outcome" in page) == (True, False)


def test_a_typed_play_stays_text(stranger):
    assert "<script>x" not in stranger.text("/learn/steps/doublet/?play=<script>x")


def test_there_is_no_step_of_another_name(stranger):
    stranger.text("/learn/steps/castling/", 404)


def test_the_chapters_follow_the_topics():
    assert [chapter.topic for chapter in CHAPTERS] == list(Topic)


def test_the_steps_score_each_family_of_jans():
    counted = [step for step in STEPS.values() if step.asks in ("marks", "score")]
    assert {jan.kind for step in counted for jan in step.timeline().game.turns[0].jans} == {
        *(Kind.TRUE_HIT, Kind.FALSE_HIT, Kind.CORNER_HIT, Kind.SIX_TABLES, Kind.DEUX_TABLES),
        *(Kind.MEZEAS, Kind.CONTRE_MEZEAS, Kind.PETIT_JAN_FILLED, Kind.GRAND_JAN_FILLED),
        *(Kind.GRAND_JAN_CONSERVED, Kind.JAN_DE_RETOUR_FILLED, Kind.HELPLESS, Kind.SORTIE),
    }


def test_a_step_that_asks_for_one_count_gives_the_opponent_nothing():
    steps = [step for step in STEPS.values() if step.asks in ("marks", "trous")]
    assert all(jan.pays_thrower for step in steps for jan in step.timeline().game.turns[0].jans)


@pytest.mark.parametrize(
    ("name", "forbidden"), [("forbidden-jans", range(13, 25)), ("passing", range(13, 19))]
)
def test_the_jans_that_a_step_calls_forbidden_are_so(name, forbidden):
    board = STEPS[name].timeline().game.start.board
    assert set(forbidden_points(board.theirs)) == set(forbidden)


def test_each_text_has_both_languages_and_links_to_real_terms():
    for step in STEPS.values():
        for text in filter(None, (step.title, step.lesson, step.task, step.moral)):
            assert set(text) == {"en", "fr"}
            linked = {anchor for _, anchor in GLOSSARY_LINK.findall(" ".join(text.values()))}
            assert linked <= TERMS_BY_ANCHOR.keys()


def test_the_last_step_leads_to_the_first_game(answer):
    page = answer("holding", decision="hold")
    assert 'rel="next" href="/learn/first-game/"' in page


def test_the_first_game_is_private_and_against_the_easiest_level(stranger):
    fields = re.findall(r'"hidden" name="(\w+)" value="(\w+)"', stranger.text("/learn/first-game/"))
    assert stranger.post("/play/", dict(fields)).status_code == 302
    assert list(LiveGame.objects.values_list("level", "private")) == [(1, True)]


def test_the_first_game_asks_for_an_account_where_visitors_may_not_play(stranger, settings):
    settings.VISITORS_MAY_PLAY = False
    assert "you must sign in to play" in stranger.text("/learn/first-game/")
