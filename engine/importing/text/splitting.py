"""Find where each game of a text begins and ends.

The text is first cut wherever a game could begin. A block that turns out to be the foot or the
next page of the game above is then joined to it again.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from engine.findings import UnreadableFile
from engine.importing.patterns import RESULTS, any_spelling
from engine.importing.tags import tag_name
from engine.importing.text.statements import Kind, Statement
from engine.limits import GAME_LENGTH, GAME_LINES, GAME_TURNS
from engine.notation.folding import fold
from engine.notation.tags import write_tag

# The statements of one game.
Passage = list[Statement]

# Tags without one of these are a title block or a foot, and no game of their own.
_OWN_TAGS = {"White", "Black", "Position", "Diagram", "Kind"}
# Two values for one of these mean two games.
_TELLING_TAGS = _OWN_TAGS | {"Date", "Round", "Result", "Title"}
_FOOT_TAGS = {"Result", "Termination"}
_OPENING_TAGS = _OWN_TAGS | {"Score", "Numbering", "Rules", "Variant"}
_LAST_OF_RELEVE = re.compile(rf"\b{any_spelling('leaves', 'off')}\b")


def passages(statements: Iterable[Statement]) -> Iterator[Passage]:
    """Yield each game's statements. Raises UnreadableFile if there is no game."""
    game: Passage = []
    has_grown = False
    for block in _Cutter().blocks(statements):
        if game and (count := _count_belonging(game, block)):
            game += block[:count]
            block, has_grown = _trimmed(block[count:]), True
        if block or len(game) > GAME_LINES:
            if game:
                yield _within_limits(game) if has_grown else game
            game, has_grown = block, False
    yield _within_limits(game) if has_grown else game


def with_tag(passage: Passage, name: str, value: str) -> Passage:
    """Return the game with this tag after its own, unless it has one of that name."""
    if name in _tag_names(passage):
        return passage
    head = takewhile(lambda statement: not statement.is_turn, passage)
    at = max((n for n, each in enumerate(head, 1) if each.kind is Kind.TAG), default=0)
    added = Statement(Kind.TAG, passage[max(at - 1, 0)].line, write_tag(name, value))
    return [*passage[:at], added, *passage[at:]]


def may_end_releve(play: str) -> bool:
    """Return whether a play may be the last of a relevé, after which numbers may start again."""
    return bool(_LAST_OF_RELEVE.search(fold(play)))


def too_long(line: int) -> UnreadableFile:
    return UnreadableFile("game-too-long", line=line, lines=GAME_LINES, limit=GAME_LENGTH)


def too_many_turns(line: int) -> UnreadableFile:
    return UnreadableFile("too-many-turns", line=line, limit=GAME_TURNS)


def _within_limits(game: Passage) -> Passage:
    if len(game) > GAME_LINES or sum(len(statement.text) for statement in game) > GAME_LENGTH:
        raise too_long(game[-1].line)
    lines = [line for statement in game for line, _ in statement.lines]
    lines += (turn.line for turn in _turns(game))
    if len(lines) > GAME_TURNS:
        raise too_many_turns(sorted(lines)[GAME_TURNS])
    return game


class _SeenTag(NamedTuple):
    value: str
    place: int


class _Cutter:
    """Gathers a block of statements, and cuts it off where a game could begin."""

    def __init__(self) -> None:
        self.block: Passage = []
        self.last_number: int | None = None
        self._begin()

    def _begin(self) -> None:
        self.turns = self.length = 0
        self.has_ended = False
        # The place of the first tag that repeats the name of one above it.
        self.first_repeat = 0
        self.tags = {
            name: _SeenTag(value, place)
            for place, statement in enumerate(self.block)
            for name, value in statement.tags
        }

    def blocks(self, statements: Iterable[Statement]) -> Iterator[Passage]:
        has_cut = False
        for statement in statements:
            if statement.is_turn:
                if self.has_ended or (statement.number == 1 and self._returns_to_one()):
                    yield self._cut(len(self.block))
                    has_cut = True
                self.turns, self.last_number = self.turns + 1, statement.number
                if self.turns > GAME_TURNS:
                    raise too_many_turns(statement.line)
            elif statement.kind is Kind.TAG:
                if (place := self._start_of_next_game(statement)) is not None:
                    yield self._cut(place)
                    has_cut = True
                for name, value in _tags_of(statement).items():
                    self.tags.setdefault(name, _SeenTag(value, len(self.block)))
            elif statement.kind is Kind.RUN_OF_TURNS:
                if self.turns + len(statement.lines) > GAME_TURNS:
                    raise too_many_turns(statement.lines[GAME_TURNS - self.turns][0])
                self.turns += len(statement.lines)
            elif statement.kind is Kind.END:
                self.has_ended = bool(self.turns or self.tags)
            self.block.append(statement)
            self.length += len(statement.text)
            if self.length > GAME_LENGTH or len(self.block) > GAME_LINES:
                raise too_long(statement.line)
        yield from self._last_block(has_cut)

    def _last_block(self, has_cut: bool) -> Iterator[Passage]:
        if self.turns or self.tags:
            yield _trimmed(self.block)
        elif prose := _trimmed(self.block):
            raise UnreadableFile("no-game", line=prose[0].line, recorded=prose[0].text.strip())
        elif not has_cut:
            raise UnreadableFile("empty-file")

    def _returns_to_one(self) -> bool:
        """Straight below another turn 1 or the end of a relevé, a turn 1 is the same game's."""
        if not self.turns or (self.turns == 1 and self.last_number is None):
            return False  # One line without a number was more likely a remark with dice in it.
        if self.last_number == 1:
            return self.block[-1].kind is Kind.BLANK
        beside_turn = (Kind.COMMENT, Kind.VARIATION, Kind.UNCLOSED_VARIATION)
        above = next(each for each in reversed(self.block) if each.kind not in beside_turn)
        return not (above.kind is Kind.TURN and may_end_releve(above.body))

    def _start_of_next_game(self, tag_line: Statement) -> int | None:
        """Return the place at which a new game begins, if this line of tags shows that one does."""
        if self.has_ended or self.turns:
            return len(self.block)
        tags = _tags_of(tag_line)
        if not self.first_repeat and tags.keys() & self.tags.keys():
            self.first_repeat = len(self.block)
        contradicts = any(
            name in self.tags and (self.tags[name].value != value or name == "Kind")
            for name, value in tags.items()
            if tag_name(name) in _TELLING_TAGS
        )
        return self._start_of_second_header() if contradicts else None

    def _start_of_second_header(self) -> int | None:
        """Two games with no turn between them part at a gap, or else at the first repeated tag."""
        own = [seen.place for name, seen in self.tags.items() if tag_name(name) in _OWN_TAGS]
        if not own:
            return None
        last_own, start = max(own), len(self.block)
        while start > last_own and self.block[start - 1].kind is Kind.TAG:
            start -= 1
        if start > last_own:
            return start
        return self.first_repeat if self.first_repeat > last_own else len(self.block)

    def _cut(self, end: int) -> Passage:
        """Take off the game before `end`, and keep the title of the next one."""
        last = end
        while self.block[last - 1].kind in (Kind.BLANK, Kind.COMMENT, Kind.PROSE):
            last -= 1
        last += _count_closing(self.block[last - 1], self.block[last:end])
        game, self.block = self.block[:last], self.block[last:]
        self._begin()
        return _trimmed(game)


