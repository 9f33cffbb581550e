import io
import re

import pytest

import engine
from engine import limits
from engine.importing.file import GameFile
from engine.notation.dates import read_date
from engine.notation.writer import write_games
from tests.samples import DATA, LEPEINTRE, SOUMILLE, canonical, codes, judge, opening, read_one

CLEAN = opening()


def turns_of(source):
    return [turn[:5] for turn in read_one(source).entries]


def verdicts(source):
    return [engine.replay(record).status for record in engine.read_games(source)]


def test_the_canonical_form_is_written_back_unchanged():
    assert canonical(SOUMILLE) == SOUMILLE


def test_letters_are_written_in_own_numbering():
    text = canonical(LEPEINTRE)
    assert "2. Black 4-3: 1-5 1-4\n" in text
    assert "Numbering" not in text


@pytest.mark.parametrize("name", ["bn.ttn", "club.txt", "guiton.ttn", "sheet.csv"])
def test_the_typed_samples_give_the_same_turns(name):
    typed = turns_of((DATA / "typed" / name).read_bytes())
    assert [(*t[:4], t[4].marks) for t in typed] == [(*t[:4], t[4].marks) for t in turns_of(CLEAN)]


def swap(pattern, replacement):
    return lambda text: re.sub(pattern, replacement, text, flags=re.MULTILINE)


