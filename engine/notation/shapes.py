"""Telling a turn from prose by its shape, before anything is read from it."""

import re
from collections.abc import Iterator
from itertools import islice

from engine.notation import words
from engine.notation.comments import blanked
from engine.notation.folding import fold, tidy
from engine.notation.markers import MARKER

# Far more than a turn needs without its remarks. No pattern is given more than this.
LONGEST_TURN = 600

NUMBER = re.compile(
    r"\s*+(?:coup\s++|turn\s++)?([0-9]{1,6})"
    r"(?:\s*+[.)°]++|\s++[-–—](?=\s++[^\W\d])|(?:er|[eè]me|e)\s++coup\s*+[.:]?)",
    re.IGNORECASE,
)
CHESS = re.compile(
    r"\.*+ ?(?:[KQRBNCFTD]?[a-h]?[1-8]?x?[a-h][1-8]|[ac-h][1-8]-[a-h][1-8]|O-O(?:-O)?)"
    r"[+#!?]*+(?: |$)"
)
_SIDES = "|".join(words.SIDES)
_BULLET = re.compile(r"^(?:[•◦▪▫‣⁃·●○■□►▸➢✓\uf0a7\uf0b7] ?|[-–—*+>] |o (?=[0-9]+\.))")
_BARE_NUMBER = re.compile(r"([0-9]{1,6})(?: ?:| ) ?+(?!(?:et|and)\b|[-–/,&])", re.IGNORECASE)
_THROW = re.compile(
    rf"(?:(?!{words.CLAUSE_START}).){{0,120}}?{words.DICE}[ :,]*+[(\[]? ?(?:{words.PLAY_START})"
)
_BROKEN_THROW = re.compile(rf"(?:{_SIDES})[ :]*{words.DICE}")
_DICE_AFTER_SIDE = re.compile(
    rf"[ :,(]++(?:{words.LIKELY_DICE}|(?:[a-z']++ ){{1,3}}{words.SURE_DICE})"
)
_DICE_AFTER_NUMBER = re.compile(rf"{words.LIKELY_DICE}|.{{0,120}}?{words.SURE_DICE}")
_DICE_AND_COLON = re.compile(rf"{words.LIKELY_DICE} ?:(?![0-9][0-9](?: |$))")
# A title such as `Soumille, pages 12-15 ?` has the shape of a turn.
_PAGES = re.compile(r"[^:]*\b[0-9]{2}-[0-9]{2} ?\?$")
_SIDE_FIRST = re.compile(r"(?:white|black|blanc|noir)\b", re.IGNORECASE)
_SURE_START = re.compile(r"[^\W\d]|[0-9]{2}[\s:]|[0-9]\W[0-9]\s*:|[0-9] et ")

_MOVE = rf"(?={words.POINT}(?:{words.ARROW}| (?:{'|'.join(words.OFF)}))){words.MOVE}"
_MOVES = rf"(?:{_MOVE}|{words.BETWEEN_MOVES}|[;*!?]|(?<=\()2|x ?2)*+"
_CLAUSES = rf"(?:(?:{words.CLAUSE_START}[ :=]*+(?:[a-z]++ )?[0-9]|fausse[ -]case).*)?"
_REST_OF_TURN = re.compile(_MOVES + _CLAUSES)
_PLAY = re.compile(rf"(?:{'|'.join(words.LEAVES + words.NONE + words.END)})?{_MOVES}{_CLAUSES}")
_ENDS_AT_DICE = re.compile(rf"[^0-9]*?{words.DICE}[ :,]*+")
_ENDS_MIDWAY = re.compile(rf"(?:[-/>→]|\b(?:to|a)|{words.CLAUSE_START}(?: [a-z]++)?)$")
_WORD_START = re.compile(r"(?<=[\s,;])[^\s,;]")
_LOWER_CASE_SIDE = re.compile(r"(?:les? )?(?:white|black|blancs?|noirs?)\b")

# The folded names of the players, by which a line may give its side.
Names = frozenset[str]


