from random import Random

import pytest

import engine
from engine.laws.board import Board, nearly_full_jan
from engine.laws.jans import Kind
from engine.laws.moves import Move, in_order
from engine.laws.options import OPTIONS
from engine.laws.plays import distinct, fullest_plays, legal_plays
from engine.laws.position import Position
from engine.laws.side import BLACK, WHITE
from engine.notation.numbering import NUMBERINGS
from engine.notation.record import Action, Clauses, Turn
from engine.notation.writer import write_games
from engine.referee.state import State, Terms
from engine.referee.turn import Halt, jans_of, judge_turn
from engine.simulation import simulate
from tests.engine import plain
from tests.engine.grounds import GROUNDS, as_points, situations

on_every_ground = pytest.mark.parametrize("ground", GROUNDS)


def judged(board, dice, rules, play, **clauses):
    state = State(WHITE, board, throws=100)
    return judge_turn(state, Turn(1, WHITE, dice, play, Clauses(**clauses)), Terms(rules))


@on_every_ground
def test_the_fast_generator_agrees_with_the_plain_one(ground):
    for board, dice, rules in situations(ground, 1200):
        expected, played = plain.legal_results(*map(as_points, board), dice, rules)
        plays = legal_plays(board, dice, rules)
        assert {as_points(play.after) for play in plays} == expected, (board.key, dice, rules)
        assert {play.dice_played for play in plays} == {played}


@on_every_ground
def test_the_check_of_one_play_agrees_with_the_list(ground):
    chance = Random(1)
    for board, dice, rules in situations(ground, 300):
        legal = {play.after for play in legal_plays(board, dice, rules)}
        for play in fullest_plays(board, dice):
            try:
                accepted = judged(board, dice, rules, in_order(play.moves)).played == play.after
            except Halt:
                accepted = False
            assert accepted == (play.after in legal), (board.key, dice, play)
        for _ in range(12):
            reaches = chance.choice([dice, dice[::-1], [sum(dice)], [dice.high], [dice.low], []])
            starts = chance.choices(as_points(board.mine), k=len(reaches))
            moves = tuple(Move(s, min(s + n, 25)) for s, n in zip(starts, reaches, strict=True))
            try:
                assert judged(board, dice, rules, in_order(moves)).played in legal
            except Halt as halt:
                assert engine.describe(halt.finding).endswith(".")  # noqa: PT017


@on_every_ground
def test_fifteen_checkers_are_kept(ground):
    for board, dice, rules in situations(ground, 400):
        for play in legal_plays(board, dice, rules):
            borne_off = sum(move.end == 25 for move in play.moves)
            assert sum(play.after) + borne_off == sum(board.mine)
            assert not any(
                mine and theirs for mine, theirs in zip(play.after, board.theirs, strict=True)
            )


@on_every_ground
def test_changing_colours_changes_nothing(ground):
    for board, dice, rules in situations(ground, 150):
        position = Position.of(board, WHITE)
        swapped = Position(position.black, position.white)
        assert engine.score_throw(position, WHITE, dice, rules=rules) == engine.score_throw(
            swapped, BLACK, dice, rules=rules
        )
        assert [
            tuple(p.position) for p in engine.legal_plays(position, WHITE, dice, rules=rules)
        ] == [p.position[::-1] for p in engine.legal_plays(swapped, BLACK, dice, rules=rules)]


@on_every_ground
def test_what_a_throw_scores_does_not_depend_on_the_play(ground):
    for board, dice, rules in situations(ground, 500):
        due = engine.score_throw(Position.of(board, WHITE), WHITE, dice, rules=rules)
        assert jans_of(State(WHITE, board, throws=100), dice, Terms(rules)) == due
        assert judged(board, dice, rules, Action.END).jans == due
        assert all(jan.ways for jan in due)
        for play in distinct(fullest_plays(board, dice)):
            assert judged(board, dice, rules, play.moves, fausse_case=True).jans == due


def test_the_grounds_reach_every_jan_that_a_position_alone_can_make():
    made = {
        jan.kind
        for ground in GROUNDS
        for board, dice, rules in situations(ground, 1200)
        for jan in jans_of(State(WHITE, board, throws=4), dice, Terms(rules))
    }
    assert set(Kind) - made <= {
        Kind.RENCONTRE,
        Kind.CONTRE_MEZEAS,
        Kind.CONTRE_DEUX_TABLES,
        Kind.MEZEAS,
    }


@on_every_ground
def test_a_board_comes_back_from_its_key_and_its_text(ground):
    for board, _, _ in situations(ground, 100):
        assert Board.from_key(board.key) == board
        assert Position.parse(str(Position.of(board, BLACK))).seen_by(BLACK) == board
        near = [j for j in plain.JANS if sum(max(2 - board.mine[p], 0) for p in j) <= 2]
        assert near == [found[0] for found in [nearly_full_jan(board.mine)] if found]


def test_stored_keys_never_change():
    assert Position().seen_by(WHITE).key == "o......................O"
    assert Position.parse("1:13 12:2 / 1:14 7:1").seen_by(BLACK).key == "n.....a.....B..........M"


@pytest.mark.parametrize("numbering", NUMBERINGS)
def test_writing_games_and_reading_them_back_gives_the_same_games(numbering):
    records = [*simulate(6, seed=5), *simulate(3, seed=6, terms=Terms(frozenset(OPTIONS), True))]
    text = "".join(write_games(records, NUMBERINGS[numbering]))
    again = list(engine.read_games(text))
    assert [[turn[:6] for turn in r.turns] for r in again] == [
        [t[:6] for t in r.turns] for r in records
    ]
    assert "".join(write_games(again)) == "".join(write_games(records))
    assert {engine.replay(record).status for record in again} == {"valid"}
