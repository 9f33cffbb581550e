"""Sort lines into tags, turns, comments and prose. Each character goes into one statement."""

import re
from collections.abc import Iterable, Iterator

from engine.notation import shapes
from engine.notation.comments import BRACED
from engine.notation.feed import END_OF_GAME, Feed, Line, opens_variation
from engine.notation.folding import tidy
from engine.notation.tags import looks_like_tag, split_tag_line
from engine.notation.titles import short_names

TURN, TAG, COMMENT, PROSE, BLANK, UNCLOSED, END, VARIATION = range(8)

# A kind, the line, the text as typed, any number that it begins with, and the tidy text after
# that, without its comments; for a variation, a bracket if it is never closed. It is a plain tuple
# because one is made for every line that is read.
Statement = tuple[int, int, str, int | None, str]

_canonical_turn = re.compile(
    r"([0-9]{1,6})\. ((?:White|Black) [1-6]-[1-6]: \w[-\w ;/]{0,200}+)", re.ASCII
).fullmatch


def statements(lines: Iterable[Line], names: shapes.Names = frozenset()) -> Iterator[Statement]:
    feed, players = Feed(lines), dict[str, frozenset[str]]()
    in_play = False
    last_number: int | None = None
    turn: Statement | None = None  # It is held back, since the next line may be the rest of it.
    for line, text in feed:
        if plain := _canonical_turn(text):
            if turn:
                yield turn
            last_number, in_play = int(plain[1]), True
            turn = TURN, line, text, last_number, plain[2]
            continue
        text = feed.first_part(line, text)
        found: Iterable[Statement]
        if looks_like_tag(text):
            last_number, in_play, found = None, False, [(TAG, line, text, None, "")]
            for name, value in split_tag_line(text)[0]:
                if name in ("White", "Black"):
                    players[name] = short_names(value)
                    names = frozenset().union(*players.values())
        elif in_play and opens_variation(text) and _begins_with_turn(text, names):
            whole = feed.whole_variation(line, text)
            found = [(VARIATION, line, whole or text, None, "" if whole else "(")]
        elif (closed := feed.with_whole_comments(text)) is None:
            found = [(UNCLOSED, line, text, *_sorted(line, text, last_number, names)[3:])]
        else:
            found = _statements_in(line, closed, last_number, names)
        for statement in found:
            if turn and (rest := _rest_of(turn, statement, names)):
                body = f"{turn[4]} {rest}".lstrip()
                turn = TURN, turn[1], f"{turn[2]}\n{statement[2]}", turn[3], body
                last_number = turn[3]
                continue
            if turn:
                yield turn
            turn = statement if statement[0] == TURN else None
            if turn:
                last_number, in_play = turn[3], True
            else:
                yield statement
    if turn:
        yield turn


def _begins_with_turn(text: str, names: shapes.Names) -> bool:
    return shapes.turn_in(tidy(text[: shapes.LONGEST_TURN].partition("(")[2]), None, names)[0]


def _statements_in(
    line: int, text: str, last: int | None, names: shapes.Names
) -> Iterator[Statement]:
    first = _sorted(line, text, last, names)
    may_hold_turns = first[0] == TURN or (first[0] == PROSE and last is not None)
    if not may_hold_turns or len(parts := shapes.turns_on_line(text, names, last)) == 1:
        yield first
        return
    for part in parts:
        yield (statement := _sorted(line, part, last, names))
        line, last = line + part.count("\n"), (statement[3] if statement[4] else None) or last


def _sorted(line: int, text: str, last_number: int | None, names: shapes.Names) -> Statement:
    if not (bare := tidy(BRACED.sub(" ", text))):
        return (COMMENT if "{" in text else BLANK), line, text, None, ""
    if bare == END_OF_GAME:
        return END, line, text, None, ""
    is_turn, number, body = shapes.turn_in(bare, last_number, names)
    return (TURN if is_turn else PROSE), line, text, number, body


def _rest_of(turn: Statement, following: Statement, names: shapes.Names) -> str:
    """The words of the next statement, if the turn goes on in it."""
    kind, line, text, number, body = following
    if kind not in (TURN, PROSE) or line <= turn[1]:
        return ""
    if number is None:
        return body if shapes.wraps(turn[4], body, names, follows_as_turn=kind == TURN) else ""
    # After `2 à` or `6 et`, a figure with no full stop or with nothing else is no turn's number.
    whole = tidy(BRACED.sub(" ", text))
    return (
        whole if shapes.ends_midway(turn[4]) and not (body and shapes.NUMBER.match(whole)) else ""
    )
