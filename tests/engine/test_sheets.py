import csv
import io
from datetime import date

import openpyxl
import pytest

import engine
from tests.samples import as_stored, canonical, judge, read_one

HEADINGS = ["turn", "side", "dice", "play", "marks", "comment", "White"]
ROWS = [
    [1, "Black", "6-5", "1-7 1-6", "", 'a "b", {c}\nd', "Damon"],
    [2, "White", "3-2", "1-6", 0, "", ""],
]
GAME = '[White "Damon"]\n\n1. Black 6-5: 1-7 1-6 {a "b", {c\\}\nd}\n2. White 3-2: 1-6; marks 0\n'


def delimited(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_delimited_sheet_gives_the_same_game(delimiter, encoding):
    assert canonical(delimited([HEADINGS, [], *ROWS, [""] * 7], delimiter).encode(encoding)) == GAME


def test_a_workbook_gives_the_same_game_and_names_a_sheet_it_leaves_out():
    data = workbook([HEADINGS, *ROWS], [["Notes"]])
    assert canonical(data) == GAME
    assert [notice.law for notice in judge(data).notices] == ["sheet-skipped"]


def test_the_game_column_parts_the_games_and_other_columns_are_tags():
    rows = [
        ["Partie", "Dés", "Jeu", "Lieu", "Table no."],
        [1, 65, "1-7 1-6", "Paris", 3],
        ["", 21, "1-4", "Lyon"],
        [2, 21, "1-4"],
    ]
    first, second = engine.read_games(delimited(rows, ";"))
    assert [tag[:2] for tag in first.tags] == [("Table_no", "3")]
    assert [turn.comments for turn in first.turns] == [("Lieu: Paris",), ("Lieu: Lyon",)]
    assert ([notice.law for notice in first.remarks], len(second.turns)) == (["column-varies"], 1)


@pytest.mark.parametrize(
    ("dice", "play"),
    [
        (date(2026, 3, 2), date(2026, 1, 6)),
        (date(2012, 2, 3), date(2012, 6, 1)),
        ("02-Mar", "6-Jan"),
        ("03-févr", "01-juin"),
        ("3/2/2026", "01/06/2026"),
        (46083, 46028),
    ],
)
def test_cells_that_became_dates_are_recovered(dice, play):
    rows = [["dice", "play"], [dice, play]]
    assert canonical(workbook(rows)) == canonical(delimited(rows)) == "1. White 3-2: 1-6\n"


def test_the_laws_choose_between_readings_of_a_date():
    rows = [["dice", "play", "Position"], ["32", date(2004, 6, 1), "1:15 / 1:14 21:1"]]
    assert str(read_one(workbook(rows)).turns[0].play[0]) == "1-6"


def test_a_date_with_no_reading_names_its_cell():
    game = judge(workbook([["Title"], ["dice", "play"], [65, "1-7 1-6"], [21, date(2026, 11, 30)]]))
    (finding,) = game.findings
    assert finding.line == 4
    assert "cell B4" in engine.describe(finding)
    assert "cell B4" in engine.describe(engine.replay(as_stored(game.record)).findings[0])


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("turn,side,play\n1,White,1-4\n", "Line 1: we cannot tell what the columns hold"),
        ('dice,play\n21,"1-4\n21,1-4\n', "Line 2: a quotation mark"),
        (workbook([["nothing"]]), "A score sheet needs"),
        (workbook([HEADINGS])[:-30], "damaged"),
    ],
    ids=range(4),
)
def test_a_sheet_that_cannot_be_read_says_why(data, words):
    with pytest.raises(engine.UnreadableFile, match=words):
        list(engine.read_games(data))


def test_a_workbook_with_one_far_off_cell_is_refused():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["XFD1000000"] = book.active["A1"] = "x"
    book.save(file)
    with pytest.raises(engine.UnreadableFile, match="larger than the limit"):
        list(engine.read_games(file.getvalue()))


def test_a_rule_under_the_headings_and_odd_numbers_change_nothing():
    sheet = "turn,dice,play\n-,-,-\n1.0E+00,6.5E+01,1-7 1-6\nn/a,32.0,1-6\n"
    assert canonical(sheet) == "1. White 6-5: 1-7 1-6\n2. Black 3-2: 1-6 {n/a}\n"
