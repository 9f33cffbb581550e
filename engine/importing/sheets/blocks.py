"""Group a sheet's columns into blocks, one for each set of dice and play."""

from collections import Counter

from engine.importing.sheets.columns import PLAYED_ROLES, Column
from engine.notation.tags import KNOWN_TAGS

Block = list[Column]

_OF_A_GAME = set(KNOWN_TAGS) - {"Score"}
_ONE_COLUMN_EACH = ("game", "turn", "side", "marks", "gives")


def blocks_of(columns: list[Column]) -> list[Block]:
    """Return the blocks. A column about the whole game is in each of them."""
    sides = list(dict.fromkeys(c.side for c in columns if c.role in PLAYED_ROLES))
    if len(sides) == 2 and all(sides):
        blocks = _by_side(columns, sides)
    else:
        columns = [_without_side(column) for column in columns]
        blocks = _in_order(columns)
    times = Counter(column.tag for column in columns)
    shared = [column for column in columns if times[column.tag] == 1 and _is_of_game(column)]
    return [_each_role_once([*block, *(c for c in shared if c not in block)]) for block in blocks]


def _is_of_game(column: Column) -> bool:
    return column.role == "game" or column.is_tag or (not column.role and column.tag in _OF_A_GAME)


def _by_side(columns: list[Column], sides: list[str]) -> list[Block]:
    first, second = ([c for c in columns if c.role and c.side == side] for side in sides)
    return [[*first, *(c for c in columns if not c.role or c.side not in sides)], second]


def _without_side(column: Column) -> Column:
    """Where each turn has a row, a colour in a heading does not make it the thrower's column.

    So `Marque Blanc` is not what the thrower marked, and `Joueur blanc` is White's name.
    """
    if not column.side or column.role in PLAYED_ROLES or column.is_tag:
        return column
    if column.role == "side":
        return column._replace(role="white" if column.side in ("White", "Blanc") else "black")
    return column._replace(role="")


def _in_order(columns: list[Column]) -> list[Block]:
    """A block ends where one of its opening roles comes again, if dice and a play still follow."""
    blocks: list[Block] = [[]]
    to_come = Counter(column.role for column in columns)
    held: dict[str, None] = {}  # The roles of the block in hand, in order.
    for column in columns:
        first_played = next((role for role in held if role in PLAYED_ROLES), "")
        opens = column.role in held and column.role in (first_played, "turn", "side", "game")
        is_whole = "throw" in held or {"dice", "play"} <= held.keys()
        if opens and is_whole and (to_come["throw"] or (to_come["dice"] and to_come["play"])):
            blocks.append([])
            held = {}
        blocks[-1].append(column)
        held[column.role] = None
        to_come[column.role] -= 1
    return blocks


def _each_role_once(block: Block) -> Block:
    """A second column for the same thing is judged by its values. An export's own heading wins."""
    exported = {column.role for column in block if column.heading == column.role} - {"comment"}
    seen, kept = set(), []
    for column in block:
        is_second = column.role in seen and column.role in _ONE_COLUMN_EACH
        if is_second or (column.role in exported and column.heading != column.role):
            column = column._replace(role="")
        seen.add(column.role)
        kept.append(column)
    return kept
