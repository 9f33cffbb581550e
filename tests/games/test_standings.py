"""Standings of any selection, and the ratings beside them."""

import csv
import io
import random

import pytest

from bench import ratings as simulated
from games.models import Collection, Game, Player
from games.stats import glicko, rankings
from tests.games.conftest import work
from tests.games.results import result
from tests.samples import SOUMILLE

SEASON = [
    result("Anne", "Luc", "12-7", Event="First", Date="2025-10-01"),
    result("Luc", "Zoé", "12-3", Event="First", Date="2025-10-01"),
    result("Zoe", "Anne", "12-11", Event="First", Date="2025-10-01"),
    result("Anne", "Luc", "12-2", Event="Second", Date="2026-03-04"),
    result("Luc", "Anne", "12-5", Event="Third", Date="2026-09-09"),
]


@pytest.fixture
def season(owner):
    owner.send("".join(SEASON))


def table(visitor, query="", columns=("won", "lost")):
    lines = visitor.api(f"standings/?{query}")["standings"]
    return {line["name"]: tuple(line[name] for name in columns) for line in lines}


def ratings(visitor, query=""):
    return table(visitor, query, ("rating", "rating_margin"))


def test_a_season_has_one_table_for_its_evenings(season, stranger):
    query = "date_from=2025-09&date_to=2026-08"
    assert list(table(stranger, query).items()) == [
        ("Anne", (2, 1)),
        ("Luc", (1, 2)),
        ("Zoé", (1, 1)),
    ]
    assert f'href="?{query}">2025–2026</a>'.replace("&", "&amp;") in stranger.text("/standings/")


def test_the_filters_answer_as_an_event_does(season, stranger):
    event = Game.objects.earliest("pk").event_id
    assert stranger.api("standings/?event=first") == stranger.api(f"events/{event}/standings/")


def test_a_collection_has_standings(season, stranger):
    collection = Collection.objects.create(name="Finals")
    collection.games.add(Game.objects.latest("pk"))
    assert f"/standings/?collection_id={collection.pk}" in stranger.text(
        collection.get_absolute_url()
    )
    assert table(stranger, f"collection_id={collection.pk}") == {"Luc": (1, 0), "Anne": (0, 1)}


@pytest.mark.parametrize("path", ["/standings/", "/standings.csv", "/api/v1/standings/"])
def test_a_wrong_filter_is_refused(stranger, path):
    assert "Write a date as" in stranger.text(f"{path}?date_from=soon", 400)


def test_the_csv_has_the_standings_and_the_cross_table_as_text(season, owner):
    owner.send(result("=cmd", "Anne", "1-12"))
    rows = list(csv.DictReader(io.StringIO(owner.text("/standings.csv").lstrip("\ufeff"))))
    assert [rows[0][name] for name in ("name", "won", "Luc", "'=cmd")] == [
        *("Anne", "3", "12–7, 12–2, 5–12", "12–1")
    ]


def test_with_only_a_winner_the_cross_table_says_who_won(owner, stranger):
    game = owner.add(result("Anne", "Luc", "", Result="Black"))
    page = stranger.text("/standings/")
    assert f'/{game.pk}/"><b>won</b></a>' in page
    assert f'/{game.pk}/">lost</a>' in page
    assert table(stranger, "", ["games_won"]) == {"Luc": ([game.pk],), "Anne": ([],)}


def test_many_games_of_one_pair_are_counted_in_their_cell(owner, stranger):
    owner.send("".join(result("Anne", "Luc", f"12-{n}") for n in range(7)))
    assert "7 wins in 7 games" in stranger.text("/standings/")


def test_a_forfeit_is_a_marked_win_and_is_not_rated(season, owner, stranger):
    before = ratings(stranger)
    owner.add(result("Zoé", "Max", "12-0", Termination="Forfait", Date="2026-10-01"))
    assert table(stranger)["Zoé"] == (2, 1)
    assert "<b>won by forfeit</b>" in stranger.text("/standings/")
    assert ratings(stranger) == before | {"Max": (None, None)}
    assert stranger.ids("bredouille=grande") == []


def test_a_player_who_meets_himself_is_noticed_and_not_counted(season, owner, stranger):
    before = stranger.api("standings/")
    game = owner.add(result("Zoé", "ZOE", Date="2026-10-01"))
    assert stranger.api("standings/") == before
    for path in ("/standings/", game.white_player.get_absolute_url()):
        assert "1 game is not counted" in stranger.text(path)
    assert "<b>2</b> games counted" in stranger.text(game.white_player.get_absolute_url())


def test_a_game_against_oneself_is_not_in_the_ranking_by_luck(owner, stranger):
    thrown = SOUMILLE.replace('[Throws "composed"]', "")
    owner.add(thrown.replace('"Cloris"', '"DAMON"'))
    owner.add(thrown.replace('"Cloris"', '"?"'))
    cells = stranger.api("stats/tables/luck-by-player/")["cells"]
    assert [(c["row"], c["value"]) for c in cells if c["column"] == "Games"] == [("Damon", 1)]


