"""Single positions, drawn for the glossary, the print view, the explorer and downloads."""

from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from engine.analysis import analyse_throw
from engine.importing.turns import read_play
from engine.laws.dice import Dice
from engine.laws.jans import Jan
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
from games.labels.turns import in_readers_words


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
    """Draw a term's example, if it has one: its play, or what the engine makes of its dice."""
    if not term.position:
        return None
    position, narrator = Position.parse(term.position), Narrator(Record(), OWN)
    dice = Dice(*term.dice) if term.dice else None
    drawing = Marks(Table(), position.seen_by(WHITE), WHITE)
    marks, sentences = drawing.of_points(term.lit), []
    if dice:
        facts = {"name": narrator.names[WHITE], "dice": dice, "play": in_readers_words(term.play)}
        if term.play and isinstance(moves := read_play(term.play, OWN, WHITE), tuple):
            marks += drawing.of_moves(moves)
            sentences = [_("Here %(name)s throws %(dice)s, and plays %(play)s.") % facts]
        else:
            jans = _example_jans(term, position, dice)
            marks += drawing.of_jans(jans)
            sentences = [_("Here %(name)s throws %(dice)s.") % facts]
            sentences += [narrator.jan(jan, WHITE, jans) for jan in jans]
    score = Score.parse(term.score)
    if score != Score():
        sentences.append(narrator.standing(score))
    shown = scene(Table(), position, WHITE, score, dice, marks=marks)
    return Illustration(
        board_svg(Table(), shown, OWN, narrator.position(position, WHITE)), sentences
    )


def _example_jans(term: Term, position: Position, dice: Dice) -> tuple[Jan, ...]:
    """An optional jan is shown under its option, and the jan de six tables on a third throw."""
    rules = frozenset({term.anchor}.intersection(OPTIONS))
    nth_throw = 3 if term.anchor == "six-tables" else 0
    return analyse_throw(position, WHITE, dice, rules, nth_throw).jans
