"""Tell a turn from prose by its shape, before anything is read from it."""

import re
from typing import NamedTuple

from engine.importing import patterns
from engine.importing.patterns import LIKELY_DICE, PHRASE_START, PLAY_START, SURE_DICE
from engine.importing.sides import Names, after_side
from engine.importing.text.cell_lines import MARKER
from engine.importing.turns import LONGEST_TURN
from engine.notation.folding import fold, tidy

NUMBER = re.compile(
    r"\s*+(?P<named>(?:coup|turn|move|tour)\s++|n[°º]\s*+)?(?P<number>[0-9]{1,6})"
    r"(?:\s*+[.)°…]++|\s++[-–—](?=\s++[^\W\d])|(?:er|ᵉʳ?|[eè]me|e)\s++coup\s*+[.:]?"
    r"|(?(named)\s*+:|(?!)))",
    re.IGNORECASE,
)
CHESS = re.compile(
    r"\.*+ ?(?:[KQRBNCFTD]?[a-h]?[1-8]?x?[a-h][1-8]|[ac-h][1-8]-[a-h][1-8]|O-O(?:-O)?)"
    r"[+#!?]*+(?: |$)"
)
BULLETS = "•◦▪▫‣⁃·●○■□►▸➢✓\uf0a7\uf0b7"
_BULLET = re.compile(rf"^(?:[{BULLETS}] ?|[-–—*+>] |o (?=[0-9]+\.))")
# A figure with a colon or a space after it. It is a turn's number only if a throw follows.
BARE_NUMBER = re.compile(r"([0-9]{1,6})(?: ?:| ) ?+(?!(?:et|and|à|to)\b|[-–/,&])", re.IGNORECASE)
_SURE_START = re.compile(r"[^\W\d]|[0-9]{2}[\s:]|[0-9]\W[0-9]\s*:|[0-9] et ")
COLOUR_FIRST = re.compile(r"(?:white|black|blanc|noir)\b", re.IGNORECASE)

DICE_THEN_MOVES = re.compile(
    rf"(?:(?!{patterns.CLAUSE_START}).){{0,120}}?{patterns.DICE}[ :,]*+[(\[]? ?(?:{PLAY_START})"
)
DICE_THEN_WORDS = re.compile(rf"{LIKELY_DICE}[ :,]*+{PHRASE_START}")
DICE_THEN_COLON = re.compile(rf"{LIKELY_DICE} ?:(?![0-9][0-9](?: |$))")
_SIDE_THEN_DICE = re.compile(rf"{patterns.SIDE}[ :]*{patterns.DICE}")
_DICE_AFTER_NUMBER = re.compile(rf"{LIKELY_DICE}|.{{0,120}}?{SURE_DICE}")
# The next two are for what follows a side.
DICE_AFTER_SIDE = re.compile(rf"[ :,(]++(?:{LIKELY_DICE}|(?:[a-z']++ ){{1,3}}{SURE_DICE})")
PLAY_AFTER_SIDE = re.compile(
    rf"[ :,(]++(?:[a-z']++ ){{0,3}}{LIKELY_DICE}(?: ?:|[ ,]*+(?:{PLAY_START}|{PHRASE_START}))"
)
# A title such as `Soumille, pages 12-15 ?` has the shape of a turn.
_PAGES = re.compile(r"[^:]*\b[0-9]{2}-[0-9]{2} ?\?$")


class Shape(NamedTuple):
    """Whether a line is meant as a turn, the number that it begins with, and the rest of it."""

    is_turn: bool
    number: int | None
    body: str


def shape_of(line: str, last_number: int | None, names: Names) -> Shape:
    """Return the shape of a line that has no comment in it."""
    number, body = split_number(line)
    if number is not None:
        return Shape(number - 1 == last_number or _may_follow_number(body, names), number, body)
    if (match := BARE_NUMBER.match(body)) and _has_dice(rest := body[match.end() :], names):
        # In `21 1-3 1-2` the first figure is the dice, unless the turn before was 20.
        number, could_be_dice = int(match[1]), len(match[1]) == 2
        if not could_be_dice or _SURE_START.match(rest) or number - 1 == last_number:
            return Shape(True, number, rest)
    if MARKER.search(body):
        return Shape(not MARKER.fullmatch(body), None, body)
    return Shape(_has_dice(body, names) and not _PAGES.match(body[:LONGEST_TURN]), None, body)


def split_number(text: str) -> tuple[int | None, str]:
    """Return the number that a text begins with, after any bullet, and the rest."""
    bare = _BULLET.sub("", tidy(text))
    match = NUMBER.match(bare)
    return (int(match["number"]), bare[match.end() :].lstrip()) if match else (None, bare)


def folded_start(text: str) -> str:
    """Return as much of a text as its shape can depend on, folded."""
    return fold(text[: LONGEST_TURN // 2])


def _may_follow_number(body: str, names: Names) -> bool:
    return bool(
        COLOUR_FIRST.match(body)
        or _has_dice(body, names)
        or _DICE_AFTER_NUMBER.match(folded_start(body))
        or CHESS.match(body)
        or MARKER.search(body)
    )


def is_throw(text: str) -> bool:
    """Return whether dice are followed by moves, or follow a colour."""
    folded = folded_start(text)
    return bool(DICE_THEN_MOVES.match(folded) or _SIDE_THEN_DICE.match(folded))


def _has_dice(text: str, names: Names) -> bool:
    if is_throw(text) or DICE_THEN_COLON.match(folded := folded_start(text)):
        return True
    return any(DICE_AFTER_SIDE.match(rest) for rest in after_side(folded, names))


def begins_as_turn(folded: str, names: Names) -> bool:
    """Return whether a text begins with a side, its dice and the start of a play."""
    return any(PLAY_AFTER_SIDE.match(rest) for rest in after_side(folded, names))


def tells_turn(text: str, names: Names) -> bool:
    """Return whether a side, its dice and the start of a play stand anywhere in a text."""
    folded = folded_start(text)
    return any(begins_as_turn(folded[w.start() :], names) for w in re.finditer(r"\b\w", folded))
