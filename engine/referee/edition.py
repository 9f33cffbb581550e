"""What an edition adds to a book's record: kinds of fault, doubts, and added checkers.

All of it stands in tags and comments that the referee ignores, so none changes a verdict.
"""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum

from engine.findings import LawError
from engine.laws.board import NO_CHECKERS
from engine.laws.position import Position
from engine.laws.side import Side
from engine.notation.diagrams import start_of
from engine.notation.folding import fold
from engine.notation.record import Record, Turn
from engine.notation.writer import numbering_of
from engine.referee.game import Replay

ALL_ADDED = "all"
NONE_ADDED = Position(NO_CHECKERS, NO_CHECKERS)
_STACK = re.compile(r"([\w']{1,4}):([0-9]{1,2})")
_HALF = rf" *+(?:- *+|(?:{_STACK.pattern} *+)++)"
_STACKS = re.compile(f"{_HALF}/{_HALF}")


class FaultKind(StrEnum):
    """Why a record departs from the laws. Only a RELATED fault was made by a player."""

    RELATED = "related"
    # The book says nothing of these points, and its later score leaves them out.
    SILENT = "silent"
    # The book itself miscounts or misplays.
    SLIP = "slip"


def fault_kind(comments: Iterable[str]) -> FaultKind:
    """Return the kind that the markers in these comments give to the findings beside them."""
    text = "".join(comments)
    if "[%slip]" in text:
        return FaultKind.SLIP
    return FaultKind.SILENT if "[%silent]" in text else FaultKind.RELATED


def kinds_by_line(game: Replay) -> dict[int, FaultKind]:
    """Return the kind of fault of each line that has a finding.

    A turn's findings follow that turn's comments, and any other those above the first turn.
    """
    kinds = {j.turn.line: fault_kind(j.turn.comments) for j in game.turns if j.findings}
    of_tags = fault_kind(game.record.comments)
    return {finding.line: kinds.get(finding.line, of_tags) for finding in game.findings}


def related_faults(game: Replay) -> int:
    """Return how many turns and tags have a finding that is no slip or silence of the book."""
    return sum(kind is FaultKind.RELATED for kind in kinds_by_line(game).values())


def all_comments(record: Record) -> Iterator[str]:
    """Yield every comment of a record, those of its variations too."""
    yield from record.comments
    for entry in record.walk():
        if isinstance(entry, Turn):
            yield from entry.comments


def has_doubts(record: Record) -> bool:
    return any("[%doubt]" in comment for comment in all_comments(record))


def added_checkers(record: Record) -> Position:
    """Return the checkers of the starting position that the book does not give.

    Older records may use the name Added for something else. So a value that does not name
    checkers of the starting position adds none, and is no error.
    """
    if not (text := record.book_tag("Added")):
        return NONE_ADDED
    try:
        start = start_of(record)[0]
    except LawError:
        return NONE_ADDED
    if start is None or text == ALL_ADDED:
        return start or NONE_ADDED
    if not _STACKS.fullmatch(text := fold(text)):
        return NONE_ADDED
    numbering, added = numbering_of(record), []
    for side, half, own in zip(Side, text.split("/"), start, strict=True):
        counts = {numbering.point(label, side): int(n) for label, n in _STACK.findall(half)}
        if any(not point or count > own[point] for point, count in counts.items()):
            return NONE_ADDED
        added.append(bytes(counts.get(point, 0) for point in range(len(own))))
    return Position(*added)