def _tags_of(tag_line: Statement) -> Mapping[str, str]:
    return dict(tag_line.tags) or {f"unreadable on line {tag_line.line}": ""}


def _count_closing(last: Statement, between: Passage) -> int:
    """Return how many of the comments and lines of prose between two games close the first."""
    if last.kind is Kind.END:
        return 0
    kinds = [Kind.COMMENT if fold(each.body) in RESULTS else each.kind for each in between]
    blanks = [place for place, kind in enumerate(kinds) if kind is Kind.BLANK]
    limit = blanks[-1] if blanks else len(kinds)
    if last.kind is Kind.TAG:
        return limit  # They may be turns that nobody can read.
    # What touches the last turn and is followed by a blank line is that game's. So are
    # comments in braces, unless a blank line sets them with the next game.
    count = blanks[0] if blanks else 0
    while count < limit and kinds[count] is not Kind.PROSE:
        count += 1
    return count


def _count_belonging(game: Passage, block: Passage) -> int:
    """Return how many of a block's first statements still belong to the game above it."""
    last = next((each for each in reversed(game) if each.is_turn or each.kind is Kind.END), None)
    if not last or last.kind is Kind.END:
        return 0
    head = list(takewhile(lambda statement: not statement.is_turn, block))
    numbers = [turn.number for turn in islice(_turns(block), 3)]
    if not head:  # The turns may be numbered in pairs, with blank lines between them.
        return len(block) if last.number == 1 and numbers == [1, 2, 2] else 0
    names = _tag_names(head)
    if not numbers and not names & _OWN_TAGS:
        return len(block)
    if _is_next_turn(last, numbers) and names and not names & _OPENING_TAGS:
        return len(block)  # These are tags between two turns, such as Page.
    touches = block[0].line <= game[-1].last_line + 1
    if touches and _is_page_break(head):
        return len(block) if numbers[0] != 1 or may_end_releve(last.body) else 0
    return _count_foot(game, head, touches)


def _is_next_turn(last: Statement, numbers: list[int | None]) -> bool:
    return bool(last.number) and numbers[:1] == [(last.number or 0) + 1]


def _is_page_break(head: Passage) -> bool:
    return _tag_names(head) == {"Page"} and all(each.kind is Kind.TAG for each in head)


def _count_foot(game: Passage, head: Passage, touches: bool) -> int:
    """Return how many of the tags above a game's first turn are the foot of the `game` before."""

    def may_be_foot(statement: Statement) -> bool:
        return statement.kind is Kind.TAG and not _tag_names([statement]) & _OPENING_TAGS

    first_tags = list(takewhile(may_be_foot, head))
    rest, names, given = head[len(first_tags) :], _tag_names(first_tags), _tag_names(game)
    stand_apart = rest and rest[0].kind is Kind.BLANK and any(s.kind is Kind.TAG for s in rest)
    repeats = (names & given) - {"Source"}
    if stand_apart and ((touches and not repeats) or names <= _FOOT_TAGS):
        return len(first_tags)
    foot = list(takewhile(lambda statement: _tag_names([statement]) <= _FOOT_TAGS, first_tags))
    return len(foot) if touches and not _tag_names(foot) & given else 0


def _turns(passage: Passage) -> Iterator[Statement]:
    return (statement for statement in passage if statement.is_turn)


def _tag_names(statements: Sequence[Statement]) -> set[str]:
    return {tag_name(tag.name) for statement in statements for tag in statement.tags}


def _trimmed(passage: Passage) -> Passage:
    """Return the statements without the blank lines at either end."""
    start, end = 0, len(passage)
    while start < end and passage[start].kind is Kind.BLANK:
        start += 1
    while end > start and passage[end - 1].kind is Kind.BLANK:
        end -= 1
    return passage[start:end]
