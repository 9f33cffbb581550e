"""Results alone, standings, players' pages, charts, patterns, and data for a paper."""

import csv
import io
import re
import zipfile
from xml.etree import ElementTree

import pytest

from games.intake import baseline
from games.models import Event, Player
from tests.games.conftest import work
from tests.samples import ROOT, SOUMILLE, opening

SHEET = """Date,Event,White,White trous,Black,Black trous
2026-03-01,Cup,Anne Martin,12,Jeanne Martin,7
2026-03-01,Cup,Anne Martin,12,Jeanne Martin,7
2026-04-01,Cup,Luc,12,Anne Martin,10
2026-04-01,Cup,Jeanne Martin,12,Luc,0
"""


@pytest.fixture
def cup(owner):
    owner.send(SHEET, "cup.csv")
    return Event.objects.get()


def cells(visitor, table, query=""):
    found = visitor.api(f"stats/tables/{table}/?{query}")["cells"]
    return {(cell["row"], cell["column"]): cell["value"] for cell in found}


def test_standings_and_the_cross_table(cup, stranger):
    lines = stranger.api(f"events/{cup.pk}/standings/")["standings"]
    told = [(each["name"], each["won"], each["trous_for"], each["trous_against"]) for each in lines]
    assert told == [("Anne Martin", 2, 34, 26), ("Jeanne Martin", 1, 26, 24), ("Luc", 1, 12, 22)]
    assert stranger.text(f"/events/{cup.pk}/").count("<b>12–7</b></a>") == 2


def test_a_result_counts_in_wins_and_never_in_figures_on_throws(soumille, stranger, owner):
    before = cells(stranger, "frequency")
    owner.send(SHEET, "cup.csv")
    assert cells(stranger, "frequency") == before
    assert cells(stranger, "results")["Won", "Games"] == 5


def test_a_players_name_means_his_side_alone(cup, stranger):
    own = cells(stranger, "results", "player=anne martin")
    assert (own["Won", "Games"], own["Lost", "Games"]) == (2, 1)
    assert len(stranger.ids("player=Anne Martin")) == 3
    page = stranger.text("/stats/profiles/?player=luc&b-player=martin")
    assert page.count("b-player_id=") == 2


def test_a_players_records_are_his_own(owner, stranger):
    owner.add(opening(15))
    names = ("Damon", "Cloris")
    assert [len(cells(stranger, "biggest-throw", f"player={n}")) > 0 for n in names] == [
        False,
        True,
    ]


def test_the_short_form_adds_a_result_once(owner, stranger):
    sent = {
        "date": "2026-03-01",
        "white": "Anne",
        "white_trous": 12,
        "black": "Luc",
        "black_trous": 3,
    }
    assert [owner.post("/import/result/", sent).status_code for _ in range(2)] == [302, 400]
    assert owner.post("/import/result/", sent | {"black_trous": 12}).status_code == 400
    work()
    (game,) = stranger.api("games/?kind=result")["results"]
    assert (game["result"], "12–3" in stranger.text(game["url"])) == ("white", True)


def test_the_short_form_takes_known_spellings_and_two_players(cup, owner):
    sent = {
        "date": "2026-05-01",
        "event": "CUP",
        "white": "luc",
        "white_trous": 12,
        "black_trous": 3,
    }
    assert owner.post("/import/result/", sent | {"black": "Luc"}).status_code == 400
    owner.post("/import/result/", sent | {"black": "anne martin"})
    work()
    assert [model.objects.filter(alias_of=None).count() for model in (Event, Player)] == [1, 3]


def test_without_a_player_no_game_is_both_won_and_lost(cup, stranger):
    page = stranger.text("/stats/profiles/")
    assert ("games have this result: White wins" in page, "Lost" in page) == (True, False)


def test_a_tables_files_are_of_its_own_selection(soumille, stranger):
    page = stranger.text("/stats/?source=soumille&b-simulated=only")
    assert all(f'"/stats/points.csv?{q}"' in page for q in ("source=soumille", "simulated=only"))


def test_games_dated_by_year_are_not_told_by_month(owner, stranger):
    owner.send(SHEET.replace("-03-01", ""), "cup.csv")
    assert cells(stranger, "periods") == {("2026", "Games"): 4}


def test_a_players_page_has_results_and_what_the_reviews_found(owner, stranger):
    owner.add(SOUMILLE.replace('[Throws "composed"]', ""))
    page = stranger.text(Player.objects.get(name="Cloris").get_absolute_url())
    assert all(
        words in page for words in ("Damon", "With each choice, Cloris loses", "What costs Cloris")
    )


