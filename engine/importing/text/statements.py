"""Sort the lines of a text into statements: tags, turns, comments, variations and prose.

Every character of the text goes into exactly one statement.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from engine import limits
from engine.importing.remarks import without_comments
from engine.importing.sides import Names
from engine.importing.tags import TypedTag, looks_like_tag, read_tag_line, tag_name
from engine.importing.text import shapes, wrapping
from engine.importing.text.cell_lines import MARKER
from engine.importing.text.lines import Line, Lines
from engine.importing.text.variations import opens_variation, variation_in_line
from engine.importing.turns import LONGEST_TURN, has_readable_play
from engine.notation import grammar
from engine.notation.titles import short_names
from engine.notation.tokens import END_OF_GAME, SIDES

# How a game is numbered is told from so many of its first turns.
TURNS_LOOKED_AT = 5


class Kind(Enum):
    TURN = auto()
    # Simple turns in step, between two that have statements of their own. Where they begin and
    # end is in no doubt, so no guess needs to look at each.
    RUN_OF_TURNS = auto()
    TAG = auto()
    COMMENT = auto()
    VARIATION = auto()
    PROSE = auto()
    BLANK = auto()
    END = auto()
    UNCLOSED_COMMENT = auto()
    UNCLOSED_VARIATION = auto()


@dataclass(slots=True)
class Statement:
    """`text` is as it was typed, from `line` on.

    `body` is the same without its `number` and its comments. A turn is `canonical` if the strict
    grammar can take it. It is `doubtful` if it has dice but no play that can be read, so that
    it may as well be a title. A run of turns has its `lines`.
    """

    kind: Kind
    line: int
    text: str
    number: int | None = None
    body: str = ""
    canonical: bool = False
    doubtful: bool = False
    lines: Sequence[Line] = ()

    @property
    def last_line(self) -> int:
        return self.line + self.text.count("\n")

    @property
    def is_turn(self) -> bool:
        """A turn whose comment is never closed is a turn too."""
        if self.kind is Kind.UNCLOSED_COMMENT:
            return self.number is not None
        return self.kind is Kind.TURN

    @property
    def tags(self) -> tuple[TypedTag, ...]:
        return read_tag_line(self.text).tags if self.kind is Kind.TAG else ()


def statements(
    lines: Iterable[Line], names: Names = frozenset(), *, is_excerpt: bool = False
) -> Iterator[Statement]:
    """Yield the statements of some lines.

    Lines from the middle of a game are given its players' `names`. An excerpt is taken to
    follow a turn, so it may open with a variation.
    """
    sorter = _Sorter(Lines(lines), names, is_excerpt)
    return _with_titles_as_prose(iter(sorter), sorter)


def _canonical_turn(line: int, text: str, number: int) -> Statement:
    return Statement(Kind.TURN, line, text, number, text.partition(". ")[2], canonical=True)


class _Sorter:
    def __init__(self, lines: Lines, names: Names, is_excerpt: bool) -> None:
        self.lines, self.names = lines, names
        self._players: dict[str, Names] = {}
        # The latest turn since the last tag.
        self._last = Statement(Kind.TURN, 0, "") if is_excerpt else None

    def __iter__(self) -> Iterator[Statement]:
        held: Statement | None = None  # A turn is held back, since the next line may go on with it.
        in_step = 0  # How many canonical turns have just followed each other.
        for line, text in self.lines:
            if (number := grammar.plain_turn_number(text)) is not None:
                in_step = in_step + 1 if held and held.number == number - 1 else 1
                if held:
                    yield held
                held = self._last = _canonical_turn(line, text, number)
                if in_step >= TURNS_LOOKED_AT and (run := self.lines.run_after(number)):
                    yield held
                    held = None
                    yield Statement(
                        Kind.RUN_OF_TURNS, run[0][0], "\n".join(t for _, t in run), lines=run
                    )
                continue
            in_step = 0
            for statement in self._statements_from(line, text):
                if held and (joined := self._joined(held, statement)):
                    held = self._last = joined
                    continue
                if held:
                    yield held
                held = statement if statement.kind is Kind.TURN else None
                if held:
                    self._last = held
                else:
                    yield statement
        if held:
            yield held

    def _statements_from(self, line: int, text: str) -> list[Statement]:
        """Return the statements that begin on a line, which may take in the lines below."""
        text, last = self.lines.first_part(line, text), self._last
        if looks_like_tag(text):
            return [self._tag(line, text)]
        if last and "(" in text and opens_variation(text, last.body, self.names):
            whole = self.lines.whole_variation(line, text)
            kind = Kind.VARIATION if whole else Kind.UNCLOSED_VARIATION
            return [Statement(kind, line, whole or text)]
        last_number = last.number if last else None
        if (whole := self.lines.with_whole_comments(text)) is None:
            return [replace(self._sorted(line, text, last_number), kind=Kind.UNCLOSED_COMMENT)]
        if "(" in whole and (at := variation_in_line(whole, self.names)):
            self.lines.put_back(line + whole.count("\n", 0, at), whole[at:])
            whole = whole[:at]
        return self._each_turn(line, whole, last_number)

    def _tag(self, line: int, text: str) -> Statement:
        statement, self._last = Statement(Kind.TAG, line, text), None
        for name, value in statement.tags:
            if tag_name(name) in SIDES:
                self._players[name] = short_names(value)
                self.names = frozenset().union(*self._players.values())
        return statement

    def _each_turn(self, line: int, text: str, last_number: int | None) -> list[Statement]:
        whole = self._sorted(line, text, last_number)
        if whole.kind is not Kind.TURN and (whole.kind is not Kind.PROSE or last_number is None):
            return [whole]
        parts = wrapping.turns_on_line(text, self.names, last_number)
        if len(parts) == 1:
            return [whole]
        found = []
        for part in parts:
            found.append(statement := self._sorted(line, part, last_number))
            line += part.count("\n")
            if statement.body and statement.number:
                last_number = statement.number
        return found

    def _sorted(self, line: int, text: str, last_number: int | None) -> Statement:
        if not (bare := without_comments(text)):
            return Statement(Kind.COMMENT if "{" in text else Kind.BLANK, line, text)
        if bare == END_OF_GAME:
            return Statement(Kind.END, line, text)
        is_turn, number, body = shapes.shape_of(bare, last_number, self.names)
        if not is_turn:
            return Statement(Kind.PROSE, line, text, number, body)
        is_in_step = number is not None and number - 1 == last_number
        doubtful = not is_in_step and self._is_doubtful(number, body)
        return Statement(Kind.TURN, line, text, number, body, doubtful=doubtful)

    def _is_doubtful(self, number: int | None, body: str) -> bool:
        if shapes.is_throw(body) or MARKER.search(body):
            return False
        if number is not None and (shapes.COLOUR_FIRST.match(body) or shapes.CHESS.match(body)):
            return False
        return not has_readable_play(body[:LONGEST_TURN], self.names)

    def _joined(self, turn: Statement, following: Statement) -> Statement | None:
        """Return the two as one statement, if the turn goes on in the one that follows it."""
        if following.kind not in (Kind.TURN, Kind.PROSE) or following.line <= turn.line:
            return None
        if following.number is None:
            rest, looks_like_turn = following.body, following.kind is Kind.TURN
            goes_on = wrapping.wraps(turn.body, rest, self.names, looks_like_turn=looks_like_turn)
        else:
            # After `2 à` or `6 et`, a figure with no full stop, or with nothing else, is no number.
            rest = without_comments(following.text)
            is_numbered = following.body and shapes.NUMBER.match(rest)
            goes_on = not is_numbered and wrapping.ends_midway(turn.body)
        if not goes_on or not rest:
            return None
        text, body = f"{turn.text}\n{following.text}", f"{turn.body} {rest}".lstrip()
        doubtful = turn.doubtful and self._is_doubtful(turn.number, body)
        return Statement(Kind.TURN, turn.line, text, turn.number, body, doubtful=doubtful)


_MAY_FOLLOW_TITLE = (Kind.PROSE, Kind.COMMENT, Kind.BLANK)


def _with_titles_as_prose(found: Iterator[Statement], sorter: _Sorter) -> Iterator[Statement]:
    """Apply the rule that nothing above a game's tags, or above its turn 1, is a turn.

    So `White to play 6-5` is a title there. Elsewhere it is a turn that lacks its play.
    """
    waiting: list[Statement] = []  # From a doubtful statement, or a blank line, to a sure one.
    in_play = has_game = False
    for statement in found:
        kind = statement.kind
        if statement.doubtful or (kind in _MAY_FOLLOW_TITLE and len(waiting) < limits.GAME_LINES):
            waiting.append(statement)
            if len(waiting) <= limits.GAME_LINES:
                continue
            statement = waiting.pop()
        if waiting:
            begins_game = kind is Kind.TAG or (statement.is_turn and statement.number == 1)
            yield from _settled(waiting, in_play, begins_game, sorter.names)
            waiting = []
        if kind is Kind.TURN or kind is Kind.TAG:
            in_play, has_game = kind is Kind.TURN, True
        yield statement
    yield from _settled(waiting, in_play, False, sorter.names) if has_game else waiting


def _settled(
    waiting: list[Statement], in_play: bool, begins_game: bool, names: Names
) -> Iterator[Statement]:
    """Yield these statements, with each doubtful one as a turn or as prose.

    They follow a turn if the game is `in_play`, and what follows them may begin a game.
    """
    # What touches the last turn and has a blank line below it is still that game's.
    blanks = (n for n, each in enumerate(waiting) if each.kind is Kind.BLANK)
    titles_from = next(blanks, 0) if in_play else 0
    for place, statement in enumerate(waiting):
        if not statement.doubtful:
            is_title = False
        elif begins_game:
            is_title = place >= titles_from
        else:
            is_title = not in_play and not _tells_play(statement, names)
        yield replace(statement, kind=Kind.PROSE) if is_title else statement


def _tells_play(statement: Statement, names: Names) -> bool:
    """Return whether a doubtful line goes on after its dice as a turn does, or is numbered 1."""
    if statement.number == 1 or shapes.tells_turn(statement.body, names):
        return True
    return bool(shapes.DICE_THEN_COLON.match(shapes.folded_start(statement.body)))
