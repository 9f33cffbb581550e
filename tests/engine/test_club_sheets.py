"""Score sheets as clubs lay them out."""

import io
import zipfile
from datetime import time

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

import engine
from engine.importing.choices import Choices
from engine.importing.file import GameFile
from tests.engine.test_sheets import workbook
from tests.samples import DATA, as_stored, judge, opening, read_one

FOUR = [turn[1:4] for turn in read_one(opening(4)).turns]
ROWS = "Noir;65;1-7 1-6\nBlanc;32;1-6\nNoir;21;1-3 1-2\nBlanc;64;1-7 1-5\n"
HEAD = "Joueur;Dés;Jeu\n"


def games(text, **choices):
    data = text.encode() if isinstance(text, str) else text
    return list(GameFile(io.BytesIO(data), Choices(**choices)))


def message(source):
    return engine.describe(judge(source).findings[0])


@pytest.mark.parametrize(
    "sheet",
    [
        "N°;Dés Blanc;Jeu Blanc;Dés Noir;Jeu Noir\n"
        "1;;;65;1-7 1-6\n2;32;1-6;21;1-3 1-2\n3;64;1-7 1-5;;",
        "Coup;Noir;;;Blanc;;\n;Dés;Jeu;Marque;Dés;Jeu;Marque\n"
        "1;65;1-7 1-6;;32;1-6;\n2;21;1-3 1-2;;64;1-7 1-5;",
        "Coup;Noirs;Blancs\n1;65: 1-7 1-6;32: 1-6\n2;21: 1-3 1-2;64: 1-7 1-5",
        "Coup;Camp;Dés;Jeu;Coup;Camp;Dés;Jeu\n"
        "1;N;65;1-7 1-6;2;B;32;1-6\n3;N;21;1-3 1-2;4;B;64;1-7 1-5",
        "Camp;Dés;Jeu;Camp;Dés;Jeu\nN;65;1-7 1-6;N;21;1-3 1-2\nB;32;1-6;B;64;1-7 1-5",
        "Qui;Dés;;Jeu;\nNoir;6;5;1-7;1-6\nBlanc;3;2;1-6;\nNoir;2;1;1-3;1-2\nBlanc;6;4;1-7;1-5",
        "No;Player;Die 1;Die 2;Move\n"
        "1;Black;6;5;1-7 1-6\n2;White;3;2;1-6\n3;Black;2;1;1-3 1-2\n4;White;6;4;1-7 1-5",
        "Coup;"
        + HEAD
        + "1;Noir;65;1-7 1-6\n2;Blanc;32;1-6\n\nCoup;"
        + HEAD
        + "3;Noir;21;1-3 1-2\n4;Blanc;64;1-7 1-5",
        ";Dés;Jeu\n" + ROWS,
        "Tour;Dés;Jeu\n" + ROWS,
        "Noir;Blanc\n65: 1-7 1-6;32: 1-6\n21: 1-3 1-2;64: 1-7 1-5",
        "Coup;Dés N;Jeu N;Dés B;Jeu B\n1;65;1-7 1-6;32;1-6\n2;21;1-3 1-2;64;1-7 1-5",
        "Camp;Dés;Jeu;Camp;Dés (suite);Jeu (suite)\n"
        "N;65;1-7 1-6;N;21;1-3 1-2\nB;32;1-6;B;64;1-7 1-5",
        "Joueur;Dés;Jeu;Marque\nReport;;;0\n" + ROWS + "Signatures;Blanc :;Noir :",
        "Blanc;Noir;Dés jetés;1re dame;2e dame\n"
        ";x;65;1-7;1-6\nx;;32;1-6\n;x;21;1-3;1-2\nx;;64;1-7;1-5",
        ";Joueur 1 (Noir);;Joueur 2 (Blanc);\n;;;;\nCoup;Dés;Jeu;Dés;Jeu\n"
        "1;65;1-7 1-6;32;1-6\n2;21;1-3 1-2;64;1-7 1-5",
        "Joueur;Dés;Jeu;Lieu\n" + ROWS.replace("\n", ';"\n').replace('"', "Paris", 1),
        "Joueur;Dés;Jeu;Score\n" + ROWS.replace("\n", ";0\n"),
        HEAD + ROWS + "TOTAL;;\nNoir;;\nBlanc;;",
        "Joueur;Dés;Jeu;Marque\n" + ROWS + ";;;0",
    ],
)
def test_these_are_the_same_four_turns(sheet):
    game = judge(sheet)
    assert ([turn[1:4] for turn in game.record.entries], game.status) == (FOUR, "valid")


