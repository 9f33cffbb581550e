"""Find where a variation opens: at a bracket with a whole turn inside it."""

import re

from engine.importing.remarks import blanked, without_comments
from engine.importing.sides import Names
from engine.importing.text import shapes
from engine.importing.text.wrapping import has_play
from engine.importing.turns import LONGEST_TURN, dice_in
from engine.notation.folding import INVISIBLE, fold

_OPENING = re.compile(rf"[-\s{INVISIBLE}{shapes.BULLETS}]*+\(")
_NUMBERED = re.compile(r"[0-9]{1,6} ?[.…]")
_LONGEST_OPENING_COMMENT = 5_000


def opens_variation(text: str, turn_above: str, names: Names) -> bool:
    """Return whether a line begins with the opening bracket of a variation."""
    if not (bracket := _OPENING.match(text)):
        return False
    inside = without_comments(text[bracket.end() : bracket.end() + _LONGEST_OPENING_COMMENT])
    if not inside:
        return True  # Its first turn is on a later line, perhaps after a comment.
    if _NUMBERED.match(inside):
        return shapes.shape_of(inside[:LONGEST_TURN], None, names).is_turn
    folded = shapes.folded_start(inside)
    if shapes.begins_as_turn(folded, names):
        return True
    # With neither number nor side, only the same dice tell it from a turn in brackets.
    is_bare_throw = shapes.DICE_THEN_COLON.match(folded) and not turn_above.startswith("(")
    return bool(is_bare_throw) and dice_in(inside) == dice_in(turn_above)


def opens_numbered_variation(text: str) -> bool:
    bracket = _OPENING.match(text)
    return bool(bracket and _NUMBERED.match(text[bracket.end() :].lstrip()))


def variation_in_line(text: str, names: Names) -> int | None:
    """Return the place at which a variation opens on the line of its turn, if one does."""
    bare = blanked(text)
    for bracket in re.finditer(r"\(", bare):
        at = bracket.start()
        before = bare[max(at - LONGEST_TURN, 0) : at]
        turn = shapes.split_number(before)[1]
        ahead = text[at : at + _LONGEST_OPENING_COMMENT]
        # An aside that is only begun on this line is left to `wraps`.
        is_begun = bool(ahead[1:].strip())
        if is_begun and opens_variation(ahead, turn, names) and has_play(fold(before), names):
            return at
    return None
