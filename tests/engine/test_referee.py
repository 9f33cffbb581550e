import pytest

import engine
from engine.reports import replay_json
from tests.samples import LEPEINTRE, SOUMILLE, codes, judge, opening

# White hits the empty coin with 6-4, for 4 points.
COIN_HIT = "1:11 7:1 9:1 12:2 / 1:15"
# With 6-5 White marks 4 and gives 8.
BOTH_SCORE = "1:2 2:1 7:4 8:2 9:2 10:2 12:2 / 1:2 2:1 4:2 5:1 6:1 9:2 10:2 11:2 12:2"


def fragment(position, *turns, score="0/0 0/0", **tags):
    tags = {"Position": position, "Score": score, **tags}
    return judge("\n".join([*(f'[{name} "{value}"]' for name, value in tags.items()), *turns]))


def test_soumille_has_the_five_faults_that_the_book_tells_of():
    game = judge(SOUMILLE)
    assert (len(game.turns), game.status, game.winner) == (85, "irregular", "black")
    assert str(game.score) == "11/0 12/2b"
    assert [(f.turn, f.code) for f in game.findings] == [
        (35, "marked-too-few"),
        (37, "marked-too-few"),
        (55, "marked-too-few"),
        (55, "fausse-case"),
        (60, "wrong-trous"),
        (83, "marked-too-few"),
    ]


def test_lepeintre_overlooks_a_fill_and_two_hits():
    game = judge(LEPEINTRE)
    assert (len(game.turns), game.status, game.winner) == (23, "irregular", None)
    assert str(game.score) == "6/0 0/0"
    assert sorted({finding.turn for finding in game.findings}) == [13, 18, 22]
    assert replay_json(game)["findings"][1]["message"].startswith(
        "You can fill your petit jan with D-F"
    )


def test_a_hit_gives_its_target_and_each_way():
    (jan,) = replay_json(judge(SOUMILLE))["turns"][12]["jans"]
    assert jan == {
        "kind": "true_hit",
        "side": "black",
        "points": 4,
        "ways": 1,
        "target": 19,
        "routes": [{"from": 12, "to": 19, "rests": [14, 17]}],
    }


@pytest.mark.parametrize(
    ("position", "turn", "words"),
    [
        ("1:15 / 1:15", "6-5: 2-8 1-6", "no checker on 2"),
        ("1:15 / 1:14 18:1", "6-5: 1-7 1-6", "opposing checker stands on 7"),
        ("1:15 / 1:15", "6-5: 1-7 1-5", "does not fit the dice 6-5"),
        ("1:14 9:1 / 1:15", "6-5: 9-3 1-6", "only move forward"),
        ("1:15 / 1:15", "6-5: 1-12", "leaves one checker alone on your rest corner"),
        ("1:14 7:1 / 1:15", "6-5: 7-13 1-6", "never stops on the opponent’s rest corner"),
        ("1:14 9:1 / 1:15", "6-5: 9-15 1-6", "15 is in the opponent’s grand jan"),
        ("1:14 9:1 / 1:15", "6-5: 9-20", "20 is in the opponent’s petit jan"),
        ("1:15 / 1:13 22:1 23:1", "2-1: 1-4", "the opponent is on 2 and 3"),
        ("1:15 / 1:14 22:1", "2-1: 1-3-4", "cannot pass by way of that point"),
        ("1:11 6:1 7:2 8:1 / 1:15", "6-5: 7-12 8-12", "directly"),
        ("1:13 7:1 8:1 / 1:13 12:2", "6-5: 7-12 8-12", "only while both corners are empty"),
        ("1:15 / 1:15", "6-5: 1-7", "1-7 1-6 would play both"),
        ("1:15 / 1:15", "6-5: none", "would play both"),
        ("6:1 / 1:11 7:2 8:2", "5-2: 6-8", "the higher must be played. 6-11"),
        ("6:1 / 1:11 7:2 8:2", "5-2: none", "6-11 is possible"),
        ("15:1 23:2 / 19:15", "2-1: 23-off 15-16", "one is still on 16"),
        ("20:2 23:2 / 19:15", "6-1: 23-off 20-21", "furthest back, which is on 20"),
        ("22:1 24:1 / 19:15", "3-1: 22-23 23-off", "your last checker with 22-off 24-off"),
        ("1:4 2:3 3:2 4:3 5:2 6:1 / 1:15", "5-1: 2-7 1-2", "can fill your petit jan"),
        ("1:5 2:2 3:2 4:2 5:2 6:2 / 1:15", "2-1: 4-7", "can keep your petit jan full"),
    ],
)
def test_an_illegal_play_names_its_law(position, turn, words):
    (finding,) = fragment(position, f"1. White {turn}").findings
    assert (finding.code, finding.turn, finding.line) == ("illegal-play", 1, 3)
    assert words in engine.describe(finding)