def turn_in(bare: str, last_number: int | None, names: Names) -> tuple[bool, int | None, str]:
    """Whether a tidy line is meant as a turn, its number, and what follows the number."""
    bare = _BULLET.sub("", bare)
    if match := NUMBER.match(bare):
        number, body = int(match[1]), bare[match.end() :].lstrip()
        follows = last_number is not None and number == last_number + 1
        is_turn = (
            follows
            or _SIDE_FIRST.match(body)
            or _has_dice(body, names)
            or _DICE_AFTER_NUMBER.match(_folded(body))
            or CHESS.match(body)
            or MARKER.search(body)
        )
        return bool(is_turn), number, body
    if (match := _BARE_NUMBER.match(bare)) and _has_dice(body := bare[match.end() :], names):
        # In `21 1-3 1-2` the first figure is the dice, unless the turn before was 20.
        number, could_be_dice = int(match[1]), re.fullmatch("[0-9]{2}", match[1])
        if not could_be_dice or _SURE_START.match(body) or number - 1 == last_number:
            return True, number, body
    if MARKER.search(bare):
        return not MARKER.fullmatch(bare), None, bare
    return _has_dice(bare, names) and not _PAGES.match(bare[:LONGEST_TURN]), None, bare


def _folded(text: str) -> str:
    return fold(text[: LONGEST_TURN // 2])


def is_throw(text: str) -> bool:
    """Whether dice are followed by a play, or follow a colour."""
    folded = _folded(text)
    return bool(_THROW.match(folded) or _BROKEN_THROW.match(folded))


def _has_dice(text: str, names: Names) -> bool:
    if is_throw(text) or _DICE_AND_COLON.match(folded := _folded(text)):
        return True
    return any(_DICE_AFTER_SIDE.match(rest) for rest in after_side(folded, names))


def after_side(folded: str, names: Names) -> Iterator[str]:
    """What is left of a text that begins with a colour or a player's name."""
    if colour := _LOWER_CASE_SIDE.match(folded):
        yield folded[colour.end() :]
    yield from (folded[len(name) :] for name in names if folded.startswith(name))


def is_rest_of_turn(text: str) -> bool:
    """Whether a line holds only moves and clauses."""
    folded = _folded(text)
    return folded not in words.RESULTS and bool(folded and _PLAY.fullmatch(folded))


def wraps(turn: str, following: str, *, follows_as_turn: bool) -> bool:
    """Whether a turn goes on in the next line, which has no number."""
    before, after = _folded(turn), _folded(following)
    if len(turn) > LONGEST_TURN or after in words.RESULTS:
        return False
    if before.strip(" :") in words.SIDES:
        return bool(re.match(words.DICE, after))
    if _ENDS_AT_DICE.fullmatch(before):
        return is_rest_of_turn(following)
    if follows_as_turn:
        return False
    return bool(
        _REST_OF_TURN.fullmatch(after) or (_ENDS_MIDWAY.search(before) and after[:1].isdigit())
    )


def turns_on_line(text: str, names: Names) -> list[str]:
    """Cut a line before each further turn that it holds."""
    bare, starts = blanked(text), [0]
    if len(re.findall(r"[:.)]", bare)) < 2:
        return [text]
    for word in _WORD_START.finditer(bare):
        at = word.start()
        ahead = tidy(bare[at : at + 80])
        if _begins_turn(ahead, names) and _is_whole(bare[starts[-1] : at][-LONGEST_TURN:]):
            starts.append(at)
    return [
        text[start:end] for start, end in zip(starts, [*islice(starts, 1, None), None], strict=True)
    ]


def _begins_turn(ahead: str, names: Names) -> bool:
    if number := NUMBER.match(ahead):
        folded = fold(ahead[number.end() :])
        return bool(re.match(words.LIKELY_DICE, folded)) or any(
            map(_DICE_AFTER_SIDE.match, after_side(folded, names))
        )
    if ":" not in ahead:
        return False
    folded = fold(ahead)
    return any(
        _DICE_AND_COLON.match(rest.lstrip()) for rest in (folded, *after_side(folded, names))
    )


def _is_whole(turn: str) -> bool:
    """In `marks 4. White 3-2` the 4 is no turn's number, nor is a turn in brackets a new one."""
    folded = fold(turn)
    return (
        bool(_THROW.match(folded) or re.search(rf"{words.LIKELY_DICE} ?: ?\S", folded))
        and not _ENDS_MIDWAY.search(folded)
        and folded.count("(") <= folded.count(")")
    )