SPELLINGS = {
    "CR LF": swap("\n", "\r\n"),
    "CR": swap("\n", "\r"),
    "tabs": swap(r"(?<=[.:;]) ", "\t"),
    "no-break spaces": swap(r"(?<!\]) (?!\")", "\u00a0"),
    "indented": swap("^", "   "),
    "trailing spaces": swap("$", "  "),
    "blank lines": swap("\n", "\n\n"),
    "no blank line": swap("\n\n", "\n"),
    "no final newline": str.rstrip,
    "curly quotes": swap(r'"(.*)"', r"“\1”"),
    "guillemets": swap(r'"(.*)"', "«\u00a0\\1\u00a0»"),
    "tags on one line": swap(r"\]\n\[", "] ["),
    "en dashes": swap("-", "–"),
    "spaced dashes": swap("-", " - "),
    "capitals": swap(r"^\d.*|^\[\w+", lambda m: m[0].upper()),
    "small letters": swap(r"^\d.*|^\[\w+", lambda m: m[0].lower()),
    "French": lambda t: (
        swap("White", "Blanc")(t)
        .replace("Black", "Noir")
        .replace("leaves", "s’en va")
        .replace("marks", "marque")
    ),
    "W and B": lambda t: t.replace(". White", ". W").replace(". Black", ". B"),
    "B and N": lambda t: t.replace(". White", ". B").replace(". Black", ". N"),
    "names": lambda t: t.replace(". White", ". Damon").replace(". Black", ". CLORIS"),
    "sides left out": swap(r"^(?!1\.)(\d+\.) \w+", r"\1"),
    "no colon": swap(":", ""),
    "no numbers": swap(r"^\d+\. ", ""),
    "bare numbers": swap(r"^(\d+)\. ", r"\1 "),
    "bracketed numbers": swap(r"^(\d+)\. ", r"\1) "),
    "only dice and play": swap(r"^(?!1\.)\d+\. \w+ (\d)-(\d):", r"\1\2"),
    "bare number, dice and play": swap(r"^(?!1\.)(\d+)\. \w+ (\d-\d):", r"\1 \2"),
    "low die first": swap(r"(\d)-(\d):", r"\2-\1:"),
    "dice in words": lambda t: (
        swap(r"(\d)-(\d):", r"\1 et \2:")(t)
        .replace("et 1", "et as")
        .replace("3 et 3", "ternes")
        .replace("4 et 4", "Quarnes")
    ),
    "moves swapped": swap(r": (\S+-\d+) (\d\S*\d)", r": \2 \1"),
    "slashes": swap(r"(\d)-(\d+)(?![\d:])", r"\1/\2"),
    "arrows": swap(r"(\d)-(\d+)(?![\d:])", r"\1 → \2"),
    "brackets": swap(r"(\d+-\d+)(?![\d:])", r"(\1),"),
    "twice": swap(r": (\S+) \1\b", r": \1(2)"),
    "talon": swap(" 1-(?!1:)", " T-"),
    "commas before clauses": swap(";", ","),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_gives_the_same_game(spelling):
    typed = SPELLINGS[spelling](CLEAN)
    assert typed != CLEAN
    assert canonical(typed) == CLEAN


@pytest.mark.parametrize(
    ("encoding", "reported"),
    [
        ("utf-8", "UTF-8"),
        ("utf-8-sig", "UTF-8"),
        ("utf-16", "UTF-16"),
        ("utf-16-le", "UTF-16"),
        ("utf-16-be", "UTF-16"),
        ("cp1252", "Windows-1252"),
    ],
)
def test_no_letter_is_replaced(encoding, reported):
    file = GameFile(io.BytesIO("1. Blanc bézet: 1-3 {cœur}\n2. Noir 65: s’en va".encode(encoding)))
    (record,) = file
    assert engine.write_game(record) == "1. White 1-1: 1-3 {cœur}\n2. Black 6-5: leaves\n"
    assert file.survey.form == reported


def test_a_line_end_split_between_blocks_is_one_line_end():
    for padding in range(40):
        text = ("{" + "x" * padding + "}\r\n") + "{é comment of some length}\r\n" * 2500 + "65: 2-8"
        assert judge(text.encode()).findings[0].line == 2502


@pytest.mark.parametrize("between", ["", "\n", "\ufeff", "\n\ufeff", "\n\n\n"])
def test_joined_files_keep_their_own_tags(between):
    text = "\ufeff" + opening(3, "A").rstrip() + between + opening(2, "B").replace("]\n[", "]\n\n[")
    assert [engine.write_game(r) for r in engine.read_games(text)] == [
        opening(3, "A"),
        opening(2, "B"),
    ]


def test_the_first_accent_may_come_late():
    data = opening() * 400 + opening(1, "Lebœuf")
    assert list(engine.read_games(data.encode("cp1252")))[-1].tag("White") == "Lebœuf"


def test_a_game_starts_at_a_repeated_tag_or_a_return_to_turn_one():
    text = '[White "A"]\n[Blanc "B"]\n1. 65: 1-7 1-6\n2. 21: 1-4\n\nSecond game\n1. 21: 1-4\n'
    records = list(engine.read_games(text))
    assert [(r.tag("White"), len(r.turns), r.comments) for r in records] == [
        ("A", 0, ()),
        ("B", 2, ()),
        ("", 1, ("Second game",)),
    ]


def test_prose_between_turns_is_a_finding_and_above_tags_a_comment():
    text = f"1. A title\n\n{opening(2)}he thinks\n3. 21: 1-4\n\nNext game\n\n{opening(2)}"
    first, second = map(engine.replay, engine.read_games(text))
    assert [(f.code, f.line) for f in first.findings] == [("syntax", 8)]
    assert (first.record.comments, second.record.comments) == (("1. A title",), ("Next game",))
    assert second.status == "valid"


def test_gaps_and_duplicates_in_the_numbers_are_notices():
    game = judge("20. 65: 1-7 1-6\n22. 21: 1-4\n22. 21: 1-4")
    assert (game.status, [n.line for n in game.notices]) == ("valid", [2, 3])


def test_names_may_hold_figures_and_punctuation():
    text = '[White "Table 12; north"]\n[Black "M. d’Évry"]\n'
    text += "Table 12; north 65 1-7 1-6\nm. d'evry: 21 1-4; école Table 12 4"
    assert read_one(text).turns[0][1:3] == ("white", (6, 5))
    text = text.replace("Table 12 4", "M. d’Évry 4")
    assert read_one(text).turns[1].clauses.ecoles == (("black", 4),)


@pytest.mark.parametrize(
    ("numbering", "play"),
    [
        ("own", "N12-B12 N1-N3"),
        ("guiton", "11-11' T-2"),
        ("lepeintre", "M-L Y-V"),
        ("white", "13/12 24/22"),
    ],
)
def test_every_numbering_names_the_same_points(numbering, play):
    assert (
        canonical(f'[Numbering "{numbering}"]\n1. Black 2-1: {play}') == "1. Black 2-1: 1-3 12-13\n"
    )


@pytest.mark.parametrize(
    "value", ['say "hi" [sic]', "ends in \\", '\\"] [X "y', "{braces} ; =1+1", " padded "]
)
def test_a_tag_survives_writing_and_reading(value):
    escaped = value.replace("\\", "\\\\").replace('"', '\\"')
    record = read_one(canonical(f'[zZ_own "{escaped}"]\n[Event "{escaped}"]\n1. White 2-1: 1-4'))
    assert [tag[:2] for tag in record.tags] == [("zZ_own", value), ("Event", value)]


def test_comments_are_kept_at_their_turn():
    text = "{before}\n1. White 6-5 {between}: 1-7 1-6 {a;\\} b} {two}\n"
    text += "{own line,\n2. Black 2-1: 1-4}\n2. Black 2-1: 1-4"
    record = read_one(canonical(text))
    assert record.comments == ("before",)
    assert [turn.comments for turn in record.turns] == [
        ("between", "a;} b", "two", "own line,\n2. Black 2-1: 1-4"),
        (),
    ]


@pytest.mark.parametrize("next_game", [SOUMILLE, opening(), opening(Event="a } b")])
def test_an_unclosed_comment_is_found_where_it_opens_and_spares_the_next_game(next_game):
    first, second = engine.read_games(opening().replace("1-3 1-2", "1-3 1-2 {oops") + next_game)
    assert [(f.law, f.line) for f in engine.replay(first).findings] == [("unclosed-comment", 6)]
    assert engine.write_game(second) == next_game


def test_one_bad_throw_among_forty_games():
    games = [opening(3, f"Player {n}") for n in range(1, 41)]
    games[16] = games[16].replace("3-2", "7-2")
    judged = [engine.replay(record) for record in engine.read_games("".join(games))]
    assert [game.status for game in judged] == ["valid"] * 16 + ["invalid"] + ["valid"] * 23
    assert judged[16].findings[0].line == 16 * 6 + 5
    assert "7-2 is not a throw" in engine.describe(judged[16].findings[0])


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "Line 1: the file is empty"),
        (b"\n\naaa", "Line 3: no game found. “aaa”"),
        (b"%PDF-1.7", "PDF"),
        ((CLEAN * 99).encode("utf-16") + b"\x00\xd8a\x00", "damaged"),
        (b"\n" + b"x" * (limits.LINE_LENGTH + 1), "Line 2 is longer"),
        (b"65: 1-7 1-6\n" * (limits.GAME_TURNS + 1), "5000 turns"),
        (b"{\n" * 100_000, "20000 lines"),
    ],
    ids=range(7),
)
def test_a_file_without_a_readable_game_says_why(data, words):
    with pytest.raises(engine.UnreadableFile, match=words):
        list(engine.read_games(data))