@pytest.mark.parametrize(
    ("clauses", "found", "score"),
    [
        ("", [], "0/4b 0/0"),
        ("; marks 0", ["marked-too-few"], "0/0 0/0"),
        ("; marks 2; ecole Black 2", ["marked-too-few"], "0/2 0/2b"),
        ("; marks 6", ["marked-too-many"], "0/6b 0/0"),
        ("; marks 6; ecole Black 2", ["marked-too-many"], "0/4 0/2b"),
        ("; marks 14; ecole Black 10", ["marked-too-many"], "0/4 0/10b"),
        ("; marks 0; ecole Black 6", ["marked-too-few", "wrong-ecole"], "0/0 0/6b"),
        ("; ecole Black 4", ["wrong-ecole"], "0/4 0/4b"),
        ("; gives 2", ["marked-too-many"], "0/4 0/2b"),
        ("; gives 2; ecole White 2", ["marked-too-many"], "0/6b 0/0"),
        ("; trous White 1", ["wrong-trous"], "1/4b 0/0"),
        ("; trous White 0", [], "0/4b 0/0"),
        ("; score 0/6 0/0", ["score-differs"], "0/4b 0/0"),
    ],
)
def test_the_score_follows_the_marks_as_they_were_made(clauses, found, score):
    game = fragment(COIN_HIT, f"1. White 6-4: 1-7 1-5{clauses}")
    assert (codes(game), str(game.score)) == (found, score)


def test_trous_from_an_ecole_count_in_the_trous_clause():
    game = fragment(
        COIN_HIT, "6-4: 1-7 1-5; marks 0; ecole Black 4; trous Black 2", score="0/0 0/10b"
    )
    assert (codes(game), str(game.score)) == (["marked-too-few"], "0/0 2/2b")


def test_leaving_clears_the_points_and_gives_nothing():
    game = fragment(BOTH_SCORE, "White 6-5: leaves", "White 2-1: 1-4", score="0/10 0/2b")
    assert (codes(game), str(game.score)) == ([], "1/0 0/0")
    assert str(game.end.position) == "1:14 4:1 / 1:15"
    assert sum(jan.points for jan in game.turns[0].jans) == 12


def test_marks_after_leaving_are_findings_and_mark_nothing():
    game = fragment(BOTH_SCORE, "White 6-5: leaves; gives 8; ecole Black 2", score="0/10 0/2b")
    assert (codes(game), str(game.score)) == (["marked-too-many", "wrong-ecole"], "1/0 0/0")


def test_the_right_to_leave_follows_the_points_and_not_the_pegging():
    assert codes(fragment(COIN_HIT, "6-4: leaves; trous White 1")) == ["cannot-leave"]
    assert codes(fragment(COIN_HIT, "6-4: leaves; trous White 0", score="0/8 0/0")) == [
        "wrong-trous"
    ]


def test_the_game_ends_before_the_opponent_marks():
    game = fragment(BOTH_SCORE, "White 6-5: leaves", "Black 2-1: 1-4", score="11/10b 11/0")
    assert (codes(game), game.winner, str(game.score)) == (["after-end"], "white", "13/2b 11/0")
    assert str(game.end.position) == BOTH_SCORE


def test_a_double_trou_pegged_single_does_not_end_the_game():
    game = fragment(COIN_HIT, "6-4: 1-7 1-5; trous White 1", score="10/8b 0/0")
    assert (game.finished, str(game.score)) == (False, "11/0 0/0")


def test_after_a_sortie_the_points_stay_and_the_same_side_throws():
    game = fragment("23:1 24:1 / 19:15", "2-1: 23-off 24-off", "6-5: 1-7 1-6", score="0/2 0/6b")
    assert (codes(game), str(game.score)) == ([], "0/6 0/6")
    assert [turn.turn.side for turn in game.turns] == ["white", "white"]


def test_sortie_2013_can_forbid_a_sortie():
    position, turn = "20:1 24:1 / 19:15", "White 6-2: 20-off 24-off"
    assert codes(fragment(position, turn)) == []
    (finding,) = fragment(position, turn, Rules="sortie-2013").findings
    assert finding.law == "fewest-larger-numbers"


def test_rencontre_is_scored_only_when_named_and_only_on_the_second_throw():
    turns = "1. White 3-2: 1-6\n2. Black 3-2: 1-6\n3. White 3-2: 1-6"
    assert str(judge(f'[Rules "rencontre"]\n{turns}').score) == "0/0 0/4b"
    assert str(judge(turns).score) == "0/0 0/0"
    assert str(fragment("1:15 / 1:15", turns, Rules="rencontre").score) == "0/0 0/0"


def test_six_tables_needs_the_known_third_throw():
    turns = "6-1: 1-7 1-2\n2-1: 1-4\n3-2: 1-4 1-3\n2-1: 1-4\n5-4: 1-10"
    assert [jan.kind for jan in judge(turns).turns[-1].jans] == ["six_tables"]
    assert fragment("1:15 / 1:15", turns).turns[-1].jans == ()


