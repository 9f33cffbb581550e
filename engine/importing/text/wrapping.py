"""Turns that do not have one line each: a turn that wraps, and a line that holds several."""

import re
from itertools import pairwise

from engine.importing import patterns
from engine.importing.patterns import CLAUSE_START, LIKELY_DICE, RESULTS
from engine.importing.remarks import blanked
from engine.importing.sides import Names, after_side
from engine.importing.text import shapes
from engine.importing.text.shapes import folded_start, split_number
from engine.importing.turns import LONGEST_TURN
from engine.notation.folding import fold
from engine.notation.tokens import TYPED_SIDES

_MOVE = rf"(?={patterns.POINT}(?:{patterns.ARROW}| {patterns.OFF})){patterns.MOVE}"
_MOVES = rf"(?:{_MOVE}|{patterns.BETWEEN_MOVES}|[;*!?]|(?<=\()2|x ?2)*+"
_CLAUSES = rf"(?:(?:{CLAUSE_START}[ :=]*+(?:[a-z]++ )?[0-9]|{patterns.FAUSSE_CASE}).*)?"

# How the second line of a turn may look.
_REST_OF_TURN = re.compile(rf"{_MOVES}(?:{_CLAUSES}|(?<=; ){CLAUSE_START}(?: [a-z]++)?)")
_WHOLE_PLAY = re.compile(rf"{patterns.ACTION}?{_MOVES}{_CLAUSES}")
_PLAY_IN_WORDS = re.compile(rf"[ :,]*+{patterns.PHRASE_START}")
_REST_OF_MOVE = re.compile(rf"{patterns.any_spelling('-')} [0-9]")
_REST_OF_CLAUSE = re.compile(rf"{patterns.SIDE} [0-9]++(?:[;.]|$)")

# How a turn's text may end.
_ENDS_BEFORE_DICE = re.compile(r"(?:les?)?|(?:[0-9]|as)(?: et|-)?")
_ENDS_AT_DICE = re.compile(rf"[^0-9]*?{patterns.DICE}[ :,]*+")
_ENDS_MIDWAY = re.compile(rf"(?:[-/>→]|\b(?:to|a)|{CLAUSE_START}(?<!case)(?: [a-z]++)?)$")
_ENDS_IN_WORDS = re.compile(r"(?:\b(?:et|de|du|en|sur|tout|la|le|son|s'en)|tout a)$")
_ENDS_PLAY = re.compile(r"(?:[0-9.;)!?]|\b(?:leaves|va|none|rien|off|sortie|bas|d'une|coin|case))$")
_ENDS_IN_REMARK = re.compile(rf"(?:;| -) ?(?!{CLAUSE_START})[a-z][^;.-]*+$")

_DICE = re.compile(LIKELY_DICE)
_DICE_THEN_ANYTHING = re.compile(rf"{LIKELY_DICE} ?: ?\S")
_FORM_OF_ADDRESS = re.compile(f"^{patterns.FORM_OF_ADDRESS}")
_WORD_START = re.compile(r"(?<=[\s,;])[^\s,;]")


def is_rest_of_turn(text: str) -> bool:
    """Return whether a line holds only moves and clauses."""
    folded = folded_start(text)
    return folded not in RESULTS and bool(folded and _WHOLE_PLAY.fullmatch(folded))


def ends_midway(turn: str) -> bool:
    """Return whether a turn stops in the middle of a move, a clause or a phrase."""
    folded = folded_start(turn)
    return bool(_ENDS_MIDWAY.search(folded) or _ENDS_IN_WORDS.search(folded))


def wraps(turn: str, following: str, names: Names, *, looks_like_turn: bool) -> bool:
    """Return whether a turn goes on in the `following` line, which has no number."""
    before, after = folded_start(turn), folded_start(following)
    if len(turn) > LONGEST_TURN or after in RESULTS:
        return False
    if _stops_before_dice(before, names):
        return not before or not any(after_side(after, names)) or before in ("le", "les")
    if _ENDS_AT_DICE.fullmatch(before):
        return is_rest_of_turn(following.lstrip(": ")) or bool(_PLAY_IN_WORDS.match(after))
    if before.count("(") > before.count(")") and ")" in after:
        return not shapes.tells_turn(following, names)
    if shapes.begins_as_turn(after, names) and not following.startswith("à"):
        return False  # A player's name outranks our own words, even if he is called `A`.
    if _completes(before, after):
        return True
    in_words = _ENDS_IN_WORDS.search(before) or (
        following[:1].islower() and shapes.DICE_THEN_WORDS.search(before)
    )
    return not looks_like_turn and bool(in_words or _REST_OF_TURN.fullmatch(after))