def test_a_wide_selection_has_the_same_luckiest_games(owner, stranger, monkeypatch):
    thrown = SOUMILLE.replace('[Throws "composed"]', "")
    owner.add(thrown)
    owner.add(thrown.replace("Cloris", "Hidden"), visibility="private")
    narrow = stranger.api("stats/tables/luck-by-game/")
    monkeypatch.setattr(rankings, "_MANY_GAMES", 0)
    assert stranger.api("stats/tables/luck-by-game/") == narrow
    assert [c["value"] for c in narrow["cells"] if c["column"] == "Player"].count("Damon") == 1


def test_a_game_against_a_guest_still_counts_for_the_player(owner, stranger):
    game = owner.add(result("Anne", "?"))
    assert "<b>1</b> game counted" in stranger.text(game.white_player.get_absolute_url())


def test_the_standings_suggest_a_merge_that_an_editor_can_make(owner, editor, stranger):
    owner.send(result("Bernard Lefèvre", "Luc") + result("B. Lefèvre", "Luc"))
    assert "Are “B. Lefèvre” and “Bernard Lefèvre” the same" in stranger.text("/standings/")
    assert "Merge these names" in editor.text("/standings/")
    address = Player.objects.get(name="Bernard Lefèvre").get_absolute_url()
    merged = editor.post(address, {"action": "merge", "name": "B. Lefèvre", "next": "/standings/"})
    assert merged.url == "/standings/"
    assert table(stranger) == {"Bernard Lefèvre": (2, 0), "Luc": (0, 2)}


def test_no_merge_is_suggested_for_two_who_have_met(owner, stranger):
    owner.send(result("Marie", "Maria"))
    assert "the same player?" not in stranger.text("/standings/")


def test_a_rating_is_the_same_in_every_selection(season, stranger):
    assert ratings(stranger, "event=third").items() < ratings(stranger).items()


def test_ratings_do_not_depend_on_the_order_of_upload(owner, stranger):
    found = []
    for copy, texts in enumerate([SEASON, SEASON[::-1]]):
        owner.send("".join(text.replace("\n\n", f'\n[Round "{copy + 1}"]\n\n') for text in texts))
        found.append(ratings(stranger))
        for game in Game.objects.live():
            owner.api(f"games/{game.pk}/", method="delete")
    assert found[0] == found[1] != {}


def test_ratings_follow_a_correction_a_merge_and_a_deletion(owner, editor, stranger):
    game = owner.add(result("Anne", "Luc"))
    first = ratings(stranger)
    owner.edit(game, text=result("Anne", "Luc", "7-12"), base_revision=1)
    work()
    assert ratings(stranger) == {"Anne": first["Luc"], "Luc": first["Anne"]}
    other = owner.add(result("Annie", "Luc"))
    editor.api(f"players/{other.white_player_id}/merge/", {"alias_of": game.white_player_id})
    assert {rating for rating, _margin in ratings(stranger).values()} == {1500}
    owner.api(f"games/{game.pk}/", method="delete")
    assert ratings(stranger) == {"Annie": first["Anne"], "Luc": first["Luc"]}


def test_a_private_game_is_in_no_rating_and_lends_no_spelling(owner, colleague, stranger):
    owner.add(result("ANNE", "Luc", "0-12"), visibility="private")
    owner.add(result("Annie Luc", "Luc"), visibility="private")
    colleague.add(result("Anne", "Luc"))
    alone = glicko.rate_period(dict.fromkeys([0, 1], glicko.Rating()), [(0, 1)])
    assert ratings(stranger)["Anne"][0] == round(alone[0].value)
    assert ratings(owner, "visibility=all")["Luc"] == ratings(stranger)["Luc"]
    page = colleague.text("/standings/?visibility=all")
    assert ("ANNE" in page, "Annie" in page) == (False, False)


def test_a_players_page_has_his_rating_over_time_and_each_opponent(season, owner, stranger):
    owner.send("".join(result("Anne", f"Visitor {n}") for n in range(25)))
    rating, margin = ratings(stranger)["Anne"]
    page = stranger.text(Player.objects.get(name="Anne").get_absolute_url())
    assert f"between {rating - margin} and {rating + margin}" in page
    assert len(page.partition('<polyline points="')[2].partition('"')[0].split()) == 3
    assert page.count("measure=wins&amp;player_id") == 1 + 27


def test_the_worked_example_of_glickmans_description():
    given = [(1500, 200), (1400, 30), (1550, 100), (1700, 300)]
    before = {n: glicko.Rating(value, spread**2) for n, (value, spread) in enumerate(given)}
    after = glicko.rate_period(before, [(0, 1), (2, 0), (3, 0)])[0]
    assert (round(after.value), round(after.variance**0.5, 1)) == (1464, 151.4)


def test_the_games_of_one_day_may_come_in_any_order():
    days, _strengths = simulated.play(simulated.Club("", games_an_evening=12), random.Random(1))
    backwards = {day: wins[::-1] for day, wins in reversed(days.items())}
    one, other = (list(glicko.rate(each))[-1][1] for each in (days, backwards))
    assert all(one[player] == pytest.approx(other[player]) for player in one)


@pytest.mark.parametrize("club", simulated.CLUBS[:2], ids=lambda club: club.name)
def test_the_intervals_hold_the_true_strength_as_often_as_they_claim(club):
    assert 0.92 < simulated.coverage(simulated.estimates(club, times=100)) < 0.98
