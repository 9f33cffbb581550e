"""Single positions, drawn for the glossary, the print view, the explorer and downloads."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from engine.analysis import analyse_throw
from engine.laws.dice import Dice
from engine.laws.options import OPTIONS
from engine.laws.position import Position
from engine.laws.score import Score
from engine.laws.side import WHITE, Side
from engine.notation.numbering import OWN, Numbering
from engine.notation.record import Record
from games.board.drawing import board_svg
from games.board.geometry import Table
from games.board.marks import Marks
from games.board.narrator import Narrator
from games.board.scenes import scene
from games.labels.glossary import Term


class Illustration(NamedTuple):
    board: SafeString
    sentences: list[str]


def of_position(
    position: Position,
    side: Side,
    numbering: Numbering = OWN,
    *,
    standalone: bool = False,
    added: Position | None = None,
) -> SafeString:
    """Draw a position with `side` to throw. `added` are the checkers that a book does not give."""
    words = Narrator(Record(), numbering).position(position, side)
    shown = scene(Table(), position, side, added=added)
    return board_svg(Table(), shown, numbering, words, standalone=standalone)


def illustration(term: Term) -> Illustration | None:
    """What the engine makes of a term's example."""
    if not term.position:
        return None
    position, narrator = Position.parse(term.position), Narrator(Record(), OWN)
    dice = Dice(*term.dice) if term.dice else None
    rules = frozenset({term.anchor}.intersection(OPTIONS))
    jans = (
        analyse_throw(position, WHITE, dice, rules, 3 if term.anchor == "six-tables" else 0).jans
        if dice
        else ()
    )
    marks = Marks(Table(), position.seen_by(WHITE), WHITE).of_jans(jans)
    shown = scene(Table(), position, WHITE, Score.parse(term.score), dice, marks=marks)
    board = board_svg(Table(), shown, OWN, narrator.position(position, WHITE))
    return Illustration(board, [narrator.jan(jan, WHITE) for jan in jans])