def test_the_second_side_to_peg_holds_the_pavillon_until_the_first_pegs_again():
    scores = [turn.after.score for turn in judge(SOUMILLE).turns]
    assert [scores[n - 1].pavillon for n in (30, 40, 49)] == [None, "white", None]


def test_twelve_trous_in_one_run_are_a_grande_bredouille():
    assert fragment(COIN_HIT, "6-4: end", score="11/10 0/0").grande_bredouille
    assert not fragment(COIN_HIT, "6-4: end", score="11/10 1/0").grande_bredouille


def test_a_fausse_case_stands_unless_no_hand_could_make_it():
    assert codes(judge("1. White 6-5: 1-3; fausse-case\n2. Black 2-1: 1-4")) == ["fausse-case"]
    assert codes(judge("1. White 6-5: 2-3; fausse-case")) == ["illegal-play"]
    legal = judge("1. White 6-5: 1-7 1-6; fausse-case")
    assert (legal.status, [n.law for n in legal.notices]) == ("valid", ["needless-fausse-case"])


@pytest.mark.parametrize(
    ("last", "code"),
    [
        ("3. Black 2-1: ?", "missing-play"),
        ("3. White 2-1: 1-4", "wrong-side"),
        ("3. Black 2-1: leaves", "cannot-leave"),
        ("3. Black 7-2: 1-10", "syntax"),
    ],
)
def test_an_invalid_game_replays_up_to_its_fault(last, code):
    game = judge(f"{opening(2)}{last}\n4. White 6-4: 1-7 1-5")
    assert (game.status, len(game.turns)) == ("invalid", 2)
    assert [(f.code, f.turn, f.line) for f in game.findings] == [(code, 3, 6)]


@pytest.mark.parametrize(
    ("tag", "words"),
    [
        ('Position "1:16 / 1:15"', "16 checkers"),
        ('Position "1:14 24:1 / 1:15"', "same point"),
        ('Position "1:14 12:1 / 1:15"', "one checker on the rest corner"),
        ('Position "1:13 13:2 / 1:15"', "opponent’s rest corner"),
        ('Position "1:14 25:1 / 1:15"', "point 25"),
        ('Position "1:7 1:8 / 1:15"', "twice"),
        ('Position "- / 1:15"', "no checker left"),
        ('Position "talons"', "not a position"),
        ('Score "0/12 0/0"', "twelve points make a trou"),
        ('Score "12/0 0/0"', "already over"),
        ('Score "0/2b 0/4b"', "only one side"),
        ('Rules "jacoby"', "jacoby"),
        ('Variant "revertier"', "a-ecrire"),
        ('Numbering "roman"', "lepeintre"),
        ('Result "Draw"', "Refait"),
    ],
)
def test_a_bad_tag_gives_its_reason(tag, words):
    (finding,) = judge(f'[White "A"]\n[{tag}]\n1. White 2-1: 1-4').findings
    assert (finding.code, finding.line) == ("bad-tag", 2)
    assert words in engine.describe(finding)


def test_a_result_must_agree_with_the_turns():
    assert "result-differs" in codes(judge(SOUMILLE.replace('Result "Black"', 'Result "White"')))
    assert codes(judge(opening(Result="Black"))) == ["result-differs"]
    resigned = judge(opening(Result="Black", Termination="resigned"))
    assert (resigned.status, resigned.winner, resigned.finished) == ("valid", "black", False)


def test_a_marque_ends_when_a_side_leaves_with_six_trous_on_the_board():
    def marque(score, play="leaves"):
        game = fragment(COIN_HIT, f"6-4: {play}", score=score, Variant="a-ecrire")
        return game.finished, game.winner

    assert marque("4/10 5/0") == (False, None)
    assert marque("4/10 6/0") == (True, "black")
    assert marque("5/10 6/0") == (True, None)
    assert marque("14/10 6/0", play="1-7 1-5") == (False, None)


@pytest.mark.parametrize(
    "tags",
    [
        '[Kind "lesson"]\n[Diagram "see plate IV"]',
        '[Kind "game"]\n[Final "yes"]',
        '[Kind "game"]\n[Chances "even"]',
        '[Kind "game"]\n[Thrower "the abbé"]',
        '[Kind "result"]',
    ],
)
def test_a_tag_that_is_plainly_not_of_its_form_is_only_a_notice(tags):
    game = engine.replay(next(iter(engine.read_games(f"{tags}\n1. White 6-5: 1-7 1-6\n".encode()))))
    assert (game.status, len(game.turns), len(game.notices)) == ("valid", 1, 1)


def test_a_mistyped_diagram_is_still_a_finding():
    text = b'[Kind "lesson"]\n[Diagram "1:15 1:15"]\n1. White 6-5: 1-7 1-6\n'
    assert engine.replay(next(iter(engine.read_games(text)))).status == "invalid"
