"""The books' own answers. The cases are model-transcribed: see tests/data/README.md."""

import json

import pytest

from engine.analysis import analyse, analyse_throw, chances
from engine.laws.board import checkers
from engine.laws.dice import Dice
from engine.laws.jans import CONSERVES, FILLS, Kind
from engine.laws.moves import Move, in_order
from engine.laws.position import Position
from engine.laws.score import Score, Standing
from engine.laws.side import BLACK, WHITE
from engine.notation.record import Turn
from engine.referee.state import State, Terms
from engine.referee.turn import Halt, judge_turn
from tests.samples import DATA

CASES = [json.loads(line) for line in (DATA / "treatises.jsonl").read_text("utf-8").splitlines()]


def cases_with(key):
    chosen = [pytest.param(c, id=f"{c['id']}: {c['source']}") for c in CASES if key in c]
    return pytest.mark.parametrize("case", chosen)


def setting(case):
    sides = ({int(point): n for point, n in case[side].items()} for side in ("me", "opp"))
    return Position(*map(checkers, sides)), frozenset(case.get("rules", ())), case.get("throw", 0)


def test_no_case_is_left_out():
    assert (
        sum(any(key in case for key in ("expect", "chances", "score_case")) for case in CASES)
        == 161
    )


@cases_with("expect")
def test_throw(case):
    position, rules, nth = setting(case)
    dice = Dice.of(*case["dice"])
    throw = analyse_throw(position, WHITE, dice, rules, nth)

    def total(field, kinds):
        return sum(getattr(jan, field) for jan in throw.jans if jan.kind in kinds)

    def is_legal(pairs):
        turn = Turn(1, WHITE, dice, in_order(tuple(Move(*pair) for pair in pairs)))
        try:
            played = judge_turn(State(WHITE, position.seen_by(WHITE)), turn, Terms(rules)).played
        except Halt:
            return False
        return played in [play.position.white for play in throw.plays]

    expect = case["expect"]
    answers = {
        "points": throw.marks,
        "gives": throw.gives,
        "fill_ways": total("ways", FILLS),
        "conserve": total("ways", CONSERVES) > 0,
        "hit_points": total("points", {Kind.TRUE_HIT}),
        "false_hit_points": total("points", {Kind.FALSE_HIT}),
        "corner_hit": total("ways", {Kind.CORNER_HIT}) > 0,
        "unplayable": total("ways", {Kind.HELPLESS}),
        "legal": [play for play in expect.get("legal", []) if is_legal(play)],
        "illegal": [play for play in expect.get("illegal", []) if not is_legal(play)],
    }
    assert {key: answers[key] for key in expect} == expect, case["note"]


@cases_with("chances")
def test_chances(case):
    position, rules, nth = setting(case)
    found = chances(analyse(position, WHITE, rules, nth))
    assert {key: found[key] for key in case["chances"]} == case["chances"], case["note"]


@cases_with("score_case")
def test_score(case):
    told = case["score_case"]
    score = Score(*(Standing(*told["before"][side]) for side in ("me", "opp")))
    for side, points in ((WHITE, told["points"]), (BLACK, told["gives"])):
        score, singles, doubles = score.mark(side, points)
        score = score.peg(side, singles + 2 * doubles)
    assert {"me": list(score.white[:2]), "opp": list(score.black[:2])} == told["after"], case[
        "note"
    ]
