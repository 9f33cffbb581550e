"""Lines that are neither tags, turns nor comments in braces: which may stand as comments."""

import re
from functools import cached_property

from engine.findings import LawError
from engine.notation import shapes, words
from engine.notation.comments import is_aside, tells_marks
from engine.notation.folding import fold
from engine.notation.markers import marked_fault
from engine.notation.splitting import Passage, is_turn
from engine.notation.statements import PROSE

_DICE = re.compile(words.SURE_DICE)
_PLAY = re.compile(rf"[ :,]*+(?:{words.PLAY_START}|{words.CLAUSE_START}|[0-9])")
_TWO_MOVES = re.compile(rf"[0-9]{words.ARROW}[0-9]++[ ,]++[0-9]++{words.ARROW}")
_WORD = re.compile(r"[^\W\d]{3}")


class Prose:
    """A title and a closing sentence are comments. What may be a turn never is."""

    def __init__(self, passage: Passage) -> None:
        self._passage = passage

    @cached_property
    def _turns(self) -> list[int]:
        return [place for place, statement in enumerate(self._passage) if is_turn(statement)]

    @cached_property
    def _numbered(self) -> int:
        return sum(kind == PROSE and number is not None for kind, _, _, number, _ in self._passage)

    def closes(self, place: int) -> bool:
        return bool(self._turns) and place > self._turns[-1]

    def fault(self, place: int, names: shapes.Names) -> LawError | None:
        _, _, text, number, body = self._passage[place]
        folded = fold(body[: shapes.LONGEST_TURN])
        tells_play = bool(
            _DICE.search(folded) or _TWO_MOVES.search(folded) or shapes.has_play_in_words(body)
        )
        if shapes.tells_turn(body, names):
            lost = True
        elif self._turns and number is None and is_aside(body):
            lost = False
        elif not self._turns:
            lost = tells_play or (number is not None and self._numbered > 1)
        elif place < self._turns[0]:
            lost = number is not None and number + 1 == self._passage[self._turns[0]][3]
        else:
            lost = (
                not self.closes(place)
                or tells_play
                or number is not None
                or tells_marks(folded)
                or not _WORD.search(folded)
                or (shapes.is_rest_of_turn(body) and folded.strip(" .") not in words.END)
                or any(map(_PLAY.match, shapes.after_side(folded, names)))
            )
        return marked_fault(body) or (
            LawError("not-a-turn", recorded=text.strip()) if lost else None
        )
