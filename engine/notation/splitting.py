"""Find where each game of a file begins and ends."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, takewhile

from engine.findings import UnreadableFile
from engine.limits import GAME_LENGTH, GAME_LINES, GAME_TURNS
from engine.notation import words
from engine.notation.folding import fold
from engine.notation.statements import (
    BLANK,
    COMMENT,
    END,
    PROSE,
    TAG,
    TURN,
    UNCLOSED,
    VARIATION,
    Statement,
)
from engine.notation.tags import split_tag_line, write_tag

Passage = list[Statement]

# Tags without one of these are a title block or a foot, and no game of their own.
_OWN_TAGS = {"White", "Black", "Position", "Diagram", "Kind"}
_TELLING_TAGS = _OWN_TAGS | {"Date", "Round", "Result", "Title"}
_FOOT_TAGS = {"Result", "Termination"}
_OPENING_TAGS = _OWN_TAGS | {"Score", "Numbering", "Rules", "Variant"}
_LAST_OF_RELEVE = re.compile(rf"\b(?:{'|'.join(words.LEAVES + words.OFF)})\b")


def passages(statements: Iterable[Statement]) -> Iterator[Passage]:
    """The statements of each game in turn. Raises UnreadableFile if there is no game."""
    game: Passage = []
    grown = False
    for block in _blocks(statements):
        if game and (taken := _belonging_to(game, block)):
            game += block[:taken]
            block, grown = _trimmed(block[taken:]), True
        if block or len(game) > GAME_LINES:
            if game:
                yield _within_limits(game) if grown else game
            game, grown = block, False
    yield _within_limits(game) if grown else game


def is_turn(statement: Statement) -> bool:
    return statement[0] == TURN or (statement[0] == UNCLOSED and statement[3] is not None)


def may_end_releve(play: str) -> bool:
    """After such a play, the numbers may start again."""
    return bool(_LAST_OF_RELEVE.search(fold(play)))


def with_tags(passage: Passage, defaults: Mapping[str, str]) -> Passage:
    """The game with those of these tags that it lacks, after its own. Else the same list."""
    present = _tag_names(passage)
    added = [
        write_tag(name, value) for name, value in defaults.items() if value and name not in present
    ]
    if not added:
        return passage
    head = takewhile(lambda statement: statement[0] != TURN, passage)
    at = max((n for n, statement in enumerate(head, 1) if statement[0] == TAG), default=0)
    line = passage[max(at - 1, 0)][1]
    return [*passage[:at], *((TAG, line, text, None, "") for text in added), *passage[at:]]


def _blocks(statements: Iterable[Statement]) -> Iterator[Passage]:
    """Cut wherever a game could begin."""
    passage: Passage = []
    tags: dict[str, tuple[str, int]] = {}  # Each one's value, and its place in the passage.
    turns = length = games = 0
    last_number: int | None = None
    ended, first_repeat = False, 0
    for statement in statements:
        kind, line, text, number, _ = statement
        if kind == TURN or (kind == UNCLOSED and number is not None):
            if ended or (number == 1 and turns and _returns_to_one(passage, turns, last_number)):
                yield _cut(passage, len(passage))
                tags, turns, length, ended, games = {}, 0, 0, False, games + 1
            turns += 1
            last_number = number
            if turns > GAME_TURNS:
                raise UnreadableFile("too-many-turns", line=line, limit=GAME_TURNS)
        elif kind == TAG:
            pairs = dict(split_tag_line(text)[0]) or {f"unreadable on line {line}": ""}
            if not first_repeat and pairs.keys() & tags.keys():
                first_repeat = len(passage)
            if ended or turns or _is_another_game(pairs, tags):
                at = len(passage) if ended or turns else _start_of_tags(passage, first_repeat, tags)
                yield _cut(passage, at)
                turns, length, ended, first_repeat, games = 0, 0, False, 0, games + 1
                tags = {
                    name: (value, n)
                    for n, earlier in enumerate(passage)
                    if earlier[0] == TAG
                    for name, value in split_tag_line(earlier[2])[0]
                }
            for name, value in pairs.items():
                tags.setdefault(name, (value, len(passage)))
        elif kind == END:
            ended = bool(turns or tags)
        passage.append(statement)
        length += len(text)
        if length > GAME_LENGTH or (kind != TURN and len(passage) > GAME_LINES):
            raise _too_long(line)
    if turns or tags:
        yield _trimmed(passage)
    elif prose := _trimmed(passage):
        raise UnreadableFile("no-game", line=prose[0][1], recorded=prose[0][2].strip())
    elif not games:
        raise UnreadableFile("empty-file")


def _too_long(line: int) -> UnreadableFile:
    return UnreadableFile("game-too-long", line=line, lines=GAME_LINES, limit=GAME_LENGTH)


def _within_limits(game: Passage) -> Passage:
    if len(game) > GAME_LINES or sum(len(statement[2]) for statement in game) > GAME_LENGTH:
        raise _too_long(game[-1][1])
    if turn := next(islice(_turns(game), GAME_TURNS, None), None):
        raise UnreadableFile("too-many-turns", line=turn[1], limit=GAME_TURNS)
    return game


def _returns_to_one(passage: Passage, turns: int, last_number: int | None) -> bool:
    """Straight below another turn 1 or the end of a relevé, a turn 1 is the same game's."""
    if turns == 1 and last_number is None:  # That was more likely a remark with dice in it.
        return False
    if last_number == 1:
        return passage[-1][0] == BLANK
    above = next(
        statement for statement in reversed(passage) if statement[0] not in (COMMENT, VARIATION)
    )
    return not (above[0] == TURN and may_end_releve(above[4]))


