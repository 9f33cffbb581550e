"""What the importer proposes for a file that has two readings, and what the user may say."""

from datetime import date

import pytest

import engine
from tests.engine.test_club_sheets import HEAD, ROWS, games
from tests.samples import opening

RESULTS = "Date;Blanc;Noir;Score\n"


def tags(text, *names, **choices):
    return [tuple(record.tag(name) for name in names) for record in games(text, **choices)]


def notices(text, **choices):
    return " ".join(engine.describe(f) for r in games(text, **choices) for f in r.remarks)


def lengths(text, **choices):
    return [len(record.turns) for record in games(text, **choices)]


def dates(*typed, **choices):
    sheet = RESULTS + "".join(f"{each};Anne;Luc;12-7\n" for each in typed)
    return [record.tag("Date") for record in games(sheet, **choices)]


def test_the_names_the_date_and_the_sides_of_a_sheet_can_be_given_by_role():
    sheet = "Un;Autre;Quand;Qui;Cornet;Déplacé\n"
    sheet += "Damon;Cloris;14/03/2026;Cloris;65;1-7 1-6\n;;;Damon;32;1-6"
    (record,) = games(sheet, columns="white,black,date,side,dice,play")
    assert engine.write_game(record) == opening(2, Date="2026-03-14")


def test_joueur_blanc_heads_whites_name():
    sheet = "Joueur blanc;Joueur noir;Qui;Cornet;Déplacé\n"
    sheet += "Damon;Cloris;Cloris;65;1-7 1-6\n;;Damon;32;1-6"
    (record,) = games(sheet, columns="D=dice,E=play")
    assert engine.write_game(record) == opening(2)


@pytest.mark.parametrize(
    ("heading", "choices"),
    [
        ("Premier;Second;Trous 1er;Trous 2nd;Jour\n", {}),
        ("X;Y;U;V;W\n", {"columns": "white,black,white-trous,black-trous,date"}),
        ("", {"columns": "A=white,B=black,C=white-trous,D=black-trous,E=date"}),
    ],
)
def test_results_may_have_other_headings_or_none(heading, choices):
    sheet = f"{heading}Anne;Luc;12;7;14/03/2026\nLuc;Iris;3;12;21/03/2026\n"
    assert tags(sheet, "White", "Black", "Final", "Date", **choices) == [
        ("Anne", "Luc", "12-7", "2026-03-14"),
        ("Luc", "Iris", "3-12", "2026-03-21"),
    ]


def test_a_sheet_of_names_alone_can_be_said_to_have_no_headings():
    found = tags("Anne;Luc\nIris;Paul", "White", columns="winner,loser", headings="none")
    assert found == [("Anne",), ("Iris",)]


def test_the_row_of_headings_can_be_named():
    assert lengths(
        f"Club;du;jeudi\nQui;Hasard;Action\n{ROWS}", columns="side,dice,play", headings="2"
    ) == [4]


def test_a_column_of_losers_names_the_winner():
    assert tags("Blanc;Noir;Perdant\nAnne;Luc;Anne", "Result") == [("Black",)]


def test_a_column_of_results_can_be_left_out():
    sheet = "Blanc;Noir;Score;Téléphone\nAnne;Luc;12-7;0612"
    assert "0612" not in engine.write_game(games(sheet, columns="D=ignore")[0])


@pytest.mark.parametrize(
    ("other", "expected"), [("14/03/2026", "2026-03-07"), ("03/14/2026", "2026-07-03")]
)
def test_one_date_settles_the_order_of_the_whole_column(other, expected):
    assert dates("07/03/2026", other) == [expected, "2026-03-14"]


def test_a_later_game_settles_the_order_on_a_score_sheet():
    sheet = "Partie;Date;Dés;Jeu\n1;07/03/2026;65;1-7 1-6\n2;14/03/2026;65;1-7 1-6"
    assert tags(sheet, "Date") == [("2026-03-07",), ("2026-03-14",)]