def test_nul_is_a_finding_and_is_escaped():
    game = judge(opening(1, "a\0b"))
    assert ([(f.law, f.line) for f in game.findings], game.record.tag("White")) == (
        [("nul", 1)],
        "a␀b",
    )
    assert codes(judge(game.record.text)) == ["syntax"]


def test_flawed_and_bare_games_are_written_together_and_come_back_the_same():
    texts = [
        '[Event "tags only"]',
        LEPEINTRE.replace("3-2: U-R", "7-2: U-R"),
        "{opening}\n20. White 2-1: 1-4",
        "1. White 2-1: 1-4 {never closed",
        "1. White 2-1: 1-4\nwhat?",
        '[White "unfinished\n1. White 2-1: 1-4',
    ]
    written = "".join(write_games(map(read_one, texts)))
    assert verdicts(written) == [judge(text).status for text in texts]
    assert "".join(write_games(engine.read_games(written))) == written
    assert "4. Black 7-2: U-R T-R\n5. White 6-5: A-G A-F" in written


@pytest.mark.parametrize(
    ("typed", "text", "first", "last", "doubt"),
    [
        ("1738.??.??", "1738", "1738-01-01", "1738-12-31", None),
        ("????.??.??", "????.??.??", "None", "None", None),
        ("vers 1750", "c. 1750", "1745-01-01", "1755-12-31", None),
        ("1730/1740", "1730/1740", "1730-01-01", "1740-12-31", None),
        ("1818.12.31", "1818-12-31", "1818-12-31", "1818-12-31", None),
        ("1818.02.30", "1818.02.30", "1818-02-01", "1818-02-28", "date-impossible"),
        ("12 mai 1738", "1738-05-12", "1738-05-12", "1738-05-12", None),
        ("1er AOÛT 1738", "1738-08-01", "1738-08-01", "1738-08-01", None),
        ("May 12, 1738", "1738-05-12", "1738-05-12", "1738-05-12", None),
        ("mai 1738", "1738-05", "1738-05-01", "1738-05-31", None),
        ("25/12/1738", "1738-12-25", "1738-12-25", "1738-12-25", None),
        ("05/12/1738", "05/12/1738", "1738-01-01", "1738-12-31", "date-ambiguous"),
        ("an XII", "an XII", "None", "None", "date-unread"),
    ],
)
def test_a_date_keeps_its_precision(typed, text, first, last, doubt):
    period = read_date(typed)
    assert (period.text, str(period.first), str(period.last)) == (text, first, last)
    game = judge(opening(1, Date=typed))
    assert (game.status, game.record.tag("Date")) == ("valid", text)
    assert [notice.law for notice in game.notices] == ([doubt] if doubt else [])