def _completes(before: str, after: str) -> bool:
    """Return whether a line break falls inside a move or a clause."""
    if before[-1:].isdigit() and _REST_OF_MOVE.match(after):
        return True
    if ends_midway(before) and after[:1].isdigit() and ":" not in after:
        return True
    return before.endswith(("ecole", "trous")) and bool(_REST_OF_CLAUSE.match(after))


def _stops_before_dice(folded: str, names: Names) -> bool:
    """Return whether a turn has got no further than its side, or its first die."""
    if folded.strip(" :") in TYPED_SIDES:
        return True
    rests = (folded, *after_side(folded, names))
    return any(_ENDS_BEFORE_DICE.fullmatch(rest.strip(" :")) for rest in rests)


def turns_on_line(text: str, names: Names, last_number: int | None) -> list[str]:
    """Return the text cut before each further turn that it holds, or that begins at its end."""
    bare, starts = blanked(text), [0]
    number, body = split_number(bare[:80])
    if number and len(bare.split(None, 5)) < 6 and len(re.findall(r"[:.)]", bare)) < 3:
        return [text]  # It is too short for two.
    if number and shapes.NUMBER.match(body):
        number = None  # In `6. 6. White`, the first 6 ends the play of the line above.
    last = number or last_number
    for word in _WORD_START.finditer(bare):
        at = word.start()
        next_number, ahead = split_number(bare[at : at + 80])
        is_in_step = next_number is not None and next_number - 1 == last
        begins = _begins_turn(fold(ahead), names, is_numbered=next_number is not None)
        if not begins and not (is_in_step and _stops_before_dice(fold(ahead), names)):
            continue
        so_far = fold(bare[starts[-1] : at][-LONGEST_TURN:])
        # What stands before the next number may be the end of the line above's turn.
        ends_line_above = is_in_step and not number and not starts[-1] and so_far.strip(" -•*")
        if (ends_line_above or has_play(so_far, names)) and _may_end(so_far, next_number, begins):
            starts.append(at)
            last = next_number
    return [text[start:end] for start, end in pairwise([*starts, len(text)])]


def _begins_turn(folded: str, names: Names, *, is_numbered: bool) -> bool:
    """After a number, dice are enough. Elsewhere a colon or a play must follow them."""
    if not is_numbered:
        return bool(shapes.DICE_THEN_COLON.match(folded)) or shapes.begins_as_turn(folded, names)
    rests = after_side(folded, names)
    return bool(_DICE.match(folded)) or any(shapes.DICE_AFTER_SIDE.match(rest) for rest in rests)


def _may_end(turn: str, next_number: int | None, next_has_dice: bool) -> bool:
    """Return whether a turn may end here, given what seems to begin the next."""
    if _ENDS_MIDWAY.search(turn):
        return False
    if next_number is None and _ENDS_IN_REMARK.search(turn):
        return False  # In `; menace : Noir 6-5 tout à bas`, the throw is part of the remark.
    return next_has_dice or bool(_ENDS_PLAY.search(turn))


def has_play(folded: str, names: Names) -> bool:
    """Return whether a line already holds a whole play. Text in an open bracket does not count."""
    turn = split_number(folded)[1]
    if (number := shapes.BARE_NUMBER.match(turn)) and _names_side(turn[number.end() :], names):
        turn = turn[number.end() :]  # In `11: White`, the figure is no throw.
    if turn.count("(") > turn.count(")"):
        return False
    return bool(
        _DICE_THEN_ANYTHING.search(turn)
        or shapes.DICE_THEN_WORDS.search(turn)
        or shapes.DICE_THEN_MOVES.match(turn)
    )


def _names_side(folded: str, names: Names) -> bool:
    """Return whether a text begins with a side, in any of the ways that a turn may."""
    if folded.strip(" :") in TYPED_SIDES:
        return True
    if folded and any(name.startswith(f"{folded} ") for name in names):
        return True  # It stops in the middle of a name.
    texts = (folded, _FORM_OF_ADDRESS.sub("", folded))
    return any(True for text in texts for _rest in after_side(text, names))
