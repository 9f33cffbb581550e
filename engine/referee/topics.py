"""What a learner must know before he can answer an exercise."""

from enum import StrEnum
from typing import NamedTuple

from engine.laws.board import COIN, THEIR_COIN, nearly_full_jan, occupied
from engine.laws.jans import CONSERVES, FILLS, Kind
from engine.laws.moves import two_could_reach
from engine.laws.options import ORDINARY
from engine.laws.plays import legal_plays
from engine.laws.score import Score
from engine.referee.exercises import Question, questions
from engine.referee.game import Replay
from engine.referee.turn import JudgedTurn

_OPENING_JANS = {
    *(Kind.SIX_TABLES, Kind.DEUX_TABLES, Kind.CONTRE_DEUX_TABLES),
    *(Kind.MEZEAS, Kind.CONTRE_MEZEAS),
}
_BY_THE_LAWS = {Question.SCORE, Question.LEGAL, Question.DECISION}
_TRAP = 4


class Topic(StrEnum):
    """In the order in which they are learnt. Each takes those before it for granted."""

    MOVING = "moving"
    HITTING = "hitting"
    CORNER = "corner"
    OPENING = "opening"
    FILLING = "filling"
    FAR_SIDE = "far-side"
    TROUS = "trous"


class Difficulty(NamedTuple):
    """`topic` is the latest that an exercise needs. `effort` ranks it within that topic."""

    topic: Topic
    effort: int


def difficulty(game: Replay) -> Difficulty | None:
    """Return how hard an exercise is, or None if the topics are not enough to answer it."""
    topic = _last_topic_needed(game)
    return Difficulty(topic, _effort(game)) if topic else None


def _last_topic_needed(game: Replay) -> Topic | None:
    """Return the latest topic that bears on an exercise, even if only to rule a score out.

    There is none if it needs more than the topics: a master's taste in plays, a count of
    chances, an optional rule, checkers that the book leaves out, or a dispute with the book.
    """
    asked = set(questions(game))
    terms = game.terms
    if not asked or not asked <= _BY_THE_LAWS or terms.rules or terms.a_ecrire or terms.unknown:
        return None
    first = game.turns[0]
    if first.findings:
        return None
    if Question.DECISION in asked or first.void or first.before.score != Score():
        return Topic.TROUS

    mine, theirs = first.before.board
    kinds, near = {jan.kind for jan in first.jans}, nearly_full_jan(mine)
    has_crossed = max(occupied(mine)) > COIN or min(occupied(theirs)) < THEIR_COIN
    if has_crossed or Kind.HELPLESS in kinds:
        return Topic.FAR_SIDE
    # Whether a checker may cross matters to a play, and to whether a jan ends full.
    if (near or Question.LEGAL in asked) and _crossing_matters(first):
        return Topic.FAR_SIDE
    if near:
        return Topic.FILLING
    if kinds & _OPENING_JANS:
        return Topic.OPENING
    aims_at_corner = mine[COIN] or two_could_reach(mine, first.turn.dice, THEIR_COIN, 0)
    if (aims_at_corner and not theirs[THEIR_COIN]) or Question.LEGAL in asked:
        return Topic.CORNER
    return Topic.HITTING


def _crossing_matters(judged: JudgedTurn) -> bool:
    """Return whether a checker may cross, or else if a jan is lost because none may."""
    board, dice = judged.before.board, judged.turn.dice
    if any(move.end > COIN for play in legal_plays(board, dice, ORDINARY) for move in play.moves):
        return True
    if any(jan.kind in FILLS | CONSERVES for jan in judged.jans):
        return False
    ends = (point + die for point in occupied(board.mine) for die in dice)
    return any(end > THEIR_COIN and not board.theirs[end] for end in ends)


def _effort(game: Replay) -> int:
    """Return a rough measure of an exercise's work: the things asked, and the ways to count.

    A throw that scores nothing is set as a trap, and points for the opponent are easily missed.
    """
    jans = game.turns[0].jans
    counting = sum(jan.ways + (1 if jan.pays_thrower else 2) for jan in jans)
    return len(questions(game)) + (counting or _TRAP)
