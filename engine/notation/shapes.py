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
    r"\s*+(?P<named>(?:coup|turn|move|tour)\s++|n[°º]\s*+)?(?P<number>[0-9]{1,6})"
    r"(?:\s*+[.)°…]++|\s++[-–—](?=\s++[^\W\d])|(?:er|ᵉʳ?|[eè]me|e)\s++coup\s*+[.:]?"
    r"|(?(named)\s*+:|(?!)))",
    re.IGNORECASE,
)
CHESS = re.compile(
    r"\.*+ ?(?:[KQRBNCFTD]?[a-h]?[1-8]?x?[a-h][1-8]|[ac-h][1-8]-[a-h][1-8]|O-O(?:-O)?)"
    r"[+#!?]*+(?: |$)"
)
_SIDES = "|".join(words.SIDES)
BULLETS = "•◦▪▫‣⁃·●○■□►▸➢✓\uf0a7\uf0b7"
_BULLET = re.compile(rf"^(?:[{BULLETS}] ?|[-–—*+>] |o (?=[0-9]+\.))")
_BARE_NUMBER = re.compile(r"([0-9]{1,6})(?: ?:| ) ?+(?!(?:et|and|à|to)\b|[-–/,&])", re.IGNORECASE)
_THROW = re.compile(
    rf"(?:(?!{words.CLAUSE_START}).){{0,120}}?{words.DICE}[ :,]*+[(\[]? ?(?:{words.PLAY_START})"
)
_BROKEN_THROW = re.compile(rf"(?:{_SIDES})[ :]*{words.DICE}")
_DICE_AFTER_SIDE = re.compile(
    rf"[ :,(]++(?:{words.LIKELY_DICE}|(?:[a-z']++ ){{1,3}}{words.SURE_DICE})"
)
_DICE_AFTER_NUMBER = re.compile(rf"{words.LIKELY_DICE}|.{{0,120}}?{words.SURE_DICE}")
_DICE = re.compile(words.LIKELY_DICE)
_DICE_AND_COLON = re.compile(rf"{words.LIKELY_DICE} ?:(?![0-9][0-9](?: |$))")
# A title such as `Soumille, pages 12-15 ?` has the shape of a turn.
_PAGES = re.compile(r"[^:]*\b[0-9]{2}-[0-9]{2} ?\?$")
_SIDE_FIRST = re.compile(r"(?:white|black|blanc|noir)\b", re.IGNORECASE)
_SURE_START = re.compile(r"[^\W\d]|[0-9]{2}[\s:]|[0-9]\W[0-9]\s*:|[0-9] et ")

_MOVE = rf"(?={words.POINT}(?:{words.ARROW}| (?:{'|'.join(words.OFF)}))){words.MOVE}"
_MOVES = rf"(?:{_MOVE}|{words.BETWEEN_MOVES}|[;*!?]|(?<=\()2|x ?2)*+"
_CLAUSES = rf"(?:(?:{words.CLAUSE_START}[ :=]*+(?:[a-z]++ )?[0-9]|fausse[ -]case).*)?"
_REST_OF_TURN = re.compile(rf"{_MOVES}(?:{_CLAUSES}|(?<=; ){words.CLAUSE_START}(?: [a-z]++)?)")
_PLAY = re.compile(rf"(?:{'|'.join(words.LEAVES + words.NONE + words.END)})?{_MOVES}{_CLAUSES}")
_ENDS_AT_DICE = re.compile(rf"[^0-9]*?{words.DICE}[ :,]*+")
_ENDS_MIDWAY = re.compile(rf"(?:[-/>→]|\b(?:to|a)|{words.CLAUSE_START}(?<!case)(?: [a-z]++)?)$")
_ENDS_IN_WORDS = re.compile(r"(?:\b(?:et|de|du|en|sur|tout|la|le|son|s'en)|tout a)$")
_ENDS_PLAY = re.compile(r"(?:[0-9.;)!?]|\b(?:leaves|va|none|rien|off|sortie|bas|d'une|coin|case))$")
_ENDS_IN_REMARK = re.compile(rf"(?:;| -) ?(?!{words.CLAUSE_START})[a-z][^;.-]*+$")
_CLAUSE_END = re.compile(rf"(?:{_SIDES}) [0-9]++(?:[;.]|$)")
_BEFORE_DICE = re.compile(r"(?:les?)?|(?:[0-9]|as)(?: et|-)?")
_PHRASE = re.compile(rf"[ :,]*+{words.PHRASE_START}")
_IN_WORDS = re.compile(rf"{words.LIKELY_DICE}{_PHRASE.pattern}")
_DICE_AND_PLAY = re.compile(
    rf"[ :,(]++(?:[a-z']++ ){{0,3}}{words.LIKELY_DICE}"
    rf"(?: ?:|[ ,]*+(?:{words.PLAY_START}|{words.PHRASE_START}))"
)
_WORD_START = re.compile(r"(?<=[\s,;])[^\s,;]")
_LOWER_CASE_SIDE = re.compile(r"(?:les? )?(?:white|black|blancs?|noirs?)\b")

# The folded names of the players, by which a line may give its side.
Names = frozenset[str]


