"""Titles that hold dice, names that are also our words, and variations typed as in chess."""

import re

import pytest

import engine
from tests.samples import canonical, codes, judge, opening, read_one

TITLES = ["White opens with 6-5", "Cloris a gagné 6-2", "Les Blancs commencent par 6 et 5"]


def turns_of(text):
    return [turn[:5] for turn in read_one(text).entries]


@pytest.mark.parametrize("number", [r"\1: ", r"\1 : ", r"\1:"])
def test_turn_eleven_numbered_with_a_colon_is_no_throw(number):
    assert canonical(re.sub(r"(?m)^(\d+)\. ", number, opening())) == opening()


@pytest.mark.parametrize("title", TITLES)
def test_prose_with_dice_above_turn_one_is_a_comment_with_a_notice(title):
    game = judge(opening(2).replace("\n\n", f"\n\n{title}\n"))
    assert (game.status, game.record.comments) == ("valid", (title,))
    assert [notice.law for notice in game.notices] == ["opening-prose"]


@pytest.mark.parametrize("title", TITLES)
def test_a_title_with_dice_goes_with_the_tags_below_it(title):
    records = list(engine.read_games(f"{title}\n{opening(2)}\n{title}\n{opening(3)}"))
    assert [(record.comments, len(record.entries)) for record in records] == [
        ((title,), 2),
        ((title,), 3),
    ]


def test_a_turn_that_lacks_its_play_is_still_a_finding_between_turns():
    assert codes(judge(opening(3).replace("2. White 3-2: 1-6", "Damon amène 3 et 2"))) == ["syntax"]


def test_blancs_beside_white_is_a_tag_of_its_own():
    record = read_one('[Blancs "x"]\n' + opening(2))
    assert (record.tag("White"), record.tag("Blancs")) == ("Damon", "x")


@pytest.mark.parametrize("name", ["Le Noir", "Noir", "A", "Sur"])
def test_a_players_name_outranks_our_own_words(name):
    text = re.sub(r"(?m)^\d+\. ", "", opening(6, white=name).replace(". White", f". {name}"))
    assert turns_of(text) == turns_of(opening(6))


def test_a_name_is_a_colour_where_the_game_calls_its_bearer_something_else():
    text = opening(4, white="Noir").replace(". Black", ". Noir").replace(". White", ". Blanc")
    assert turns_of(text) == turns_of(opening(4))


def test_a_constant_column_that_names_no_side_is_a_tag():
    game = judge("Dés;Jeu;Player\n65;1-7 1-6;Paris\n32;1-6;Paris")
    assert (game.status, game.record.tag("Player")) == ("valid", "Paris")


def test_soft_hyphens_between_figures_are_dashes():
    assert canonical(opening().replace("-", "\u00ad")) == opening()


VARIED = "1. Black 6-5: 1-7 1-6\n(1. Black 6-5: 1-6 1-7)\n2. White 3-2: 1-6\n"


@pytest.mark.parametrize(
    "typed",
    [
        "1. Black 6-5: 1-7 1-6 (1. Black 6-5: 1-7 1-6) 2. White 3-2: 1-6",
        "1. Black 6-5: 1-7 1-6 (1... Noir 65 1/7 1/6)\n2. White 3-2: 1-6",
        "Noir 65: 1-7 1-6 (Noir 65: 1-7 1-6)\nBlanc 32: 1-6",
        "Noir 65: 1-7 1-6\n(65: 1-7 1-6)\n32: 1-6",
        "1. Black 6-5: 1-7 1-6\n(\n1. Black 6-5: 1-7 1-6\n)\n2. White 3-2: 1-6",
    ],
)
def test_a_variation_may_be_typed_as_in_chess(typed):
    assert canonical(typed) == canonical(VARIED)


def test_an_unnumbered_turn_of_the_other_side_is_no_variation():
    (finding,) = judge("Noir 65: 1-7 1-6\n(Blanc 32: 1-6)").findings
    assert (finding.law, finding.line) == ("not-a-variation", 2)


@pytest.mark.parametrize(
    "variations",
    [
        "(1. Black 6-5: 1-12)\n{Ou encore}\n(1. Black 4-3: 1-8)",
        "({Plus sage}\n 1. Black 6-5: 1-12)",
    ],
)
def test_a_comment_that_introduces_a_variation_stays_before_it(variations):
    text = f"1. Black 6-5: 1-7 1-6 {{Hardi}}\n{variations}\n2. White 3-2: 1-6\n"
    assert canonical(text) == text
