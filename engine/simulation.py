"""Simulated games: fair dice, and two players who follow rules of thumb, or the evaluator."""

from collections.abc import Iterator
from random import Random

from engine.evaluation.rules_of_thumb import should_leave, worth
from engine.laws.dice import Dice
from engine.laws.ecrire import leader
from engine.laws.moves import Candidate
from engine.laws.plays import distinct, legal_plays
from engine.laws.score import Score
from engine.laws.side import Side
from engine.notation.record import NO_CLAUSES, Action, Clauses, Record, Tag, Turn
from engine.referee.state import State, Terms
from engine.referee.turn import JudgedTurn, judge_turn

_WHIM = 0.8


def simulate(
    games: int, seed: int, terms: Terms = Terms(), *, expert: bool = False
) -> Iterator[Record]:
    """Legal games that depend only on the seed. A longer run begins with a shorter one's games."""
    for number in range(1, games + 1):
        yield simulate_game(seed, number, terms, expert=expert)


def simulate_game(
    seed: int, number: int, terms: Terms = Terms(), *, expert: bool = False
) -> Record:
    # Only Random.random() is promised to give the same stream in every version of Python.
    chance = Random(f"{seed}/{number}")
    state = State(Side.WHITE if chance.random() < 0.5 else Side.BLACK)
    turns: list[Turn] = []
    while not state.over:
        dice = Dice.of(1 + int(6 * chance.random()), 1 + int(6 * chance.random()))
        take_turn = expert_turn if expert else simple_turn
        judged = take_turn(state, len(turns) + 1, dice, terms, chance)
        turns.append(_with_marks(judged))
        state = judged.after
    winner = leader(state.score)
    tags = {
        "White": "Simulated expert White" if expert else "Simulated White",
        "Black": "Simulated expert Black" if expert else "Simulated Black",
        "Simulated": f"seed {seed}",
        "Strength": "expert" if expert else "",
        "Round": str(number),
        "Rules": " ".join(sorted(terms.rules)),
        "Variant": "a-ecrire" if terms.a_ecrire else "",
        "Match": f"Simulated match {seed}" if terms.a_ecrire else "",
        "Result": winner.title() if winner else "Refait",
    }
    return Record(tuple(Tag(*tag) for tag in tags.items() if tag[1]), entries=tuple(turns))


def expert_turn(state: State, number: int, dice: Dice, terms: Terms, chance: Random) -> JudgedTurn:
    from engine.evaluation.advice import advise  # Only the expert pays for loading numpy.

    best = advise(state, dice, terms)[0]
    return judge_turn(state, Turn(number, state.thrower, dice, best.play), terms)


def simple_turn(state: State, number: int, dice: Dice, terms: Terms, chance: Random) -> JudgedTurn:
    board = state.board

    def appeal(play: Candidate) -> float:
        return worth(play.after, board.theirs) + _WHIM * chance.random()

    best = max(distinct(legal_plays(board, dice, terms.rules)), key=appeal)
    turn = Turn(number, state.thrower, dice, best.moves)
    held = judge_turn(state, turn, terms)
    takes_trou = any(mark.reason == "throw" and mark.pegged for mark in held.marks)
    if takes_trou and held.after.over and len(held.marks) == 1 and held.marks[0].reason == "throw":
        return judge_turn(state, turn._replace(play=Action.END), terms)
    if takes_trou and not held.after.over and should_leave(held, terms):
        return judge_turn(state, turn._replace(play=Action.LEAVES), terms)
    return held


def _with_marks(judged: JudgedTurn) -> Turn:
    """The turn as a careful scorer would write it: its marks, and the score after each trou."""
    if not judged.marks:
        return judged.turn._replace(clauses=NO_CLAUSES)
    points = {mark.reason: mark.points for mark in judged.marks}
    pegged = any(mark.pegged for mark in judged.marks)
    score = Score.parse(judged.after.score.figures) if pegged else None
    return judged.turn._replace(
        clauses=Clauses(points.get("throw"), points.get("gift"), score=score)
    )
