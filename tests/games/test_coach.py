"""The review as a reader sees it: its reasons, its story, and rollouts."""

import html
import re

import pytest

import engine
from engine.evaluation.masters import advice_in
from engine.laws.board import START
from games.catalogue import books
from games.jobs import queue, runner
from games.models import Job, LiveGame, Review, Rollout, Visibility
from games.replay import masters, rollouts
from tests.games.conftest import work
from tests.games.test_live import Table

RACE = """
[Position "19:2 20:1 22:2 24:1 / 20:2 21:2 23:2"]
[Score "9/8 10/8"]
1. White 3-1: 19-22 19-20
2. Black 2-1: 20-22 20-21
3. White 2-1: 20-22 20-21
"""


def plain(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


@pytest.fixture
def shown(soumille, stranger):
    return stranger.get(f"/games/{soumille.pk}/review/").json()


@pytest.fixture
def race(owner, monkeypatch):
    monkeypatch.setattr(rollouts, "TRIALS", 72)
    return owner.add(RACE)


def ask(visitor, game, turn=1):
    return visitor.post(f"/games/{game.pk}/rollout/?turn={turn}")


def seen(visitor, game):
    return plain(visitor.get(f"/games/{game.pk}/review/").json()["steps"][1]["rollout"])


def test_a_beginner_is_told_why_holding_loses_the_game(shown):
    told = plain(shown["steps"][79]["html"])
    for sentence in (
        "It was better to leave.",
        "Whoever reaches 12 points first wins the game.",
        "Holding gives Damon 4 points from this throw.",
        "With 31 of the 36 next throws, Cloris would give Damon 2 to 4 points.",
        "For the next trou, Cloris needs 12 points and Damon needs 8.",
    ):
        assert sentence in told


def test_a_wrong_leave_is_told_what_it_wiped_and_how_long_the_jan_would_last(shown):
    told = plain(shown["steps"][30]["html"])
    assert "It was better to hold, and to play 7-10 7-10." in told
    assert "Cloris keeps 4 points towards the next trou." in told
    assert re.search(r"keep the jan full with \d+ of the 36 next throws", told)


def test_the_play_is_judged_apart_from_holding(shown):
    told = plain(shown["steps"][49]["html"])
    assert told.index("It was better to play 4-10 7-10.") < told.index("are about equal")


def test_each_figure_of_a_turn_starts_from_the_one_before(shown):
    told = plain(shown["steps"][60]["html"])
    assert re.search(r"and (\S+) by holding.*not follow the rules.*from \1 to", told)


def test_the_summary_links_the_turning_points_and_counts_the_ecoles(shown):
    summary = shown["summary"]
    assert len(re.findall(r'href="\?turn=\d+"', summary)) == 4
    assert "Turn 79 Cloris holds, when it was better to leave." in plain(summary)
    assert re.search(r"that they cost 1 \(\S+%\) 3 \(\S+%\)", plain(summary))


def test_a_reasons_throws_add_up_to_its_count_and_each_can_be_drawn(shown, stranger):
    fact = re.search(
        r"<summary>With (\d+) of the 36 next throws(.*?)</details>",
        shown["steps"][17]["html"],
        re.S,
    )
    throws = re.findall(r'href="([^"]+)"[^>]*data-throw>(\d)-(\d) <b>\+(\d+)', fact[2])
    assert sum(1 if high == low else 2 for _, high, low, _ in throws) == int(fact[1])
    address, high, low, _ = throws[0]
    drawn = stranger.get(html.unescape(address) + "&scene").json()["scene"]
    assert (drawn["dice"], 'class="price"' in drawn["marks"]) == ([int(high), int(low)], True)
    assert stranger.text(html.unescape(address)).startswith("<svg")


@pytest.mark.parametrize("bad", ["position=1:16/1:15", "dice=7-1", "score=12/0 0/0", "side=red"])
def test_a_throw_that_cannot_be_is_refused(stranger, bad):
    stranger.text(f"/throw.svg?position=1:15/1:15&side=white&dice=6-5&{bad}", status=400)


def test_a_review_of_an_earlier_release_is_made_again_for_its_reader(race, stranger):
    Review.objects.update(white={"error_rate": 0})
    assert stranger.post(f"/games/{race.pk}/review/").status_code == 202
    work()
    assert len(stranger.get(f"/games/{race.pk}/review/").json()["steps"]) == 4


def test_a_rollout_shows_its_progress_and_is_kept_for_every_reader(race, colleague, stranger):
    assert "Waiting" in ask(colleague, race).json()["html"]
    steps = rollouts.run(job := queue.claim())
    job.place = next(steps)
    assert "36 times of 72" in seen(stranger, race)
    runner.run(job)
    assert re.search(r"played out 72 times.*19-22 19-20 \(in the game\)", seen(stranger, race))


def test_asking_twice_makes_one_job(race, owner, colleague):
    ask(owner, race), ask(colleague, race)
    assert (Rollout.objects.count(), Job.objects.count()) == (1, 1)


def test_a_rollout_needs_an_account(race, stranger):
    assert (ask(stranger, race).status_code, Job.objects.count()) == (403, 0)


def test_a_private_games_rollout_is_hidden(owner, colleague):
    game = owner.add(RACE, visibility=Visibility.PRIVATE)
    assert ask(colleague, game).status_code == 404


def test_a_user_has_two_rollouts_under_way_at_most(race, owner):
    assert [ask(owner, race, turn).status_code for turn in (1, 2, 3)] == [200, 200, 429]


def test_a_rollout_outlives_an_edit_only_if_its_turn_does(race, owner):
    ask(owner, race)
    work()
    owner.edit(race, text=RACE + "{A remark.}", base_revision=1)
    work()
    assert "played out 72 times" in seen(owner, race)
    owner.edit(race, text=RACE.replace("9/8", "8/8"), base_revision=2)
    work()
    assert "Play it out" in seen(owner, race)


def test_a_rollout_that_lost_its_job_can_be_asked_for_again(race, owner):
    ask(owner, race)
    Job.objects.all().delete()
    assert "did not finish" in seen(owner, race)
    ask(owner, race)
    work()
    assert "played out 72 times" in seen(owner, race)


def test_the_shipped_findings_cover_the_librarys_advice_as_it_stands():
    """If this fails, run `trictrac masters` as docs/evaluator.md says."""
    files = [books.FOLDER / f"{book}.ttn" for book in books.books()]
    games = (engine.replay(r) for file in files for r in engine.read_games(file.read_bytes()))
    advice = [each.describe() for game in games for each in advice_in(game)]
    shipped = [{name: finding[name] for name in advice[0]} for finding in masters.findings()]
    assert sorted(map(str, shipped)) == sorted(map(str, advice))


def test_the_masters_page_gives_every_dispute_as_a_models_finding(stranger):
    page = plain(stranger.text("/library/masters/"))
    disputes = [finding for finding in masters.findings() if "lead" in finding]
    assert page.count("The gap is") == len(disputes) > 0
    assert "a computer model’s findings" in page
    assert "trictrac masters results.jsonl --rollout" in page


def test_a_live_games_better_play_is_drawn_on_the_position_before_it(owner, stranger):
    table = Table(owner, stranger, private=True)
    table.finish_early()
    stranger.post(f"/play/{table.key}/review/")
    # The dice are random, so the first turn is given a poor verdict whatever it was.
    live = LiveGame.objects.get(key=table.key)
    live.review["turns"][0] |= {"grade": "?", "loss": 0.05, "play_loss": 0.05}
    live.save()
    scene = stranger.get(f"/play/{table.key}/turns/0/").json()["scene"]
    assert (scene["board"], 'class="better"' in scene["marks"]) == (START.key, True)
