"""What the books hold: variations, diagrams, claims, plays in words, and results alone."""

import json

import pytest

import engine
from engine.notation.writer import write_play
from engine.referee.game import all_variations
from engine.repair.search import find_repairs
from engine.reports import replay_json
from tests.samples import DATA, SOUMILLE, canonical, codes, judge, opening, read_one

EXERCISE = """[Kind "exercise"]
[Diagram "T:9 4:1 5:1 6:2 9:2 / T:9 2:1 3:1 5:2 11:2"]
[Numbering "guiton"]

13. Black 5-2: 2-7 5-7! {Makes a point (at last).}
(13. Black 5-2: T-7? {Leaves three checkers alone :) }
 14. White 2-2: 9-11 9-11
 (14. White 6-5: T-6 T-5))
(13. Black 6-1: T-9)
14. White 2-2: 9-11 9-11
"""
PROSE = [json.loads(line) for line in (DATA / "prose.jsonl").read_text("utf-8").splitlines()]


def test_variations_are_a_tree_whose_faults_leave_the_verdict_alone():
    report = replay_json(judge(EXERCISE))
    first, second = report["turns"][0]["variations"]
    assert (report["status"], report["turns"][0]["judgement"]) == ("valid", "!")
    assert [turn["play"] for turn in first["turns"]] == ["1-8", "10-12 10-12"]
    assert first["turns"][1]["variations"][0]["turns"][0]["dice"] == [6, 5]
    assert [(f["code"], f["line"]) for f in second["findings"]] == [("illegal-play", 9)]


def test_a_tree_is_written_as_it_was_read_in_any_numbering():
    assert engine.write_game(read_one(EXERCISE), numbering="guiton") == EXERCISE
    own = canonical(EXERCISE)
    assert '[Diagram "1:9 5:1 6:1 7:2 10:2 / 1:9 3:1 4:1 6:2 12:2"]' in own
    assert engine.write_game(read_one(own), numbering="guiton") == EXERCISE


def test_an_unclosed_variation_is_a_finding_that_spares_the_next_game():
    first, second = engine.read_games(opening(2) + "(2. White 3-2: 1-4 1-3\n\n" + opening(3))
    (finding,) = engine.replay(first).findings
    assert (finding.law, finding.line, len(second.turns)) == ("unclosed-variation", 6, 3)


@pytest.mark.parametrize(("depth", "status"), [(12, "valid"), (13, "invalid"), (3000, "invalid")])
def test_variations_nest_to_a_limit(depth, status):
    game = judge("1. White 6-5: 1-7 1-6\n" + "(1. White 4-3: 1-8\n" * depth + ")" * depth)
    deepest = [f for each in all_variations(game) for f in each.findings]
    assert ("invalid" if deepest else game.status) == status


def position(claims="", diagram="1:9 7:2 8:2 12:2 / 1:14 10:1", kind="position"):
    return judge(f'[Kind "{kind}"]\n[Diagram "{diagram}"]\n[Chances "{claims}"]\n')


def test_a_claim_is_held_against_the_laws():
    (finding,) = position("hit 3; fill 0").findings
    assert (finding.code, position("hit 3").status) == ("claim-differs", "irregular")
    assert position(f"hit {finding.facts['expected']}").status == "valid"
    assert codes(position("luck 3")) == ["bad-tag"]


def test_the_tags_of_books_are_plain_text_without_a_known_kind():
    game = position("nonsense", "figure 3", kind="friendly")
    assert (game.status, [notice.law for notice in game.notices]) == ("valid", ["unknown-kind"])


def test_nothing_is_claimed_of_a_side_that_is_not_given():
    claimed = position("hit 20; corner_hit 1", "1:9 7:2 8:2 12:2 / ?")
    assert (claimed.status, len(claimed.notices)) == ("valid", 2)
    played = judge('[Kind "lesson"]\n[Diagram "1:9 7:2 8:2 12:2 / ?"]\n1. White 6-5: 1-7 1-6\n')
    assert (played.status, played.turns[0].jans) == ("valid", ())


def test_a_position_beside_another_numbering_is_noticed():
    game = judge('[Numbering "guiton"]\n[Position "1:15 / 1:15"]\n1. White 6-5: T-6 T-5')
    assert [notice.law for notice in game.notices] == ["position-numbering"]


def test_records_without_turns_stay_apart():
    result = '[Kind "result"]\n[White "A"]\n[Black "B"]\n[Final "7-12"]\n'
    games = [engine.replay(record) for record in engine.read_games(f"{result}\n{result}")]
    assert [(g.status, g.winner, str(g.score)) for g in games] == [
        ("valid", "black", "7/0 12/0")
    ] * 2