def test_tags_above_the_headings_may_be_in_cells_and_go_with_their_games():
    sheet = (
        f"Blanc;Damon;Noir;Cloris\nLieu : Paris\n{HEAD}{ROWS}\nBlanc;Iris;Noir;Lysis\n{HEAD}{ROWS}"
    )
    assert [[r.tag(name) for name in ("White", "Black", "Site")] for r in games(sheet)] == [
        ["Damon", "Cloris", "Paris"],
        ["Iris", "Lysis", "Paris"],
    ]


def test_the_laws_tell_whether_repeated_headings_begin_a_game():
    assert [len(r.turns) for r in games(f"{HEAD}{ROWS}\n{HEAD}Noir;22;2-6\n")] == [5]
    assert [len(r.turns) for r in games(f"{HEAD}{ROWS}{HEAD}Blanc;32;1-6\n")] == [4, 1]
    assert "The headings are repeated at cell A6" in message(HEAD + ROWS + HEAD + ROWS)


def test_a_remark_on_one_turn_is_no_tag_and_a_running_score_is_checked():
    game = judge("Dés;Jeu;Humeur;Score\n65;1-7 1-6;;0/0 0/0\n32;1-6;vif;0/4 0/0")
    assert (game.record.tags, game.record.turns[1].comments) == ((), ("Humeur: vif",))
    assert [f.law for f in game.findings + game.notices] == ["score-differs", "column-varies"]


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        (HEAD + "Noir;65;1-7 1-6\nBlanc;;\nNoir;21;1-4", "Cell B3 should hold two dice"),
        (HEAD + "Noir;#VALEUR!;1-7 1-6", "Cell B2 holds the spreadsheet error #VALEUR!"),
        (HEAD + ROWS + "#REF!;;", "Cell A6 holds the spreadsheet error"),
        ("Blanc;#N/A\n" + HEAD + ROWS, "Cell B1 holds the spreadsheet error"),
        ("Dés;Jeu;Date\n65;1-7 1-6;#REF!", "Cell C2 holds the spreadsheet error"),
        (workbook([["dice", "play", "marks"], [65, "1-7 1-6", "=1+1"]]), "Cell C2 holds a formula"),
        (workbook([["dice", "play"], [time(9, 30), "1-7 1-6"]]), "cell A2 into the time 09:30"),
    ],
    ids=range(7),
)
def test_a_cell_that_cannot_be_read_is_named(sheet, words):
    assert words in message(sheet)
    assert words in engine.describe(engine.replay(as_stored(read_one(sheet))).findings[0])
    assert judge(engine.write_game(read_one(sheet))).status == "invalid"


def test_two_blocks_that_nothing_orders_are_refused():
    with pytest.raises(engine.UnreadableFile, match="across or down"):
        games("Dés;Jeu;Dés;Jeu\n65;1-7 1-6;32;1-6")


@pytest.mark.parametrize(
    ("heading", "columns"),
    [
        ("Qui;Hasard;Action\n", "Qui=side,Hasard=dice,Action=play"),
        ("Qui;Hasard;Action\n", "A=side,B=dice,C=play"),
        ("", "side,dice,play"),
    ],
)
def test_the_user_may_give_the_columns_their_roles(heading, columns):
    (record,) = games(heading + ROWS, columns=columns)
    assert [turn[1:4] for turn in record.entries] == FOUR


@pytest.mark.parametrize("headings", [HEAD, "Date;Blanc;Noir;Score\n"])
def test_a_sheet_with_only_its_headings_says_so(headings):
    with pytest.raises(engine.UnreadableFile, match="no game under them"):
        games(headings)


def test_a_table_with_unknown_headings_asks_for_them():
    with pytest.raises(engine.UnreadableFile, match="say what each one holds"):
        games("Qui;Hasard;Action\n" + ROWS)


def test_the_numbering_chosen_yields_to_a_games_own():
    text = '1. 65: T-6 T-5\n\n[Numbering "own"]\n1. 65: 1-7 1-6'
    assert {str(record.turns[0].play[0]) for record in games(text, numbering="guiton")} == {"1-7"}


