"""Find where each game of a file begins and ends."""

from collections.abc import Iterable, Iterator

from engine.findings import UnreadableFile
from engine.limits import GAME_LENGTH, GAME_LINES, GAME_TURNS
from engine.notation.statements import BLANK, COMMENT, END, PROSE, TAG, TURN, UNCLOSED, Statement
from engine.notation.tags import read_tags

Passage = list[Statement]


def passages(statements: Iterable[Statement]) -> Iterator[Passage]:
    """The statements of each game in turn. Raises UnreadableFile if there is no game."""
    passage: Passage = []
    tags: set[str] = set()
    turns = length = games = 0
    last_number: int | None = None
    ended = False
    for statement in statements:
        kind, line, text, number, _ = statement
        if kind == TURN or (kind == UNCLOSED and number is not None):
            # A second turn 1 straight below the first is a duplicate number, not a return.
            if ended or (number == 1 and turns and (last_number != 1 or passage[-1][0] == BLANK)):
                yield _cut(passage)
                tags, turns, length, ended, games = set(), 0, 0, False, games + 1
            turns += 1
            last_number = number
            if turns > GAME_TURNS:
                raise UnreadableFile("too-many-turns", line=line, limit=GAME_TURNS)
        elif kind == TAG:
            names = {name for name, _ in read_tags(text)}
            if ended or turns or names & tags:
                yield _cut(passage)
                tags, turns, length, ended, games = set(), 0, 0, False, games + 1
            tags |= names or {f"unreadable on line {line}"}
        elif kind == END:
            ended = bool(turns or tags)
        passage.append(statement)
        length += len(text)
        if length > GAME_LENGTH or (kind != TURN and len(passage) > GAME_LINES):
            raise UnreadableFile("game-too-long", line=line, lines=GAME_LINES, limit=GAME_LENGTH)
    if turns or tags:
        yield _trimmed(passage)
    elif prose := _trimmed(passage):
        raise UnreadableFile("no-game", line=prose[0][1], recorded=prose[0][2].strip())
    elif not games:
        raise UnreadableFile("empty-file")


def _cut(passage: Passage) -> Passage:
    """Take the finished game out of `passage`, leaving the heading of the next one."""
    tail = len(passage)
    while passage[tail - 1][0] in (BLANK, COMMENT, PROSE):
        tail -= 1
    kinds = [kind for kind, *_ in passage[tail:]]
    if passage[tail - 1][0] != END:
        # What touches the last turn and is followed by a blank line is that game's. So are
        # comments in braces, unless a blank line sets them with the next game.
        own = kinds.index(BLANK) if BLANK in kinds else 0
        while own < len(kinds) and kinds[own] != PROSE:
            if BLANK in kinds[:own] and BLANK not in kinds[own:]:
                break
            own += 1
        tail += own
    game = passage[:tail]
    del passage[:tail]
    return _trimmed(game)


def _trimmed(passage: Passage) -> Passage:
    start = next((n for n, statement in enumerate(passage) if statement[0] != BLANK), len(passage))
    end = len(passage)
    while end > start and passage[end - 1][0] == BLANK:
        end -= 1
    return passage[start:end]