def turn_in(bare: str, last_number: int | None, names: Names) -> tuple[bool, int | None, str]:
    """Whether a tidy line is meant as a turn, its number, and what follows the number."""
    number, body = _numbered(bare)
    if number is not None:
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
    bare = body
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


def tells_turn(text: str, names: Names) -> bool:
    """Whether a side, its dice and the start of a play stand anywhere in a text."""
    folded = _folded(text)
    rests = (
        r for w in re.finditer(r"\b\w", folded) for r in after_side(folded[w.start() :], names)
    )
    return any(map(_DICE_AND_PLAY.match, rests))


def opens_with_throw(text: str, names: Names) -> bool:
    return any(_DICE.match(rest.lstrip(" ,")) for rest in after_side(_folded(text), names))


def has_play_in_words(text: str) -> bool:
    return bool(_IN_WORDS.search(_folded(text)))


def is_rest_of_turn(text: str) -> bool:
    """Whether a line holds only moves and clauses."""
    folded = _folded(text)
    return folded not in words.RESULTS and bool(folded and _PLAY.fullmatch(folded))


def wraps(turn: str, following: str, names: Names, *, follows_as_turn: bool) -> bool:
    """Whether a turn goes on in the next line, which has no number."""
    before, after = _folded(turn), _folded(following)
    if len(turn) > LONGEST_TURN or after in words.RESULTS:
        return False
    if _stops_before_dice(before, names):
        return not before or not any(after_side(after, names)) or before in ("le", "les")
    if _ENDS_AT_DICE.fullmatch(before):
        return is_rest_of_turn(following.lstrip(": ")) or bool(_PHRASE.match(after))
    if before.count("(") > before.count(")") and ")" in after:
        return not tells_turn(following, names)
    if before[-1:].isdigit() and re.match("(?:a|to|en|vers|sur) [0-9]", after):
        return True
    if ends_midway(turn) and after[:1].isdigit() and ":" not in after:
        return True
    if before.endswith(("ecole", "trous")) and _CLAUSE_END.match(after):
        return True
    in_words = _ENDS_IN_WORDS.search(before) or (
        following[:1].islower() and _IN_WORDS.search(before)
    )
    return not follows_as_turn and bool(in_words or _REST_OF_TURN.fullmatch(after))


def ends_midway(turn: str) -> bool:
    folded = _folded(turn)
    return bool(_ENDS_MIDWAY.search(folded) or _ENDS_IN_WORDS.search(folded))


def _stops_before_dice(turn: str, names: Names) -> bool:
    """Whether a turn has got no further than its side, or its first die."""
    rests = (turn, *after_side(turn, names), *([""] if turn.strip(" :") in words.SIDES else []))
    return any(_BEFORE_DICE.fullmatch(rest.strip(" :")) for rest in rests)


def turns_on_line(text: str, names: Names, last_number: int | None) -> list[str]:
    """Cut a line before each further turn that it holds, or that begins at its end."""
    bare, starts = blanked(text), [0]
    number, body = _numbered(bare[:80])
    if number and len(bare.split(None, 5)) < 6 and len(re.findall(r"[:.)]", bare)) < 3:
        return [text]
    if number and NUMBER.match(body):  # In `6. 6. White`, the first 6 ends the line above's play.
        number = None
    last = number or last_number
    for word in _WORD_START.finditer(bare):
        at = word.start()
        following, ahead = _numbered(bare[at : at + 80])
        is_next = following is not None and following - 1 == last
        begins = _begins_turn(fold(ahead), names, is_numbered=following is not None)
        if not begins and not (is_next and _stops_before_dice(fold(ahead), names)):
            continue
        turn = fold(bare[starts[-1] : at][-LONGEST_TURN:])
        # What stands before the next number may be the end of the line above's turn.
        is_rest = is_next and not number and not starts[-1] and turn.strip(" -•*")
        is_whole = (is_rest or _has_play(_numbered(turn)[1])) and not _ENDS_MIDWAY.search(turn)
        # In `; menace : Noir 6-5 tout à bas`, the throw is part of the remark.
        is_quoted = following is None and _ENDS_IN_REMARK.search(turn)
        if is_whole and not is_quoted and (begins or _ENDS_PLAY.search(turn)):
            starts.append(at)
            last = following
    return [
        text[start:end] for start, end in zip(starts, [*islice(starts, 1, None), None], strict=True)
    ]


def _numbered(text: str) -> tuple[int | None, str]:
    """The number that a text begins with, after any bullet, and the rest."""
    bare = _BULLET.sub("", tidy(text))
    match = NUMBER.match(bare)
    return (int(match["number"]), bare[match.end() :].lstrip()) if match else (None, bare)


def _begins_turn(folded: str, names: Names, *, is_numbered: bool) -> bool:
    alone, after = (_DICE, _DICE_AFTER_SIDE) if is_numbered else (_DICE_AND_COLON, _DICE_AND_PLAY)
    return bool(alone.match(folded)) or any(map(after.match, after_side(folded, names)))


def _has_play(turn: str) -> bool:
    """While a bracket is open, a turn that follows is no new one."""
    has_play = re.search(rf"{words.LIKELY_DICE} ?: ?\S", turn) or _IN_WORDS.search(turn)
    return bool(has_play or _THROW.match(turn)) and turn.count("(") <= turn.count(")")
