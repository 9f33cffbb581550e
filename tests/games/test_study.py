"""Reviews, advice, and the study board."""

import pytest

from games.http import costly
from games.jobs import queue, runner
from games.models import Game, Job, Review
from tests.games.conftest import work
from tests.samples import opening


def test_a_review_comes_last_unless_it_is_asked_for(owner, stranger):
    first, second = owner.add(opening(5)), owner.add(opening(6))
    Review.objects.all().delete()
    queue.enqueue("review", Job.Priority.LAST, [first.pk])
    stranger.api(f"games/{second.pk}/review/", status=202)
    assert Job.objects.count() == 1
    for _ in range(2):
        assert stranger.post(f"/games/{second.pk}/review/").status_code == 202
    runner.run(queue.claim())
    assert (len(stranger.api(f"games/{second.pk}/review/")["turns"]), Job.objects.count()) == (6, 1)


def test_the_replay_tells_the_evaluators_opinion_apart(soumille, stranger):
    shown = stranger.get(f"/games/{soumille.pk}/review/").json()
    assert "without the optional jans" in shown["summary"]
    assert all(
        words in shown["steps"][79]["html"]
        for words in ("Computer’s opinion", "Blunder", "It was better to leave")
    )
    assert any(
        "It was better to play" in step["html"] and step["marks"] for step in shown["steps"][1:]
    )


def test_an_edit_replaces_the_review(owner, stranger):
    game = owner.add(opening(5))
    owner.edit(game, text=opening(7), base_revision=1)
    stranger.api(f"games/{game.pk}/review/", status=202)
    work()
    assert len(stranger.api(f"games/{game.pk}/review/")["turns"]) == 7


def test_advice_is_checked_and_deep_advice_is_rationed(stranger):
    asked = "advice/?position=1:15/1:15&dice=6-5"
    assert stranger.api(asked)["choices"][0]["play"] == "1-7 1-6"
    assert "already over" in str(stranger.api(asked + "&score=12/0 0/0", status=400))
    statuses = [stranger.get(f"/api/v1/{asked}&depth=2").status_code for _ in range(21)]
    assert statuses == [200] * 20 + [429]


def test_a_play_is_set_beside_the_games_with_the_replies(stranger):
    answer = stranger.api(
        "study/", {"text": opening(12), "dice": "52", "play": "1-8", "beside": "3-8 6-8"}
    )
    assert (answer["same"], answer["replies"].count("<td class")) == (False, 72)
    assert answer["text"].endswith("13. Black 5-2: 1-8\n")
    assert "cannot be played" in str(
        stranger.api("study/", {"text": "", "dice": "52", "play": "1-9"}, status=400)
    )


@pytest.mark.parametrize("path", ["study/", "advice/?position=1:15/1:15&dice=6-5"])
def test_the_study_board_and_advice_wait_behind_the_guard(monkeypatch, stranger, owner, path):
    monkeypatch.setattr(costly, "share", costly.Share(0, at_once=1))
    sent = {"text": ""} if path == "study/" else None
    stranger.api(path, sent, status=429)
    owner.api(path, sent, status=200)


def test_a_visitor_cannot_study_a_very_long_game(monkeypatch, stranger):
    monkeypatch.setattr(costly, "MOST_TURNS", 5)
    stranger.api("study/", {"text": opening(6)}, status=413)


def test_a_miscount_is_sent_to_ecole(stranger):
    answer = stranger.api("study/", {"text": opening(12), "dice": "52", "play": "1-8", "marks": 0})
    assert answer["text"].endswith("1-8; marks 0; ecole White 4\n")


def test_a_game_against_the_computer_counts_only_on_request(owner, stranger):
    owner.add(opening(Computer="Black"))
    assert [stranger.api(f"stats/jans/{q}")["games"] for q in ("", "?computer=include")] == [0, 1]


def test_a_line_is_kept_as_a_variation_by_whoever_may_edit(owner, colleague):
    game = owner.add(opening(3))
    line = {"text": opening(1) + "2. White 3-2: 1-4 1-3\n", "index": 1, "base": 1}
    assert colleague.post(f"/games/{game.pk}/study/", line).status_code == 404
    owner.post(f"/games/{game.pk}/study/", line)
    assert "\n(2. White 3-2: 1-4 1-3)\n3." in Game.objects.get().current_revision().text
    assert owner.post(f"/games/{game.pk}/study/", line).status_code == 409


@pytest.mark.parametrize("turn", [17, 85])
def test_no_point_is_announced_that_nobody_gets(soumille, stranger, turn):
    told = stranger.get(f"/games/{soumille.pk}/scenes/").json()["steps"][turn]["html"]
    assert "points to Damon" not in told


def test_turns_are_written_in_french(soumille, stranger):
    page = stranger.text(f"/games/{soumille.pk}/print/", **{"Accept-Language": "fr"})
    assert "17. Cloris 6-5: s’en va" in page


def test_a_wrong_filter_offers_no_export(stranger):
    assert "/games/export." not in stranger.text("/games/?date_from=never", status=400)


def test_the_explorer_gets_the_score_from_before_the_throw(soumille, stranger):
    assert "score=1%2F10+2%2F6" in stranger.text(f"/games/{soumille.pk}/?turn=46")


def test_a_game_against_the_computer_is_summed_up_from_its_rows(stranger):
    row = stranger.api("study/", {"text": opening(12), "dice": "52", "play": "1-8"})["row"]
    summary = stranger.api("study/", {"text": opening(13), "rows": [row]})["summary"]
    assert f"{100 * row['loss']:.2f}%" in summary
    assert row["loss"] > 0