def test_periods_suit_the_selection(cup, soumille, stranger):
    assert [row for row, _ in cells(stranger, "periods")] == ["1700–1799", "2000–2099"]
    assert [row for row, _ in cells(stranger, "periods", "event=cup")] == [
        "March 2026",
        "April 2026",
    ]


def test_a_thin_archive_leads_with_the_baseline_and_says_so(soumille, stranger, monkeypatch):
    assert "no simulated games" in stranger.text("/stats/")
    monkeypatch.setattr(baseline, "GAMES", 3)
    baseline.request()
    work()
    assert "come from 3 simulated games" in stranger.text("/stats/")
    chart = ElementTree.fromstring(stranger.text("/stats/points.svg"))
    assert {"Simulated games", "The archive’s own games", "True hit"} <= set(chart.itertext())


def test_the_faults_of_a_thin_archive_are_its_own(soumille, stranger, monkeypatch):
    monkeypatch.setattr(baseline, "GAMES", 1)
    baseline.request()
    work()
    chart = stranger.text("/stats/ecoles.svg")
    assert ("The archive’s own games" in chart, "Simulated" in chart) == (True, False)


def test_a_list_has_a_way_back_and_forgets_its_place_with_a_filter(soumille, stranger):
    page = stranger.text("/stats/list/?measure=held.6&source=soumille&after=0")
    assert 'href="/stats/bredouilles/?source=soumille#carried"' in page
    assert 'class="chip" href="?measure=held.6"' in page


def test_a_pattern_is_found_for_either_colour(soumille, stranger):
    page = stranger.text("/explorer/patterns/?own_coin=1&other_coin=0")
    assert f"/games/{soumille.pk}/?turn=13" in page
    assert "does not appear" in stranger.text("/explorer/patterns/?own_petit_jan=6&own_grand_jan=6")


def test_the_explorer_names_a_repeated_number_and_a_game_left_out(owner, stranger):
    game = owner.add(opening(3).replace("3. Black", "2. Black"))
    assert f"/games/{game.pk}/?turn=2.2" in stranger.text(
        "/explorer/?position=1:14 6:1/1:13 6:1 7:1&side=black"
    )
    simulated = owner.add(opening(4, Simulated="yes"))
    assert "is not listed" in stranger.text(f"/explorer/?game={simulated.pk}")


def test_the_whole_public_archive_comes_with_its_licences(owner, stranger):
    owner.add(opening(white="=cmd", Licence="CC0"))
    owner.add(opening(3, "Hidden"), visibility="private")
    whole = zipfile.ZipFile(io.BytesIO(stranger.get("/games/archive.zip").getvalue()))
    files = {name: whole.read(name).decode("utf-8-sig") for name in whole.namelist()}
    assert "1  CC0" in files["LICENCES.txt"]
    assert "Hidden" not in "".join(files.values())
    turn = list(csv.DictReader(io.StringIO(files["turns.csv"])))[12]
    assert [turn[name] for name in ("white", "play", "points", "black_points")] == [
        "'=cmd",
        "3>8 6>8",
        "4",
        "4",
    ]


def test_the_columns_and_the_example_in_the_docs(soumille, stranger, tmp_path, monkeypatch):
    docs = (ROOT / "docs/statistics.md").read_text("utf-8")
    for name in ("turns.csv", "jans.csv"):
        (tmp_path / name).write_text(text := stranger.text(f"/games/{name}"), "utf-8")
        assert all(f"`{column}`" in docs for column in text.lstrip("\ufeff").split()[0].split(","))
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", docs, re.S)[1], names := {})
    hits = stranger.api("stats/jans/")["jans"][0]
    assert (hits["kind"], names["table"]["hits"].sum()) == ("true_hit", hits["count"])


def test_trous_and_bredouilles_can_be_recounted_from_the_turns_of_a_fragment(soumille, owner):
    owner.add('[Score "3/10b 1/0"]\n[Position "1:13 12:2 / 1:12 7:1 12:2"]\n1. White 6-5: leaves')
    turns = list(csv.DictReader(io.StringIO(owner.text("/games/turns.csv"))))
    singles, doubles = (
        sum(int(turn[f"{side}_{name}"]) for turn in turns for side in ("white", "black"))
        for name in ("singles", "doubles")
    )
    counted = owner.api("stats/bredouilles/")
    assert (singles, doubles) == (counted["trous_single"], counted["trous_double"])
    columns = ("white_trous_before", "bredouille_before", "white_doubles", "whole_game")
    assert [turns[-1][name] for name in columns] == ["3", "white", "1", "0"]