def test_dates_that_nothing_settles_stay_as_typed_and_the_option_is_named():
    assert dates("07/03/2026") == ["07/03/2026"]
    assert "--dates day-first" in notices(f"{RESULTS}07/03/2026;Anne;Luc;12-7")


def test_the_order_of_day_and_month_can_be_chosen():
    assert dates("07/03/2026", dates="month-first") == ["2026-07-03"]


def test_a_count_of_days_is_a_date_but_a_small_number_is_a_year():
    assert dates("46095", "1738", "2100") == ["2026-03-14", "1738", "2100"]


def test_a_short_year_takes_the_latest_century_that_is_not_in_the_future():
    last, coming = date.today().year - 1, date.today().year + 1
    typed = (f"14/03/{last % 100:02}", f"14/03/{coming % 100:02}")
    assert dates(*typed) == [f"{last}-03-14", f"{coming - 100}-03-14"]
    assert "does not give its century" in notices(f"{RESULTS}{typed[0]};Anne;Luc;12-7")


@pytest.mark.parametrize(
    ("cell", "choices", "score"),
    [
        ("07-déc", {}, "7-12"),
        ("déc-00", {}, "12-0"),
        ("7-Dec", {"dates": "month-first"}, "12-7"),
        ("2026-07-12", {"dates": "day-first"}, "12-7"),
    ],
)
def test_a_score_that_became_a_date_is_recovered_when_its_order_is_known(cell, choices, score):
    assert tags(f"Blanc;Noir;Score\nAnne;Luc;{cell}", "Final", **choices) == [(score,)]


ONCE = "Tournoi;Blanc;Noir;Score\nCoupe;Anne;Luc;12-7\n;Iris;Paul;3-12\n"


def test_an_event_typed_once_can_be_kept_to_its_own_row():
    assert "--fill none" in notices(ONCE)
    assert tags(ONCE, "Event", fill="none") == [("Coupe",), ("",)]


def test_an_empty_cell_stays_empty_in_a_column_that_repeats_its_values():
    sheet = ONCE.replace("\nCoupe", "\nCoupe;Luc;Paul;12-1\nCoupe")
    assert tags(sheet, "Event") == [("Coupe",), ("Coupe",), ("",)]


@pytest.mark.parametrize(
    "below", ["Total;;12;7", "\nAnne;1;12;7\nLuc;0;7;12", "Rang;Joueur;Points;Trous\n1;Anne;2;12"]
)
def test_totals_and_standings_are_no_results(below):
    sheet = f"Blanc;Noir;Trous Blanc;Trous Noir\nAnne;Luc;12;7\n{below}"
    assert tags(sheet, "White", "Final") == [("Anne", "12-7")]


TYPED = ROWS.replace(";", " ")
PARTED = [(f"{HEAD}{ROWS};;\n{ROWS};;\n{ROWS}", 7), (f"{TYPED}\n{TYPED}\n{TYPED}", 6)]


@pytest.mark.parametrize(("text", "line"), PARTED, ids=["sheet", "text"])
def test_an_empty_row_that_may_part_two_games_gets_a_notice_with_the_option(text, line):
    assert (lengths(text), f"--starts {line}" in notices(text)) == ([12], True)


@pytest.mark.parametrize(("text", "line"), PARTED, ids=["sheet", "text"])
def test_the_user_says_on_which_lines_games_begin(text, line):
    assert lengths(text, starts="all") == [4, 4, 4]
    assert lengths(text, starts=str(line)) == [4, 8]
    assert (lengths(text, starts="none"), notices(text, starts="none")) == ([12], "")


def test_an_empty_row_parts_two_games_if_the_laws_allow_nothing_else():
    assert lengths(f"{HEAD}{ROWS};;\nBlanc;32;1-6\nNoir;65;1-7 1-6") == [4, 2]


def test_an_empty_row_in_the_middle_of_a_game_raises_no_question():
    assert notices(f"{HEAD}{ROWS};;\nNoir;22;2-6\nBlanc;42;1-7") == ""
