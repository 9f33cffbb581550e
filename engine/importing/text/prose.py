"""Decide whether a line of prose is a comment, or may be a turn that was not understood.

A title and a closing sentence are comments. What may be a turn is a finding, so that no turn
is ever dropped in silence.
"""

import re
from collections.abc import Sequence
from functools import cached_property

from engine.importing import patterns
from engine.importing.remarks import is_aside, tells_marks
from engine.importing.sides import Names, after_side
from engine.importing.text import shapes
from engine.importing.text.statements import Kind, Statement
from engine.importing.text.wrapping import is_rest_of_turn
from engine.importing.turns import LONGEST_TURN
from engine.notation.folding import fold
from engine.notation.tokens import SPELLINGS

_DICE = re.compile(patterns.SURE_DICE)
_THROW = re.compile(rf"{patterns.SURE_DICE} ?:")
_PLAY = re.compile(rf"[ :,]*+(?:{patterns.PLAY_START}|{patterns.CLAUSE_START}|[0-9])")
_TWO_MOVES = re.compile(rf"[0-9]{patterns.ARROW}[0-9]++[ ,]++[0-9]++{patterns.ARROW}")
_WORD = re.compile(r"[^\W\d]{3}")


class Prose:
    """The prose of one game. A `place` is the index of a statement in the game."""

    def __init__(self, game: Sequence[Statement]) -> None:
        self._game = game

    @cached_property
    def _turns(self) -> list[int]:
        return [place for place, statement in enumerate(self._game) if statement.is_turn]

    @cached_property
    def _title_ends(self) -> int:
        """The place of turn 1 if the game begins with it, or else of its first tag."""
        first = self._turns[0] if self._turns else len(self._game)
        if self._turns and self._game[first].number == 1:
            return first
        return next((n for n in range(first) if self._game[n].kind is Kind.TAG), 0)

    @cached_property
    def _is_numbered_list(self) -> bool:
        return sum(s.kind is Kind.PROSE and s.number is not None for s in self._game) > 1

    def is_closing(self, place: int) -> bool:
        return bool(self._turns) and place > self._turns[-1]

    def may_be_turn(self, place: int, names: Names) -> bool:
        statement = self._game[place]
        if place < self._title_ends:
            return False
        if shapes.tells_turn(statement.body, names):
            return True
        if not self._turns:
            is_listed = statement.number is not None and self._is_numbered_list
            folded = fold(statement.body[:LONGEST_TURN])
            return is_listed or _tells_play(folded, throws=2) or bool(_THROW.search(folded))
        if statement.number is None and is_aside(statement.body):
            return False
        if place < self._turns[0]:
            first_number = self._game[self._turns[0]].number
            return statement.number is not None and statement.number + 1 == first_number
        return not self.is_closing(place) or not _is_closing_sentence(statement, names)


def _tells_play(folded: str, throws: int = 1) -> bool:
    """Return whether some words give a play, or as many throws."""
    if len(_DICE.findall(folded)) >= throws:
        return True
    return bool(_TWO_MOVES.search(folded) or shapes.DICE_THEN_WORDS.search(folded))


def _is_closing_sentence(statement: Statement, names: Names) -> bool:
    """Return whether a line under the last turn tells of no throw, play or mark."""
    folded = fold(statement.body[:LONGEST_TURN])
    if statement.number is not None or not _WORD.search(folded):
        return False
    if _tells_play(folded) or tells_marks(folded):
        return False
    if is_rest_of_turn(statement.body) and folded.strip(" .") not in SPELLINGS["end"]:
        return False
    return not any(_PLAY.match(rest) for rest in after_side(folded, names))
