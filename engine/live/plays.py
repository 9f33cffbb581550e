"""The legal plays as a hand makes them, one checker at a time."""

from collections import defaultdict
from itertools import permutations

from engine.laws.board import OFF, Board, Checkers
from engine.laws.dice import Dice
from engine.laws.moves import Move, Moves
from engine.laws.options import Rules
from engine.laws.plays import distinct, legal_plays


def spellings(board: Board, dice: Dice, rules: Rules) -> dict[Moves, set[Moves]]:
    """For each distinct legal play, every order of moves that reaches the same position.

    A checker that plays both dice may go in one move, or in two by way of an open point.
    """
    legal = legal_plays(board, dice, rules)
    found: dict[Checkers, set[Moves]] = defaultdict(set)
    for play in legal:
        found[play.after].update(permutations(play.moves))
        if len(play.moves) == 1 and play.moves[0].end - play.moves[0].start == sum(dice):
            start, end, _ = play.moves[0]
            rests = (start + die for die in dice)
            found[play.after].update(
                (Move(start, rest), Move(rest, end))
                for rest in rests
                if rest < OFF and not board.theirs[rest]
            )
    return {play.moves: found[play.after] for play in distinct(legal)}
