"""What only a workbook has: hidden columns, merged cells, notes, and formulas without a result."""

import io
import zipfile

import openpyxl
import pytest
from openpyxl.comments import Comment

import engine
from tests.samples import DATA, canonical, judge, read_one

TURNS = [["Dés", "Jeu", "Téléphone"], [65, "1-7 1-6", "0612"], [32, "1-6"]]


def xlsx(rows, change=lambda sheet: None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(file)
    return file.getvalue()


def patched(data, old=b"", new=b"", **added):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as before, zipfile.ZipFile(file, "w") as after:
        for name in before.namelist():
            after.writestr(name, added.pop(name, None) or before.read(name).replace(old, new))
        for name, content in added.items():
            after.writestr(name, content)
    return file.getvalue()


def ods(table, styles=""):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "style")
    )
    body = f'<table:table table:name="Feuille">{table}</table:table>'
    content = f"<office:document-content {spaces}>{styles}{body}</office:document-content>"
    return patched((DATA / "awkward/libreoffice.ods").read_bytes(), **{"content.xml": content})


def ods_row(*cells):
    whole = (c if c.startswith("<table:") else ods_cell(c) for c in cells)
    return f"<table:table-row>{''.join(whole)}</table:table-row>"


def ods_cell(text, attributes=""):
    return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"


HIDDEN_COLUMN = {
    "xlsx": lambda: xlsx(TURNS, lambda sheet: sheet.column_dimensions.group("C", hidden=True)),
    "ods": lambda: ods(
        '<table:table-column table:number-columns-repeated="2"/>'
        '<table:table-column table:visibility="collapse"/>'
        + "".join(ods_row(*map(str, row)) for row in TURNS)
    ),
}


@pytest.mark.parametrize("kind", HIDDEN_COLUMN)
def test_a_hidden_column_is_named_and_not_read(kind):
    game = judge(HIDDEN_COLUMN[kind]())
    assert engine.write_game(game.record) == "1. White 6-5: 1-7 1-6\n2. Black 3-2: 1-6\n"
    assert "Column C of the sheet" in engine.describe(game.notices[0])


def test_a_hidden_row_is_read_only_if_it_holds_a_turn():
    rows = [["Dés", "Jeu"], [65, "1-7 1-6"], ["Code secret"], [32, "1-6"]]
    data = xlsx(rows, lambda sheet: sheet.row_dimensions.group(3, 4, hidden=True))
    assert canonical(data) == "1. White 6-5: 1-7 1-6\n2. Black 3-2: 1-6\n"


TWO_GAMES = [["Date", "Partie", "Dés", "Jeu"], ["1738", 1, 65, "1-7 1-6"], [None, 2, 32, "1-6"]]
MERGED = {
    "xlsx": lambda: xlsx(TWO_GAMES, lambda sheet: sheet.merge_cells("A2:A3")),
    "ods": lambda: ods(
        ods_row(*TWO_GAMES[0])
        + ods_row(ods_cell("1738", 'table:number-rows-spanned="2"'), "1", "65", "1-7 1-6")
        + ods_row("<table:covered-table-cell/>", "2", "32", "1-6")
    ),
}


@pytest.mark.parametrize("kind", MERGED)
def test_a_date_merged_beside_two_games_is_the_date_of_both(kind):
    assert [record.tag("Date") for record in engine.read_games(MERGED[kind]())] == ["1738"] * 2


def with_note(text):
    return xlsx(TURNS, lambda sheet: setattr(sheet["B2"], "comment", Comment(text, "")))


def test_a_note_loses_excels_code_for_a_line_break():
    assert read_one(with_note("bien_x000D_\njoué")).turns[0].comments == ("bien\njoué",)


def test_a_threaded_comment_gives_its_words_and_not_its_placeholder():
    link = b'<Relationship Id="t" Type="x/threadedComment" Target="../threads.xml"/><Relationship '
    thread = '<a><threadedComment ref="B2"><text>Hardi</text></threadedComment></a>'
    data = with_note("[Threaded comment] Your version of Excel…")
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        links = book.read(path := "xl/worksheets/_rels/sheet1.xml.rels")
    data = patched(
        data, **{path: links.replace(b"<Relationship ", link, 1), "xl/threads.xml": thread}
    )
    assert read_one(data).turns[0].comments == ("Hardi",)


def test_a_formula_that_holds_0_for_want_of_computing_is_named():
    data = xlsx([["dice", "play", "marks"], [65, "1-7 1-6", "=2+2"]])
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        empty = b"<v />" if b"<v />" in book.read("xl/worksheets/sheet1.xml") else b"<v></v>"
    awaiting = patched(data, empty, b"<v>0</v>")
    assert "Cell C2 holds a formula" in engine.describe(judge(awaiting).findings[0])
    computed = patched(awaiting, b'fullCalcOnLoad="1"', b"")
    assert read_one(computed).turns[0].clauses.marks == 0


def test_a_raised_figure_in_an_ods_is_a_footnote():
    raised = '<style:style style:name="T1"><style:x style:text-position="super 58%"/></style:style>'
    marks = '4<text:span text:style-name="T1">1</text:span>'
    data = ods(ods_row("dice", "play", "marks") + ods_row("65", "1-7 1-6", marks), raised)
    (turn,) = read_one(data).turns
    assert (turn.clauses.marks, turn.comments) == (4, ("¹",))


def test_a_year_in_a_dates_format_is_a_year_in_an_ods():
    year = ods_cell("03/10/1904", 'office:date-value="1904-10-03"')
    game = judge(ods(ods_row("dice", "play", "Date") + ods_row("65", "1-7 1-6", year)))
    assert (game.record.tag("Date"), game.notices[0].law) == ("1738", "date-as-year")
