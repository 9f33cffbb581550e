"""Text as books and word processors give it."""

import textwrap

import pytest

import engine
from engine.notation.record import Use
from engine.referee.game import in_moves
from tests.samples import OPENING_TURNS, canonical, codes, judge, opening, read_one

FIRST = "1. Black 6-5: 1-7 1-6\n"
TWO = FIRST + "2. White 3-2: 1-6\n"
NAMES = '[White "Jean de La Tour"]\n[Black "Cloris Béranger"]\n'


def plays(text):
    return [turn[1:4] for turn in in_moves(read_one(text)).entries]


@pytest.mark.parametrize(
    "typed",
    [
        "1. Noir 65: 1 à 7, 1 à 6 2. Blanc 32: de 1 en 6",
        "1) Black 65 1/7 1/6; 2) White 32 1/6",
        "Black 6-5: 1-7 1-6, White 3-2: 1-6",
        "1. Black 6-5: 1-7 1-6; marks 0. White 3-2: 1-6",
        "1. Béranger 6-5: 1-7 1-6 La Tour 3-2: 1-6",
        "1. Cloris 6-5: 1-7,\n   1-6\n2. Jean 3-2:\n1-6",
        "1. Black\n6-5: 1-7 1-\n6\n2. White 3-2: 1-6;\nmarks 0",
        "- 1. Black 6-5: 1-7* 1-6*\n- 2. White 3-2: 1-6*",
        "\uf0b7\tLes Noirs 6-5: 1-7 1-6\n\uf0b7\tLes Blancs 3-2: 1-6",
        "\u202a1.\u00a0Bla\u00adck 6-5: 1-7\u200b 1-6\u202c\u20282². White 3-2: 1-6†",
        "\f1. Black 6-5: 1-7 1-6 [sic]\n2. White 3-2: 1-6 — tout d’une",
        '1. Black 6-5: 1-7 1-6\n[Page "13"]\n2. White 3-2: 1-6\n\n[Result "*"]',
        "Noir 6-5 tout à bas ; Blanc 3-2 tout d’une",
        "1. Noir 65 1-7 1-6 — 2. Blanc 32 1-6",
        "Coup 1 : Mme Cloris amène 6-5 :\ntout à bas\nN° 2. Jean 3-2: tout d’une\ndu talon en 6",
        "1. Black 6-5: 1-7 1-6 (voir figure 3)\n(rien à dire)\n2. White 3-2: 1-6"
        " (1-4 (vite)\nsinon)",
        FIRST + "\u200b• (1. Black 6-5: 1-12)\n2. White 3-2: 1-6",
        "1. Première partie\n\nSoumille, pp. 3-4\n" + TWO + "\nFin.",
    ],
)
def test_these_are_the_same_two_turns(typed):
    assert plays(NAMES + typed) == plays(TWO)
    assert judge(NAMES + typed).status == "valid"


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("1. Cloris 6-5: du bois à la septième\n2. Jean 3-2: de même", 3),
        ("1. Quelqu’un amène 6 et 5 et joue bien\n" + "2. White 3-2: 1-6", 3),
        ("65: tout à fait\n32: 1-6", 3),
        ("1. illisible\n2. White 3-2: 1-6", 3),
        ("1. e4 e5\n2. Nf3 Nc6", 3),
        ("Il amena 6 et 5, puis elle 3 et 2.", 3),
        ("I. Cloris 65: tout à bas\nII. Jean 32: tout d’une", 3),
        ("Premier coup, Cloris, 6 et 5, tout à bas\nWhite 3-2: 1-6", 3),
        (TWO + "Ternes, tout à bas.", 5),
        (TWO + "Elle marque deux points.", 5),
        (FIRST + "2. White 3-2: 1-6 (+2 pts)", 4),
        (FIRST + "2. White 3-2: 1-6; marked 2 points", 4),
        (TWO + "Noir s’en va.", 5),
        (TWO + "\n8-10 8-10", 6),
        (FIRST + "2. White 3-2: 1-6; mrks 4", 4),
        (FIRST + "2. White 3-2: 1-6; marque un trou", 4),
        (FIRST + "2. White 3-2: 1-6 (ne marque rien)", 4),
        (FIRST + "2. White 3-2: 1-6 (Blanc +2)", 4),
        (FIRST + "2. White 3-2: 1-6 (Cloris 2-1 1-4)", 4),
        (FIRST + "2. White 3-2: 1-6 ; à craindre, Noir 6-5 : 6-12 7-12", 4),
        (FIRST + "2. White 3-2: 1-6 (4 points)", 4),
        (FIRST + "2. White 3-2: 1-6 (il marque 4 points)", 4),
        ('[Numbering "guiton"]\n[Numbering "white"]\n' + TWO, 4),
        ('[Result "White"]\n' + TWO + "0-1", 6),
    ],
)
def test_what_may_be_a_turn_or_has_two_readings_is_a_finding(typed, line):
    finding = next(f for f in judge(NAMES + typed).findings if f.code == "syntax")
    assert finding.line == line


