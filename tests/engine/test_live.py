"""A game in progress, held against the referee."""

import json
from functools import partial
from random import Random

import pytest

from engine import limits, read_games
from engine.findings import LawError
from engine.laws.dice import Dice
from engine.laws.moves import Move
from engine.laws.options import OPTIONS
from engine.laws.side import BLACK, WHITE
from engine.live import computer, storage
from engine.live.game import Game
from engine.live.plays import spellings
from engine.live.records import play_on, record_text
from engine.live.turn import Awaited, Ecole, Marks, NotAllowed, OpenTurn
from engine.notation.record import Action
from engine.notation.writer import write_turn
from engine.referee.game import replay
from engine.referee.state import Terms, state_at
from tests.samples import SOUMILLE

FULL_JAN = "1:3 7:2 8:2 9:2 10:2 11:2 12:2 / 1:9 7:2 8:2 12:2"  # 3-2 conserves, for 4.
FALSE_HIT = "1:13 10:2 / 1:10 6:1 10:2 11:2"  # 5-4 gives 4.
NAMES = {"White": "Damon", "Black": "Cloris"}


def dice(*faces):
    return iter(faces).__next__


def own_turn(position, throw, score=""):
    state = state_at(position, WHITE, score)
    return OpenTurn.thrown(state, 1, Dice.of(*throw), Terms(), own_marking=True)


def decided(turn, *decisions):
    """None stands for the first legal play."""
    for decision in decisions:
        turn = turn.apply(turn.choices()[0] if decision is None else decision)
    return turn


def replays(game):
    return [replay(record) for record in read_games(record_text(game, NAMES).encode())]


def careless(turn, chance):
    if turn.awaited is Awaited.ECOLE:
        return Ecole(chance.random() < 0.7)
    if turn.awaited is Awaited.PLAY:
        choices = turn.choices()
        return choices[-1] if chance.random() < 0.5 else chance.choice(choices)
    due = turn.count_of(turn.actor).due
    return Marks(chance.choice([due] * 12 + [0, due + 2, due + 14]))


@pytest.mark.parametrize("seed", range(12))
def test_a_played_game_and_its_record_agree_through_storage_and_take_backs(seed):
    chance, own_marking, marques = Random(seed), seed % 2 == 1, 2 if seed % 3 == 0 else 0
    die = partial(chance.randint, 1, 6)
    terms = Terms(frozenset(OPTIONS if seed > 7 else ()), a_ecrire=marques > 0)
    game = Game(terms, own_marking, marques).begin(die)
    while game.turn:
        if chance.random() < 0.03 and game.turn_to_take_back(WHITE) is not None:
            game = game.take_back(WHITE, die)
        game = game.apply(careless(game.turn, chance), die)
        assert storage.from_json(json.loads(json.dumps(storage.to_json(game)))) == game
    judged = replays(game)
    assert [(each.finished, each.score, each.winner) for each in judged] == [
        (True, ending.score, ending.winner) for ending in game.endings
    ]
    assert [t.before for each in judged for t in each.turns] == [t.state() for t in game.past]
    faults = {finding.code for each in judged for finding in each.findings}
    assert faults <= ({"marked-too-few", "marked-too-many"} if own_marking else set())
    assert sum(each.winner is not None for each in judged) == (marques or 1)


def test_a_tied_draw_is_made_again_and_the_starter_throws_afresh():
    game = Game(Terms(), False).begin(dice(3, 3, 2, 5, 6, 1))
    assert (game.draw, game.actor, game.turn.turn.dice) == ((2, 5), BLACK, (6, 1))


def test_a_play_is_taken_in_any_spelling_and_written_in_one():
    game = Game(Terms(), False).begin(dice(6, 1, 4, 3))
    game = game.apply((Move(1, 4), Move(4, 8)), dice(1, 1))
    assert game.past[0].line == "1. White 4-3: 1-8"


@pytest.mark.parametrize(
    "decision", [(Move(1, 9),), (), Action.LEAVES, Action.END, Action.OMITTED, Marks(0)]
)
def test_what_the_laws_do_not_allow_is_refused(decision):
    with pytest.raises(NotAllowed):
        Game(Terms(), False).begin(dice(6, 1, 4, 3)).apply(decision, dice())


def test_a_winning_throw_has_only_the_end():
    turn = own_turn(FULL_JAN, (3, 2), "11/8 0/0").apply(Marks(4))
    assert turn.choices() == [Action.END]


def test_points_not_marked_are_offered_as_an_ecole():
    asked = decided(own_turn(FULL_JAN, (3, 2)), Marks(0), None, Marks(0))
    assert (asked.awaited, asked.actor) == (Awaited.ECOLE, BLACK)
    assert write_turn(asked.apply(Ecole(True)).turn).endswith("; marks 0; ecole Black 4")
    assert str(asked.apply(Ecole(False)).after.score) == "0/0 0/0"


