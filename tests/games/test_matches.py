"""The score sheet of a partie à écrire: what results are worth, and when its sum is a debt."""

import pytest

from games.catalogue.rounds import number_of
from tests.samples import opening


def result(final, **tags):
    tags = {"Kind": "result", "Variant": "a-ecrire", "Match": "Lent", "Final": final} | tags
    return opening(0, "Damon", "Cloris", **tags) + "\n"


@pytest.fixture
def sheet_of(owner):
    """The API's answer and the page, for a match of these marqués."""

    def sheet_of(*marques):
        game = owner.add("\n".join(marques))
        return owner.api(f"games/{game.pk}/match/"), owner.text(f"/games/{game.pk}/match/")

    return sheet_of


@pytest.mark.parametrize(
    ("final", "tags", "losses"),
    [
        ("12-0", {}, [0, 56]),
        ("0-6", {}, [16, 0]),
        ("9-0", {"Bredouille": "petite"}, [0, 22]),
        ("9-8", {"Bredouille": "none"}, [0, 3]),
        ("9-8", {"Bredouille": "Aucune"}, [0, 3]),
        ("9-8", {"Bredouille": "petite"}, [0, 14]),
        ("6-12", {"Bredouille": "grande"}, [50, 0]),
    ],
)
def test_a_result_is_worth_what_lelasseux_says(sheet_of, final, tags, losses):
    sheet, _page = sheet_of(result(final, **tags))
    assert (sheet["losses"], sheet["whole"]) == (losses, True)


def test_a_result_that_may_be_a_bredouille_gives_both_values_and_no_sum(sheet_of):
    sheet, page = sheet_of(result("9-8", Marques="1"))
    assert (sheet["whole"], "value" in sheet["marques"][0]) == (False, False)
    assert ("3 or 14" in page, "Cloris owes" in page) == (True, False)


@pytest.mark.parametrize(
    ("final", "stated"), [("12-0", "none"), ("9-3", "grande"), ("12-3", "petite"), ("9-3", "yes")]
)
def test_a_bredouille_that_the_score_rules_out_is_named(sheet_of, final, stated):
    sheet, _page = sheet_of(result(final, Bredouille=stated))
    assert f"“{stated}” as its bredouille" in sheet["doubts"][0]


def test_a_result_short_of_six_trous_is_no_marque(sheet_of):
    assert "unfinished" in sheet_of(result("4-0"))[0]["doubts"][0]


def test_the_search_finds_a_result_to_nil_as_a_bredouille(owner):
    petite, grande, _unknown = (owner.add(result(final)) for final in ("6-0", "12-0", "12-1"))
    assert owner.ids("bredouille=petite") == [petite.pk]
    assert owner.ids("bredouille=grande") == [grande.pk]


@pytest.mark.parametrize(
    ("tag", "numbers"), [("Ronde", "1 2 4"), ("Round", "premier deuxième quatrième")]
)
def test_a_gap_is_seen_however_the_marques_are_numbered(sheet_of, tag, numbers):
    sheet, _page = sheet_of(*(result("6-0", **{tag: number}) for number in numbers.split()))
    assert sheet["doubts"] == ["These marqués are missing: 3."]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("Seconde", 2),
        ("dix-septième", 17),
        ("vingt et unième", 21),
        ("third marqué", 3),
        ("trois sur huit", 3),
        ("2e", 2),
    ],
)
def test_a_number_may_be_written_in_words(text, number):
    assert number_of(text) == (number,)


def test_without_an_agreed_number_the_sum_is_only_what_would_be_owed(sheet_of):
    sheet, page = sheet_of(result("6-0"), result("7-0"), result("0-8"))
    assert "If the match ended here, Cloris would owe Damon 42 jetons." in page
    assert sheet["whole"]


def test_one_marque_alone_brings_no_postillon(sheet_of):
    assert sheet_of(result("12-0"))[0]["postillons"] == [0, 0]


def test_the_agreed_marques_make_a_debt_and_a_refait_is_not_one_of_them(sheet_of):
    sheet, page = sheet_of(
        result("6-6", Round="1", Marques="2"), result("6-0", Round="1"), result("7-0", Round="2")
    )
    assert "Cloris owes Damon 66 jetons." in page
    assert (sheet["agreed"], sheet["whole"]) == (2, True)


@pytest.mark.parametrize(
    ("first", "second", "doubt"),
    [
        ("4", "4", "agreed on 4 marqués, but the sheet has 2"),
        ("1", "1", "agreed on 1 marqué, but the sheet has 2"),
        ("2", "4", "disagree"),
        ("2", "some", "gives “some” as the number"),
    ],
)
def test_another_number_than_was_agreed_gives_no_debt(sheet_of, first, second, doubt):
    sheet, page = sheet_of(result("6-0", Marques=first), result("7-0", Marques=second))
    assert (doubt in page, "Cloris owes" in page, sheet["whole"]) == (True, False, False)


def test_the_old_consolation_holds_for_the_match_if_one_marque_names_it(sheet_of):
    sheet, _page = sheet_of(
        result("6-6", Rules="consolation-4-6"), result("7-7"), result("8-8"), result("6-0")
    )
    assert [marque["consolation"] for marque in sheet["marques"]] == [2, 4, 6, 8]


def test_guests_are_no_players_of_the_archive_but_their_match_holds_together(owner, sheet_of):
    sheet, _page = sheet_of(result("6-0", Guest="White"), result("7-0", Guest="White"))
    assert [player["name"] for player in owner.api("players/")["results"]] == ["Cloris"]
    assert len(sheet["marques"]) == 2
