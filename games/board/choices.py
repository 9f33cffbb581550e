"""The legal plays of a throw, as js/input/play-input.js and a list of buttons take them."""

from typing import TypedDict

from engine.laws.board import OFF, POINTS
from engine.laws.dice import Dice
from engine.laws.options import Rules
from engine.laws.side import Side
from engine.live.plays import spellings
from engine.notation.numbering import Numbering
from engine.notation.writer import write_play
from engine.referee.state import State
from games.board.geometry import Table
from games.board.marks import Marks
from games.labels.turns import in_readers_words


class PlayJson(TypedDict):
    """`label` is the play in the reader's language, and `marks` its arrows as SVG."""

    play: str
    label: str
    spellings: list[str]
    marks: str


class ChoicesJson(TypedDict):
    labels: dict[int, str]
    plays: list[PlayJson]


def point_labels(numbering: Numbering, thrower: Side) -> dict[int, str]:
    """The name of each of the thrower's own points, and of 25, which is off the board."""
    return {point: numbering.label(point, thrower) for point in (*POINTS, OFF)}


def choices_json(
    state: State, dice: Dice, rules: Rules, numbering: Numbering, table: Table
) -> ChoicesJson:
    """The plays of the checkers. Leaving is not among them."""
    side, drawing = state.thrower, Marks(table, state.board, state.thrower)
    return {
        "labels": point_labels(numbering, side),
        "plays": [
            {
                "play": write_play(moves, side, numbering),
                "label": in_readers_words(write_play(moves, side, numbering)),
                "spellings": sorted(write_play(way, side, numbering) for way in ways),
                "marks": drawing.of_moves(moves),
            }
            for moves, ways in spellings(state.board, dice, rules).items()
        ],
    }