def test_each_line_is_accounted_for():
    record = read_one(
        f"A title\n{NAMES}\n{FIRST}{{Why?}}\nwhat?\n2. 32: 1-6 3. 21: 1-4\nThe end came."
    )
    assert (
        " ".join(piece.use for piece in record.source)
        == "comment tag tag layout turn comment finding turn turn comment"
    )
    assert [piece.line for piece in record.source if piece.use is Use.TURN] == [
        5,
        8,
        8,
    ]


@pytest.mark.parametrize("sign", ["!", "?", "!!", "??", "!?", "?!"])
@pytest.mark.parametrize("space", ["", " "])
def test_a_judgement_is_kept(sign, space):
    assert (
        canonical(f"1. 65: 1-7 1-6{space}{sign}; marks 0")
        == f"1. White 6-5: 1-7 1-6{sign}; marks 0\n"
    )


def test_a_question_mark_alone_is_still_a_missing_play():
    assert codes(judge("1. 65: ?")) == ["missing-play"]


def test_a_clause_in_brackets_is_a_clause_and_a_footnote_sign_is_kept():
    assert (
        canonical("1. 65: 1-7 1-6 (marque 4¹) (vite)")
        == "1. White 6-5: 1-7 1-6; marks 4 {¹} {vite}\n"
    )


@pytest.mark.parametrize(
    ("text", "games"),
    [
        (opening() + FIRST, [18]),
        (opening() + '[Page "12"]\n' + FIRST, [18]),
        (opening() + "(17. Black 6-5: 1-12)\n" + FIRST, [18]),
        (opening() + "\n" + FIRST, [17, 1]),
        (opening(2) + '[Result "*"]\n' + opening(3), [2, 3]),
        (opening(2) + '\n[Result "*"]\n\n' + opening(3), [2, 3]),
        ('[Event "Recueil"]\n[Source "A"]\n\n' + opening(2, Event="Une") + opening(3), [2, 3]),
        (opening(0, Round=1) + opening(0, Round=2) + opening(2, Round=3), [0, 0, 2]),
        ('[White "A"]\n1. d4 d5\n\n[White "B"]\n' + TWO, [1, 2]),
    ],
)
def test_one_game_stays_one_game(text, games):
    records = list(engine.read_games(text))
    assert [len(record.entries) for record in records] == games
    assert [record.tag("Result") for record in records[1:]] == [""] * len(games[1:])


def test_a_surname_that_both_players_bear_names_neither():
    text = '[White "Anne Martin"]\n[Black "Paul Martin"]\n1. Paul 65: 1-7 1-6\n2. Martin 32: 1-6'
    assert [(f.law, f.line) for f in judge(text).findings] == [("unknown-side", 4)]


def test_a_paragraph_of_turns_may_be_wrapped_at_any_width():
    for width in range(25, 120):
        record = read_one(textwrap.fill(" ".join(OPENING_TURNS), width, break_on_hyphens=False))
        assert canonical(record.text).splitlines() == OPENING_TURNS, width


def test_a_wrap_may_fall_within_a_clause_or_after_it():
    text = "1. Black 6-5: 1-7 1-6; ecole White 4 2. White 3-2: 1-7; fausse-case 3. Black 2-1: 1-4"
    for width in range(17, len(text)):
        wrapped = textwrap.fill(text, width, break_on_hyphens=False)
        assert len(read_one(wrapped).turns) == 3, width
        assert canonical(wrapped) == canonical(text), width


def test_a_result_below_a_blank_line_is_still_its_games():
    records = engine.read_games(f"{TWO}\n0-1\n\n{NAMES}{TWO}")
    assert [record.tag("Result") for record in records] == ["Black", ""]


def test_a_tag_that_a_game_has_already_is_the_next_games():
    records = engine.read_games(f'[Event "A"]\n{TWO}[Event "B"]\n\n{NAMES}{TWO}')
    assert [record.tag("Event") for record in records] == ["A", "B"]


def test_tags_that_touch_a_games_last_turn_and_stand_apart_from_the_next_are_its_own():
    records = engine.read_games(opening(2) + '[Source "A"]\n\n' + opening(3))
    assert [record.tag("Source") for record in records] == ["A", ""]


def test_the_thrower_plays_a_turn_that_names_no_side():
    assert read_one('[Kind "exercise"]\n[Thrower "Noir"]\n1. 65: 1-12').turns[0].side == "black"


def test_a_diagram_without_a_kind_says_that_it_does_not_act():
    game = judge('[Diagram "1:13 5:2 / 1:15"]\n1. 65: 1-12')
    assert [notice.law for notice in game.notices] == ["needs-kind"]
