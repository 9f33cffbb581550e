"""Simulated games: fair dice, and two players who follow rules of thumb, or the evaluator."""

from collections.abc import Iterator
from random import Random

from engine.laws.board import (
    BIG_TABLE,
    COIN,
    GRAND_JAN,
    JAN_DE_RETOUR,
    PETIT_JAN,
    TALON,
    THEIR_COIN,
    Board,
    Checkers,
    all_home,
    is_full,
    lone_points,
    nearly_full_jan,
    rearmost,
)
from engine.laws.dice import Dice
from engine.laws.ecrire import MARQUE, leader
from engine.laws.jans import totals
from engine.laws.moves import Candidate
from engine.laws.plays import distinct, legal_plays
from engine.laws.score import Score
from engine.laws.side import Side
from engine.notation.record import NO_CLAUSES, Action, Clauses, Record, Tag, Turn
from engine.referee.state import State, Terms
from engine.referee.turn import JudgedTurn, judge_turn

# What it is worth to hold each point with two checkers, and to have a spare on it.
_HELD = (0, 0, 0, 0, 0.5, 1, 1.5, 5, 5.5, 6, 6.5, 6, 16, *[0] * 6, 5, 5, 4.5, 4, 3.5, 3, 0)
_SPARE = (
    *(0, 0, 0.5, 0.9, 1.3, 1.7, 1.9, 1.6, 1.3, 0.8, 0.2, -0.5, -1.3),
    *(*[1] * 6, 2, 1.6, 1, 0.4, -0.2, -1, 0),
)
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
        return _worth(play.after, board.theirs) + _WHIM * chance.random()

    best = max(distinct(legal_plays(board, dice, terms.rules)), key=appeal)
    turn = Turn(number, state.thrower, dice, best.moves)
    held = judge_turn(state, turn, terms)
    takes_trou = any(mark.reason == "throw" and mark.pegged for mark in held.marks)
    if takes_trou and held.after.over and len(held.marks) == 1 and held.marks[0].reason == "throw":
        return judge_turn(state, turn._replace(play=Action.END), terms)
    if takes_trou and not held.after.over and _should_leave(held, terms):
        return judge_turn(state, turn._replace(play=Action.LEAVES), terms)
    return held


def _worth(mine: Checkers, theirs: Checkers) -> float:
    """How much a player likes his checkers to stand so."""
    if all_home(mine):
        return -20 * sum(mine) + sum(min(mine[point], 2) for point in JAN_DE_RETOUR)
    going_round = sum(mine[THEIR_COIN:]) > 3 or not _can_still_fill_grand_jan(mine)
    worth = 0.0
    for point, count in enumerate(mine):
        if not count:
            continue
        if going_round and point < JAN_DE_RETOUR.start:
            # Clear the back first, and keep a pair on the coin only while others must pass it.
            worth += 0.15 * count * min(point, THEIR_COIN) - (3 * count if point == COIN else 0)
        elif count >= 2 and point != TALON:
            worth += _HELD[point] + (count - 2) * _SPARE[point] - 0.6 * max(count - 3, 0)
        else:
            worth += count * _SPARE[point]
    if sum(mine[GRAND_JAN.start :]) <= 3 and not mine[COIN] and mine[TALON] >= 2:
        # While the throws stay small, play for the petit jan.
        covered = sum(min(mine[point], 2) for point in PETIT_JAN)
        worth += 2.5 * max(covered - 6, 0)
    for point in lone_points(mine):
        threats: float = sum(map(bool, theirs[point + 1 : point + 7])) * 2
        threats += sum(map(bool, theirs[point + 7 : point + 13])) * 0.5
        worth -= threats * (0.45 if point in BIG_TABLE else 0.7)
    return worth


def _can_still_fill_grand_jan(mine: Checkers) -> bool:
    return all(sum(mine[: point + 1]) >= 2 * k for k, point in enumerate(GRAND_JAN, 1))


def _should_leave(held: JudgedTurn, terms: Terms) -> bool:
    """Hold with a full jan that has time in hand, or the better game; otherwise leave."""
    side, mine = held.turn.side, held.played
    own, other = (held.marks[0].score.of(s) for s in (side, side.other))
    if terms.a_ecrire and max(own.trous, other.trous) >= MARQUE:
        return own.trous >= other.trous
    if totals(held.jans)[1] > own.points + 2:
        return True
    if not any(mine):
        return False
    near = nearly_full_jan(mine)
    if near and is_full(mine, near[0]):
        jan = near[0]
        time_in_hand = sum((jan[-1] - point) * mine[point] for point in range(TALON, jan.stop))
        needed = 2 * sum(range(6))
        return time_in_hand - needed + own.points // 2 < 8
    if rearmost(mine) > PETIT_JAN.stop:
        return own.points < 6
    theirs = Board(mine, held.before.board.theirs).turned()
    return _worth(mine, held.before.board.theirs) + own.points < _worth(*theirs)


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
