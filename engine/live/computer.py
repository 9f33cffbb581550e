"""The computer as a player, at four levels. It always marks rightly, and takes every école.

A weak level errs as a person does. It never plays at random: it overlooks things.

1. It builds points by rules of thumb, never sees that a lone checker can be hit, and always holds.
2. It plays by rules of thumb, and sees what threatens its lone checkers.
3. It weighs with the evaluator, but only the few plays that look natural by those rules.
4. It weighs every play, and looks a throw deeper at those that are close.
"""

from random import Random

from engine.evaluation.advice import advise, best_choice
from engine.evaluation.rules_of_thumb import should_leave, worth
from engine.laws.board import NO_CHECKERS
from engine.laws.moves import Candidate, Moves
from engine.laws.plays import distinct, legal_plays
from engine.live.turn import Awaited, Decision, Ecole, Marks, OpenTurn
from engine.notation.record import Action
from engine.referee.turn import judge_turn

LEVELS = (1, 2, 3, 4)
# By how much a glance may misjudge a play, in the units of `worth`. Level 4 does not glance.
_MISJUDGEMENT = {1: 4.0, 2: 0.8, 3: 0.8}
_NATURAL_PLAYS = 2


def decide(turn: OpenTurn, level: int, chance: Random) -> Decision:
    """What the computer does as the actor of this turn, in the ordinary game."""
    if turn.awaited is Awaited.ECOLE:
        return Ecole(taken=True)
    if turn.awaited is not Awaited.PLAY:
        return Marks(turn.marked_and_due(turn.actor)[1])
    choices = turn.choices()
    if len(choices) == 1:
        return choices[0]
    if level == 4:
        return best_choice(turn.before, turn.turn.dice, turn.terms).play
    natural = _at_a_glance(turn, level, chance)
    if level == 3:
        seen = {*natural[:_NATURAL_PLAYS], Action.LEAVES}
        ranked = advise(turn.before, turn.turn.dice, turn.terms)
        return next(choice.play for choice in ranked if choice.play in seen)
    if level == 2 and Action.LEAVES in choices:
        held = judge_turn(turn.before, turn.turn._replace(play=natural[0]), turn.terms)
        if should_leave(held, turn.terms):
            return Action.LEAVES
    return natural[0]


def _at_a_glance(turn: OpenTurn, level: int, chance: Random) -> list[Moves]:
    """The legal plays, the most appealing first."""
    board = turn.before.board
    threats = NO_CHECKERS if level == 1 else board.theirs

    def appeal(play: Candidate) -> float:
        return worth(play.after, threats) + _MISJUDGEMENT[level] * chance.random()

    plays = distinct(legal_plays(board, turn.turn.dice, turn.terms.rules))
    return [play.moves for play in sorted(plays, key=appeal, reverse=True)]
