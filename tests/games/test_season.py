"""A season from one spreadsheet that is sent again each week."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.models import Game
from tests import season
from tests.games.conftest import work
from tests.games.test_preview import held, store


def standings(visitor):
    lines = visitor.api("standings/?date_from=2026-03&date_to=2026-08")["standings"]
    return {line["name"]: season.figures(line) for line in lines}


def through_the_preview(visitor, week):
    name, content = week.file()
    url, file = held(visitor, content, name)
    answers = {f"{file}-{question}": answer for question, answer in week.answers.items()}
    store(visitor, url, answers)
    return url


def test_the_standings_equal_a_recount_each_week(owner, stranger):
    for week in season.weeks():
        through_the_preview(owner, week)
        assert standings(stranger) == week.recount(), f"Week {week.number}"
    assert Game.objects.count() == sum(row.is_game for row in week.rows) == 24


def test_a_program_keeps_the_same_season_without_being_asked(owner, stranger):
    for week in season.weeks():
        options = {"update": "true", "correct": "all"}
        owner.post("/api/v1/imports/", {"files": [SimpleUploadedFile(*week.file())], **options})
        work()
        assert standings(stranger) == week.recount(), f"Week {week.number}"


@pytest.mark.slow
def test_undoing_each_week_in_turn_gives_the_standings_of_the_week_before(owner, stranger):
    sent = [(through_the_preview(owner, week), week) for week in season.weeks()]
    for url, week in reversed(sent):
        assert standings(stranger) == week.recount(), f"Week {week.number}"
        owner.post(url, {"action": "undo"})
        work()
    assert standings(stranger) == {}
    for url, week in sent:
        owner.post(url, {"action": "bring-back"})
        work()
        assert standings(stranger) == week.recount(), f"Week {week.number}, brought back"