def test_far_off_cells_are_bounded_over_the_whole_workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for _ in range(12):
        book.create_sheet()["A200000"] = "x"
    book.save(file)
    with pytest.raises(engine.UnreadableFile, match="reaches to cell A200000"):
        games(file.getvalue())


@pytest.mark.parametrize(("cell", "refused"), [("", False), ("<text:p>x</text:p>", True)])
def test_the_repeats_of_an_ods_are_not_unrolled_without_bound(cell, refused):
    repeated = (
        '<table:table-row table:number-rows-repeated="1000000">'
        f'<table:table-cell table:number-columns-repeated="1024">{cell}</table:table-cell>'
        "</table:table-row></table:table>"
    )
    file = io.BytesIO()
    with (
        zipfile.ZipFile(DATA / "awkward/libreoffice.ods") as old,
        zipfile.ZipFile(file, "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</table:table>", repeated.encode()))
    if refused:
        with pytest.raises(engine.UnreadableFile, match="larger than the limit"):
            games(file.getvalue())
    else:
        assert len(read_one(file.getvalue()).turns) == 6


@pytest.mark.parametrize(
    "sheet",
    [
        "Joueur;Couleur;Dés;Jeu\nCloris;Noir;65;1-7 1-6\nDamon;Blanc;32;1-6",
        ";Noirs;;Blancs\n;Cloris;;Damon\nCoup;Dés;Jeu;Dés;Jeu\n1;65;1-7 1-6;32;1-6",
        ";Cloris (Noirs);;Blanc : Damon\nCoup;Dés;Jeu;Dés;Jeu\n1;65;1-7 1-6;32;1-6",
        f"Blanc : Damon - Noir : Cloris\n{HEAD}Cloris;65;1-7 1-6\nDamon;32;1-6",
        "Joueur blanc :;Damon;Joueur noir :;Cloris\n"
        "Dés Cloris;Jeu Cloris;Dés Damon;Jeu Damon\n65;1-7 1-6;32;1-6",
        f"Date :;;Lieu :;\nBlanc;Damon;Noir;Cloris\n{HEAD}Cloris;65;1-7 1-6\nDamon;32;1-6",
    ],
)
def test_names_beside_colours_are_the_players(sheet):
    (record,) = games(sheet)
    assert {tag[:2] for tag in record.tags} == {("White", "Damon"), ("Black", "Cloris")}
    assert [turn[1:4] for turn in record.entries] == FOUR[:2]


def test_what_stands_under_a_game_is_that_games():
    foot = "Damon abandonne;;\nNoir;22;2-6\nRésultat;Noir\nTermination;resigned\n"
    first, second = games(f"{HEAD}{ROWS}{foot}\nBlanc;Paul\n{ROWS}")
    assert first.turns[3].comments == ("Damon abandonne",)
    assert [(r.tag("Result"), r.tag("White")) for r in (first, second)] == [
        ("Black", ""),
        ("", "Paul"),
    ]


def test_turns_under_no_heading_name_their_cell():
    assert "Cell E2 holds dice" in message(f"{HEAD}Noir;65;1-7 1-6;;21;1-3 1-2")


@pytest.mark.parametrize("order", [["1;1", "2;1", "1;2"], ["1;3", "1;2", "1;1"]])
def test_a_sheet_that_was_sorted_otherwise_is_refused(order):
    with pytest.raises(engine.UnreadableFile, match="Line 4: the rows are not in the order"):
        games("Partie;Coup;Dés;Jeu\n" + "".join(f"{row};65;1-7 1-6\n" for row in order))


def test_a_title_row_begins_a_game():
    assert [len(r.turns) for r in games(f"{HEAD}Partie 1\n{ROWS}Partie 2\n{ROWS}")] == [4, 4]


def test_a_slip_in_a_column_of_sides_does_not_swap_the_colours():
    assert "“nior” is not White" in message("Qui;Dés;Jeu\n" + ROWS.replace("Noir;21", "Nior;21"))


def test_a_superscript_is_a_footnote_and_no_figure():
    four = CellRichText("4", TextBlock(InlineFont(vertAlign="superscript"), "1"))
    (turn,) = read_one(workbook([["dice", "play", "marks"], [65, "1-7 1-6", four]])).turns
    assert (turn.clauses.marks, turn.comments) == (4, ("¹",))