def test_the_thrower_may_take_an_ecole_on_a_gift_that_was_missed():
    asked = decided(own_turn(FALSE_HIT, (5, 4)), Marks(0), None, Marks(0))
    assert write_turn(asked.apply(Ecole(True)).turn).endswith("; gives 0; ecole White 4")


def test_an_ecole_cancels_a_leave_that_rests_on_too_high_a_mark():
    asked = decided(own_turn(FULL_JAN, (3, 2), "0/6b 0/0"), Marks(6), Action.LEAVES)
    assert (asked.awaited, asked.actor) == (Awaited.ECOLE, BLACK)
    assert asked.apply(Ecole(False)).after.releve == asked.before.releve + 1
    again = asked.apply(Ecole(True))
    assert (again.actor, Action.LEAVES in again.choices()) == (WHITE, False)
    assert str(decided(again, None, Marks(0)).after.score) == "0/10 0/2b"


def test_a_leave_that_the_right_mark_allows_is_not_questioned():
    left = decided(own_turn(FULL_JAN, (3, 2), "0/8b 0/0"), Marks(6), Action.LEAVES)
    assert str(left.after.score) == "2/0 0/0"


def test_nobody_wins_by_a_false_mark_without_the_others_consent():
    thrower = decided(own_turn(FULL_JAN, (3, 2)), Marks(200), Action.END, Ecole(True))
    assert Action.END not in thrower.choices()
    opponent = decided(own_turn(FULL_JAN, (3, 2)), Marks(4), None, Marks(200))
    assert (opponent.awaited, opponent.actor) == (Awaited.ECOLE, WHITE)


def test_a_take_back_keeps_each_sides_throws_and_is_noted():
    game = Game(Terms(), False).begin(dice(6, 1, 4, 3))
    for throw in ((6, 5), (2, 1)):
        game = game.apply(game.turn.choices()[0], dice(*throw))
    game = game.take_back(WHITE, dice())
    for _ in range(2):
        game = game.apply(game.turn.choices()[-1], dice())
    assert [str(each.turn().dice) for each in game.past] == ["4-3", "6-5"]
    assert game.turn.turn.dice == (2, 1)
    assert "taken back" in game.past[0].line


def test_a_game_is_stopped_while_its_record_can_still_be_read(monkeypatch):
    monkeypatch.setattr(limits, "GAME_TURNS", 1)
    game = Game(Terms(), False).begin(dice(6, 1, 4, 3)).apply((Move(1, 8),), dice())
    assert game.endings[0].termination == "abandoned"


def test_a_resigned_game_is_valid_and_names_its_winner():
    game = Game(Terms(), False).begin(dice(6, 1, 4, 3)).apply((Move(1, 8),), dice(1, 1))
    (judged,) = replays(game.resign(WHITE))
    assert (judged.status, judged.winner) == ("valid", BLACK)


def test_a_game_played_on_from_any_turn_holds_only_its_own_turns():
    (record,) = read_games(SOUMILLE.encode())
    for old in replay(record).turns:
        turn = old.turn
        game = play_on(Game(Terms(), False), old.before, turn.number, turn.dice, dice())
        game = game.apply(game.turn.choices()[0], dice(1, 1))
        (judged,) = replays(game)
        (first,) = judged.turns
        assert (judged.status, first.turn[:3]) == ("valid", turn[:3])
        assert (first.before, first.before.board) == (game.past[0].state(), old.before.board)


def test_a_game_that_is_over_cannot_be_played_on():
    (record,) = read_games(SOUMILLE.encode())
    with pytest.raises(LawError):
        play_on(Game(Terms(), False), replay(record).end, 86, None, dice())


def test_a_hand_cannot_rest_a_checker_on_an_opposing_one():
    board = state_at("1:13 10:2 / 1:13 10:2", WHITE).board
    ways = spellings(board, Dice(5, 1), frozenset())
    assert ways[(Move(1, 7),)] == {
        (Move(1, 7),),
        (Move(1, 2), Move(2, 7)),
        (Move(1, 6), Move(6, 7)),
    }
    board = state_at("10:15 / 10:2 24:13", WHITE).board
    assert (Move(10, 15), Move(15, 16)) not in spellings(board, Dice(5, 1), frozenset())[
        (Move(10, 16),)
    ]


@pytest.mark.parametrize("level", computer.LEVELS)
def test_each_level_plays_and_marks_a_whole_valid_game(level):
    chance = Random(level)
    die = partial(chance.randint, 1, 6)
    game = Game(Terms(), own_marking=True).begin(die)
    while game.turn:
        game = game.apply(
            computer.decide(game.turn, level if game.actor is WHITE else 1, chance), die
        )
    (judged,) = replays(game)
    assert (judged.status, judged.finished) == ("valid", True)
