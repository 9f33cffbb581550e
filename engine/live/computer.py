"""The computer as a player, at four levels. It always marks rightly, and takes every école.

A weak level errs as a person does. It never plays at random: it overlooks things.

1. It builds points by rules of thumb, never sees that a lone checker can be hit, and always holds.
2. It weighs with the evaluator, but only the two plays that look most natural by those rules.
3. It weighs the five most natural plays.
4. It weighs every play, and looks a throw deeper at those that are close.
"""

from random import Random

from engine.evaluation.advice import advise, best_choice
from engine.evaluation.rules_of_thumb import worth
from engine.laws.board import NO_CHECKERS, Checkers
from engine.laws.moves import Candidate, Moves
from engine.laws.plays import distinct, legal_plays
from engine.live.turn import Awaited, Decision, Ecole, Marks, OpenTurn
from engine.notation.record import Action

LEVELS = (1, 2, 3, 4)
# By how much a glance may misjudge a play, in the units of `worth`.
_MISJUDGEMENT = 0.8
_PLAYS_WEIGHED = {2: 2, 3: 5}


def decide(turn: OpenTurn, level: int, chance: Random) -> Decision:
    """What the computer does as the actor of this turn, in the ordinary game."""
    if turn.awaited is Awaited.ECOLE:
        return Ecole(taken=True)
    if turn.awaited is not Awaited.PLAY:
        return Marks(turn.count_of(turn.actor).due)
    choices = turn.choices()
    if len(choices) == 1:
        return choices[0]
    if level == 4:
        return best_choice(turn.before, turn.turn.dice, turn.terms).play
    if level == 1:
        return _at_a_glance(turn, NO_CHECKERS, chance)[0]
    natural = _at_a_glance(turn, turn.before.board.theirs, chance)
    seen = {*natural[: _PLAYS_WEIGHED[level]], Action.LEAVES}
    ranked = advise(turn.before, turn.turn.dice, turn.terms)
    return next(choice.play for choice in ranked if choice.play in seen)


def _at_a_glance(turn: OpenTurn, threats: Checkers, chance: Random) -> list[Moves]:
    """The legal plays, the most appealing first, to a player who sees these opposing checkers."""

    def appeal(play: Candidate) -> float:
        return worth(play.after, threats) + _MISJUDGEMENT * chance.random()

    plays = distinct(legal_plays(turn.before.board, turn.turn.dice, turn.terms.rules))
    return [play.moves for play in sorted(plays, key=appeal, reverse=True)]
