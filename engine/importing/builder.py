"""Gather a game piece by piece, and supply what its turns leave out: numbers and sides."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress

from engine.findings import NOTICE, Finding, LawError
from engine.importing.header import Header
from engine.importing.sides import SideNames
from engine.importing.turns import Parts
from engine.laws.position import Position
from engine.laws.side import WHITE, Side
from engine.notation.comments import write_comment
from engine.notation.diagrams import start_of
from engine.notation.folding import fold
from engine.notation.order import OrderOfPlay
from engine.notation.record import Record, Turn, Unreadable


class GameBuilder:
    """A game or a variation, as far as it has been read. `number` is that of its last turn."""

    def __init__(self, typed_numbers: Sequence[int | None], first_number: int = 1) -> None:
        """`typed_numbers` are the numbers that the first few turns were given, if any."""
        self.entries: list[Turn | Unreadable] = []
        self.remarks: list[Finding] = []
        self.number: int | None = None
        self._first_number = first_number
        self._in_pairs = _is_in_pairs(typed_numbers)
        self._shared_number = 0
        # Both go by the count of the entries above them. Comments before any turn are under 0.
        self._comments: dict[int, list[str]] = defaultdict(list)
        self._variations: dict[int, list[Record]] = defaultdict(list)
        # How many comments the last turn had when its latest variation ended.
        self._comments_before_variation = 0

    def next_number(self, typed: int | None, line: int) -> int:
        """Give the next turn its number. One that is out of step gets a notice."""
        previous = self.number
        if previous is None:
            number = self._first_number if typed is None else typed
        elif typed == previous + 1:
            number = previous + 1
        elif self._in_pairs and typed in (None, previous) and self._shared_number != previous:
            number = self._shared_number = previous
        elif typed is None:
            number = previous + 1
        else:
            number = typed
            jump = LawError("turn-number", recorded=typed, previous=previous)
            self.remarks.append(jump.at(NOTICE, line, typed))
        self.number = number
        return number

    def add_turn(self, number: int, parts: Parts, comments: Iterable[str], line: int) -> None:
        side, dice, play, clauses, asides = parts
        self.entries.append(Turn(number, side, dice, play, clauses, (*comments, *asides), line))

    def add_unread(self, text: str, finding: Finding) -> None:
        self.entries.append(Unreadable(text.strip(), finding))

    def add_comments(self, comments: Iterable[str]) -> None:
        """Comments go to the last turn, or to the game while it has none."""
        above = 0 if self.number is None else len(self.entries)
        if above and isinstance(self.entries[-1], Unreadable):
            comments = map(write_comment, comments)
        self._comments[above] += comments

    def add_to_unread(self, text: str) -> None:
        """Keep more text, word for word, with the line above that could not be read."""
        self._comments[len(self.entries)].append(text.strip())

    def add_variation(self, variation: Record) -> None:
        """Comments that stand between two variations introduce the second."""
        comments = self._comments[len(self.entries)]
        variations = self._variations[len(self.entries)]
        if variations:
            between = comments[self._comments_before_variation :]
            del comments[self._comments_before_variation :]
            variation = variation._replace(comments=(*between, *variation.comments))
        variations.append(variation)
        self._comments_before_variation = len(comments)

    def record(self, header: Header | None = None) -> Record:
        """Return the game so far, or with no header the variation."""
        entries = self.entries.copy()
        for above in (self._comments.keys() | self._variations.keys()) - {0}:
            entry, comments = entries[above - 1], self._comments.get(above, ())
            if isinstance(entry, Turn):
                variations = tuple(self._variations.get(above, ()))
                entry = entry._replace(comments=(*entry.comments, *comments), variations=variations)
            else:
                entry = entry._replace(text="\n".join([entry.text, *comments]))
            entries[above - 1] = entry
        tags, notices = (tuple(header.tags.values()), header.notices) if header else ((), [])
        opening = tuple(self._comments.get(0, ()))
        return Record(tags, opening, tuple(entries), (*notices, *self.remarks))


def _is_in_pairs(numbers: Sequence[int | None]) -> bool:
    """Return whether one number serves for a turn of each side, as in chess."""
    return any(
        one is not None and other in (None, one) and after == one + 1
        for one, other, after in zip(numbers[:2], numbers[1:], numbers[2:], strict=False)
    )


def side_names(header: Header, turns: Sequence[str]) -> SideNames:
    return SideNames({side: header.value(side.title()) for side in Side}, turns)


def order_of_play(header: Header, sides: SideNames, first: Side = WHITE) -> OrderOfPlay:
    """Return the order in which the sides throw. `first` begins, unless the tags say otherwise."""
    tags, start = Record(tuple(header.tags.values())), Position()
    with suppress(LawError):  # The referee reports a bad position.
        start = start_of(tags)[0] or start
    return OrderOfPlay(start, sides.find(fold(tags.book_tag("Thrower"))) or first)