def _is_another_game(pairs: Mapping[str, str], tags: Mapping[str, tuple[str, int]]) -> bool:
    """Whether a tag contradicts those above it, which are a game although it has no turn."""
    return any(name in tags for name in _OWN_TAGS) and any(
        name in tags and (tags[name][0] != pairs[name] or name == "Kind")
        for name in _TELLING_TAGS & pairs.keys()
    )


def _start_of_tags(passage: Passage, first_repeat: int, tags: Mapping[str, tuple[str, int]]) -> int:
    """Where the second game's tags begin: after a gap, or else at the first that is repeated."""
    own = max(tags[name][1] for name in _OWN_TAGS if name in tags)
    start = len(passage)
    while start > own and passage[start - 1][0] == TAG:
        start -= 1
    return start if start > own else first_repeat if first_repeat > own else len(passage)


def _cut(passage: Passage, end: int) -> Passage:
    """Take the game before `end` out of `passage`, leaving the heading of the next one."""
    tail = end
    while passage[tail - 1][0] in (BLANK, COMMENT, PROSE):
        tail -= 1
    kinds = [COMMENT if fold(s[4]) in words.RESULTS else s[0] for s in passage[tail:end]]
    blanks = [n for n, kind in enumerate(kinds) if kind == BLANK]
    if passage[tail - 1][0] == TAG:
        tail += blanks[-1] if blanks else len(kinds)  # It may be turns that nobody can read.
    elif passage[tail - 1][0] != END:
        # What touches the last turn and is followed by a blank line is that game's. So are
        # comments in braces, unless a blank line sets them with the next game.
        own = blanks[0] if blanks else 0
        while own < (blanks[-1] if blanks else len(kinds)) and kinds[own] != PROSE:
            own += 1
        tail += own
    game = passage[:tail]
    del passage[:tail]
    return _trimmed(game)


def _belonging_to(game: Passage, block: Passage) -> int:
    """How many of a block's first statements are still the game's that is above it."""
    last = next((s for s in reversed(game) if is_turn(s) or s[0] == END), None)
    if not last or last[0] == END:
        return 0
    head = list(takewhile(lambda statement: not is_turn(statement), block))
    names, numbers = _tag_names(head), [turn[3] for turn in islice(_turns(block), 3)]
    if not head:  # Turns numbered in pairs, with blank lines between them.
        return len(block) if last[3] == 1 and numbers == [1, 2, 2] else 0
    if not numbers and not names & _OWN_TAGS:
        return len(block)
    if numbers and last[3] and numbers[0] == last[3] + 1 and names and not names & _OPENING_TAGS:
        return len(block)  # Such as a Page tag between two turns.
    touches = block[0][1] <= game[-1][1] + game[-1][2].count("\n") + 1
    if touches and names == {"Page"} and all(s[0] == TAG for s in head):
        return len(block) if numbers[0] != 1 or may_end_releve(last[4]) else 0
    apart = list(takewhile(lambda s: s[0] == TAG and not _tag_names([s]) & _OPENING_TAGS, head))
    stands_apart = len(head) > len(apart) > 0 and head[len(apart)][0] == BLANK
    repeats = (_tag_names(apart) & _tag_names(game)) - {"Source"}
    is_foot = (touches and not repeats) or _tag_names(apart) <= _FOOT_TAGS
    if stands_apart and is_foot and any(statement[0] == TAG for statement in head[len(apart) :]):
        return len(apart)
    foot = list(takewhile(lambda s: _tag_names([s]) <= _FOOT_TAGS, apart))
    return len(foot) if touches and not _tag_names(foot) & _tag_names(game) else 0


def _turns(passage: Passage) -> Iterator[Statement]:
    return filter(is_turn, passage)


def _tag_names(passage: Passage) -> set[str]:
    return {name for s in passage if s[0] == TAG for name, _ in split_tag_line(s[2])[0]}


def _trimmed(passage: Passage) -> Passage:
    start = next((n for n, statement in enumerate(passage) if statement[0] != BLANK), len(passage))
    end = len(passage)
    while end > start and passage[end - 1][0] == BLANK:
        end -= 1
    return passage[start:end]