@pytest.mark.parametrize(
    "start", ["Coup 1. Blanc 6-5", "1er coup. 65", "1 - Blanc 6-5", "1. Blanc 6.5", "1. 6:5"]
)
def test_other_ways_to_begin_a_turn(start):
    assert canonical(f"{start} : 1-7 1-6") == "1. White 6-5: 1-7 1-6\n"


def test_a_tag_without_brackets_is_a_comment_with_a_notice():
    game = judge("Blanc : Dupont\n1. 65 1-7 1-6")
    assert (game.status, game.record.comments) == ("valid", ("Blanc : Dupont",))
    assert [(notice.law, notice.line) for notice in game.notices] == [("bare-tag", 1)]


def test_an_unreadable_first_turn_still_has_its_side():
    assert judge("1. Black 7-2: 1-8\n2. White 3-2: 1-6").start.thrower == "black"


@pytest.mark.parametrize("between", ['\n{Second game}\n[White "B"]', "[End]\n\n{Title}"])
def test_an_unclosed_comment_is_not_closed_by_the_next_games(between):
    games = engine.read_games(f"1. White 6-5: 1-7 1-6 {{oops\n{between}\n1. White 3-2: 1-6")
    assert [(engine.replay(game).status, len(game.comments)) for game in games] == [
        ("invalid", 0),
        ("valid", 1),
    ]


@pytest.mark.parametrize("turn", ["sonnez 1-7(2)", "six et cinq: 1-7 1-6", "bézet 1-3"])
def test_b_is_black_beside_a_w_whose_dice_are_in_words(turn):
    assert judge(f"1. W {turn}\n2. B 65 1-7 1-6").status == "valid"


def test_a_title_that_gives_pages_is_no_turn():
    assert judge("Soumille 1738, pages 12-15 ?\n1. 65 1-7 1-6").status == "valid"
