"""What a large archive stores ahead of its readers gives the answers that a small one computes."""

import pytest

from games.derived import summaries
from games.models import Game, Job, Player, Rating, SummaryBlock
from games.operations import sweeper
from games.stats import ratings as rating
from tests.games.conftest import work
from tests.games.results import result
from tests.games.test_standings import SEASON, ratings, table
from tests.samples import SOUMILLE

RANKINGS = [
    "standings/",
    *(f"stats/tables/{n}/" for n in ("luck-by-player", "outcomes", "periods")),
]


@pytest.fixture
def season(owner):
    owner.send("".join(SEASON) + SOUMILLE.replace('[Throws "composed"]', ""))


@pytest.fixture
def _large(monkeypatch):
    monkeypatch.setattr(rating, "MOST_RATED_AT_ONCE", 2)


def sweep():
    sweeper.list_lost_work()
    work()


@pytest.mark.parametrize("path", RANKINGS)
def test_a_ranking_is_the_same_before_the_summaries_are_stored(season, owner, path):
    stored = owner.api(path)
    SummaryBlock.objects.all().delete()
    assert owner.api(path) == stored


@pytest.mark.parametrize("query", ["player=luc", "visibility=all"])
def test_a_wide_selection_has_the_standings_of_a_narrow_one(season, owner, monkeypatch, query):
    owner.add(result("Anne", "Max"), visibility="private")
    narrow = table(owner, query)
    monkeypatch.setattr(summaries, "_GAMES_A_QUERY", 1)
    assert table(owner, query) == narrow


def test_a_hidden_game_leaves_the_summaries_at_once(season, owner):
    game = Game.objects.earliest("pk")
    assert game.pk in summaries.stored()["id"]
    owner.edit(game, visibility="private")
    assert game.pk not in summaries.stored()["id"]


def test_a_small_archive_stores_no_rating(season):
    sweep()
    assert not Rating.objects.exists()


def test_stored_ratings_equal_those_computed_for_a_reader(season, owner, monkeypatch):
    anne = Player.objects.get(name="Anne").pk
    computed = ratings(owner), rating.Ratings().history(anne)
    monkeypatch.setattr(rating, "MOST_RATED_AT_ONCE", 2)
    sweep()
    assert Rating.objects.filter(pk=anne).exists()
    assert (ratings(owner), rating.Ratings().history(anne)) == computed


@pytest.mark.usefixtures("_large")
def test_stored_ratings_forget_a_hidden_game_at_the_next_sweep(season, owner, stranger):
    sweep()
    without = ratings(stranger)
    game = owner.add(result("Zoé", "Anne", Date="2026-10-01"))
    sweep()
    assert ratings(stranger) != without
    owner.edit(game, visibility="private")
    sweep()
    assert ratings(stranger) == without


@pytest.mark.usefixtures("_large")
def test_ratings_are_not_computed_again_while_no_game_changes(season):
    sweep()
    sweeper.list_lost_work()
    assert not Job.objects.filter(kind=Job.Kind.RATE).exists()


@pytest.mark.usefixtures("_large")
def test_an_archive_that_is_small_again_drops_its_stored_ratings(season, owner):
    sweep()
    for game in Game.objects.order_by("pk")[2:]:
        owner.api(f"games/{game.pk}/", method="delete")
    sweep()
    assert not Rating.objects.exists()