@pytest.mark.parametrize(
    "sheet",
    [
        "Date,Event,White,White trous,Black,Black trous\n2026-03-01,Cup,Anne,12,Luc,7\n"
        "Total,,,12,,7\n",
        "Coupe\n\nDate;Tournoi;Joueur 1;Trous;Joueur 2;Trous\n2026-03-01;Cup;Anne;12;Luc;7\n",
        "Date\tEvent\tBlanc\tNoir\tScore\n2026-03-01\tCup\tAnne\tLuc\t12-7\n",
    ],
)
def test_a_sheet_with_a_row_a_game(sheet):
    game = judge(sheet)
    tags = [game.record.tag(name) for name in ("Kind", "Event", "White", "Black", "Final")]
    assert (tags, game.winner) == (["result", "Cup", "Anne", "Luc", "12-7"], "white")


def told(case, words=None):
    halves = case["position"].split(" / ")[:: 1 if case["side"] == "white" else -1]
    tags = f'[Position "{" / ".join(halves)}"]\n[Numbering "{case["numbering"]}"]\n'
    return f"{tags}1. {case['side']} {'-'.join(map(str, case['dice']))}: {words or case['words']}\n"


def test_the_books_phrases_are_read_rightly_or_refused():
    games = [(case, judge(told(case))) for case in PROSE]
    read = [
        (case, write_play(game.turns[0].turn.play, "white")) for case, game in games if game.turns
    ]
    assert [play for _, play in read] == [case["play"] for case, _ in read]
    refused = {game.findings[0].law for _, game in games if not game.turns}
    assert (len(read), refused) == (24, {"unknown-word", "ambiguous-play"})


@pytest.mark.parametrize(
    ("words", "play"),
    [
        ("J’abats", "1-5 1-4"),
        ("tout d'une du talon en H", "1-8"),
        ("en D et en E", "1-5 1-4"),
        ("de A a H", "1-8"),
        ("à H", "1-8"),
        ("tout d'une en H du talon", "1-8"),
        ("du talon le 4 et en D de A", "1-5 1-4"),
        ("il a abattu", "1-5 1-4"),
        ("elle abattra", "1-5 1-4"),
        ("le 4 du talon, le trois de A", "1-5 1-4"),
    ],
)
def test_the_words_are_kept_as_a_comment(words, play):
    text = canonical(f'[Numbering "lepeintre"]\n1. White 4-3: {words}')
    assert text == f"1. White 4-3: {play} {{{words}}}\n"


@pytest.mark.parametrize(
    "words", ["j'abats une dame", "ne remplit pas", "en", "la dame", "prend pas coin"]
)
def test_words_that_could_mislead_are_refused(words):
    assert codes(judge(f"1. White 4-3: {words}")) == ["syntax"]


@pytest.mark.parametrize("words", ["aux flèches cinq et six", "sur le 6 et sur le 5"])
def test_a_figure_that_a_checker_goes_to_is_no_die(words):
    assert canonical(f"1. 54: {words}").startswith("1. White 5-4: 1-6 1-5 ")


@pytest.mark.parametrize(
    "words", ["une dame de 7 en 8", "l'une de 7 en 8", "de 7 en 8; du talon en 2"]
)
def test_one_checker_is_never_taken_for_two(words):
    assert codes(judge(f'[Position "1:13 7:2 / 1:15"]\n1. 11: {words}')) == ["ambiguous-play"]


def test_a_score_follows_the_order_of_the_players_columns():
    record = read_one("Noir;Score;Blanc;Vainqueur\nLuc;12-7;Anne;Luc")
    assert (record.tag("Final"), record.tag("Result")) == ("7-12", "Black")


def test_a_final_score_that_became_a_date_names_its_cell_if_its_order_is_unknown():
    findings = judge("Blanc;Noir;Score\nAnne;Luc;2026-07-12").findings
    assert any("cell C2" in engine.describe(finding) for finding in findings)


def test_repair_chooses_among_the_plays_that_fit_by_what_follows():
    game = judge(SOUMILLE.replace("2. White 3-2: 1-6", "2. White 3-2: du talon"))
    assert codes(game) == ["ambiguous-play"]
    assert find_repairs(game).proposals[0].text == "2. White 3-2: 1-6 {du talon}"


def test_a_score_that_differs_says_where_the_difference_arose():
    text = opening(14).replace("10-12 10-12", "10-12 10-12; score 0/0 0/0")
    assert engine.describe(judge(text).findings[0]).endswith("first differ at turn 13.")
