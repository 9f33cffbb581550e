"""The statistics pages: headlines that are true as they are read, and two players side by side."""

import re
from html import unescape

import pytest
from django.utils.html import strip_tags

from games.stats import answers
from games.stats.comparison import Comparison
from games.stats.figures import Figure, share
from games.stats.tables import Cell, Row, Table
from tests.samples import SOUMILLE, judge, opening

RESULTS = """Date,Event,White,White trous,Black,Black trous
2026-03-01,Cup,Anne,12,Luc,7
2026-04-01,Cup,Luc,12,Jeanne,10
2026-05-01,Open,Jeanne,12,Anne,3
"""
AS_PLAYED = SOUMILLE.replace('[Throws "composed"]', "")


def words(visitor, path):
    return " ".join(unescape(strip_tags(visitor.text(path))).split())


def told(name, **cells):
    """What a table with these cells, by row, is said to show."""
    table = Table("", "", [""], [Row(label, [[cell]]) for label, cell in cells.items()])
    answer = answers.answer(name, table, Comparison({}, None).series[0])
    return " ".join([answer.sentence, *answer.remarks])


def rate(events, cases):
    value = 100 * events / cases
    return Cell(value, "", Figure(share("a", "b"), events, cases, value))


def test_trous_won_bredouille_are_a_count_and_a_share_with_a_double_as_two(soumille, stranger):
    marks = [mark for turn in judge(SOUMILLE).turns for mark in turn.marks]
    won = 2 * sum(mark.doubles for mark in marks)
    trous = won + sum(mark.singles for mark in marks)
    page = words(stranger, "/stats/")
    assert "How many trous are won bredouille?" in page
    assert f"{won} of {trous} trous were won bredouille, which is {100 * won / trous:.1f}%." in page


def test_a_headline_and_its_bar_open_their_turns(soumille, stranger):
    page, url = stranger.text("/stats/"), "/stats/list/?measure=trous.bredouille"
    assert f'<a href="{url}">' in re.search('class="answer">.*', page)[0]
    assert f'<a href="{url}" aria-label="Won bredouille' in page
    assert "counts as 2" in words(stranger, url)


def test_no_period_is_named_when_all_are_equal(owner):
    owner.send(RESULTS, "results.csv")
    assert "Each period shown has 1 game." in words(owner, "/stats/profiles/")


def test_a_first_place_is_claimed_only_by_a_row_that_stands_alone():
    assert "No other jan" in told("points", a=rate(9, 20), b=rate(8, 20))
    tied = told("points", a=rate(8, 20), b=rate(8, 20), c=rate(4, 20))
    assert tied.endswith("It is level with “b”.")


def test_a_rate_that_rests_on_one_event_never_leads():
    answer = told("ways", rare=rate(1, 1), common=rate(10, 40))
    assert answer == "When “common” is made, the throw is a doublet 25.0% of the time."
    assert told("ways", rare=rate(1, 6)) == "There are too few cases here to give a rate."


def test_luck_says_whose_total_it_is_and_which_way_it_went():
    assert "In all, the dice gave Anne 41.2 points more" in told("luck-by-player", Anne=Cell(41.2))
    assert "gave Luc 3.00 points fewer" in told("luck-by-player", Luc=Cell(-3.0))


def test_a_name_in_a_headline_stays_text():
    assert "&lt;b&gt;" in told("luck-by-player", **{"<b>": Cell(1.0)})


def test_two_names_compare_two_players_under_the_same_filters(owner):
    owner.send(RESULTS, "results.csv")
    page = words(owner, "/stats/profiles/?player=anne&b-player=jeanne&event=cup")
    assert "Anne won 1 of 1 game," in page
    assert "Jeanne won 0 of 1 game," in page


def test_two_players_have_their_names_and_colours_over_the_same_periods(owner):
    owner.send(RESULTS, "results.csv")
    chart = owner.text("/stats/periods.svg?player=anne&b-player=luc")
    assert re.findall(r'<g class="(\w+)"><rect x="2".*?>(\w+)<', chart) == [
        ("first", "Anne"),
        ("second", "Luc"),
    ]
    assert re.findall(r">(\w+) 2026<", chart) == ["March", "April", "May"]
    assert re.findall(r'class="value".*?>(\d)<', chart) == list("110110")


def test_a_name_that_nobody_bears_is_pointed_out(soumille, stranger):
    page = words(stranger, "/stats/?player=damon&b-player=nobody")
    assert "No player has “nobody” in their name." in page


def test_an_undated_game_is_not_charted_under_the_month_of_its_upload(owner):
    owner.add(opening(6, Date="2020-03-01"))
    game = owner.add(opening(8))
    page = words(owner, game.white_player.get_absolute_url())
    assert ("March 2020" in page, "No exact date" in page) == (True, True)
    assert str(game.created.year) not in page


def test_a_players_luck_per_game_leaves_out_fragments(owner):
    player = owner.add(AS_PLAYED).white_player

    def luck():
        return re.search("The dice were .*? per game", words(owner, player.get_absolute_url()))[0]

    before = luck()
    owner.add(opening(8))
    assert luck() == before


@pytest.mark.parametrize(("marker", "missed"), [("", 4), ("{[%silent]}", 0), ("{[%slip]}", 0)])
def test_only_a_fault_that_the_book_relates_is_counted(owner, marker, missed):
    owner.add(opening(13).replace("marks 4", f"marks 0 {marker}"))
    assert owner.api("stats/list/?measure=unmarked.points")["count"] == missed


def test_an_old_page_leads_to_its_successor_with_its_filters(stranger):
    assert stranger.get("/stats/faults/?source=x").url == "/stats/choices/?source=x#overlooked"
