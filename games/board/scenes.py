"""A scene is all that changes on the table. The server draws it, or sends it as JSON."""

from functools import lru_cache
from typing import NotRequired, TypedDict

from engine.laws.dice import Dice
from engine.laws.moves import Moves
from engine.laws.position import Position
from engine.laws.score import Score
from engine.laws.side import BLACK, WHITE, Side
from games.board.geometry import HEIGHT, POINT_LENGTH, POINT_WIDTH, TRAY, XY, Table

# The point at whose tip a jeton stands for 2, 4, 6, 8 and 10 points.
_JETON_POINTS = {1: 2, 2: 4, 3: 6, 4: 7, 5: 12}
PIECES = (
    "die-high",
    "die-low",
    "jeton-white",
    "jeton-black",
    "jeton-extra",
    "fichet-white",
    "fichet-black",
    "pavillon",
)


class Scene(TypedDict):
    """`board` is a board key from White's side, and `pieces` has a place for each of PIECES.

    `moves` brought the thrower's checkers here, and `marks` is SVG to lay over the table.
    `added` is a board key of the checkers that a book's figure does not give.
    """

    board: str
    thrower: str
    dice: tuple[int, ...]
    moves: list[tuple[int, int]]
    pieces: tuple[XY, ...]
    marks: str
    added: NotRequired[str]


def scene(
    table: Table,
    position: Position,
    thrower: Side = WHITE,
    score: Score = Score(),
    dice: Dice | None = None,
    moves: Moves = (),
    marks: str = "",
    added: Position | None = None,
) -> Scene:
    shown: Scene = {
        "board": position.seen_by(WHITE).key,
        "thrower": thrower.value,
        "dice": tuple(dice or ()),
        "moves": [(move.start, move.end) for move in moves],
        "pieces": _pieces(table, thrower, score),
        "marks": marks,
    }
    if added:
        shown["added"] = added.seen_by(WHITE).key
    return shown


@lru_cache(maxsize=1024)
def _pieces(table: Table, thrower: Side, score: Score) -> tuple[XY, ...]:
    dice = (table.foot(thrower, point).at(POINT_LENGTH + 34) for point in (9, 10))
    fichets = [table.hole(side, score.of(side).trous) for side in Side]
    pavillon = table.place(TRAY / 2, HEIGHT / 2)
    if holder := score.pavillon:
        x, y = table.hole(holder, score.of(holder).trous)
        pavillon = x + (POINT_WIDTH // 2) * (1 if table.turned else -1), y
    return (*dice, *_jetons(table, score), *fichets, pavillon)


def _jetons(table: Table, score: Score) -> list[XY]:
    """Each side has one. The second side to mark adds the third while it is bredouille."""
    x = TRAY + POINT_WIDTH / 2
    places = [table.place(x, HEIGHT / 2 + offset) for offset in (29, -29, 0)]
    for index, side in enumerate((WHITE, BLACK)):
        own = score.of(side)
        if point := _JETON_POINTS.get(own.points // 2):
            foot = table.foot(side, point)
            places[index] = foot.at(POINT_LENGTH + 20)
            if own.bredouille and score.of(side.other).points:
                places[2] = foot.at(POINT_LENGTH + 42)
    return places
