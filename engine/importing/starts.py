"""Settle whether a game begins where only an empty row, or a row of headings, says so."""

from collections.abc import Callable
from enum import Enum, auto

from engine.importing.choices import ALL, NONE, Survey
from engine.notation.record import Record
from engine.referee.game import replay

# Each trial replays the game so far, so the turns replayed for one game are bounded.
MOST_REPLAYED = 20_000
# After an empty row, so many turns must be lawful from the talons to suggest a new game.
_TELLING_TURNS = 2


class Start(Enum):
    YES = auto()
    NO = auto()
    UNANSWERED = auto()


def replays(record: Record) -> bool:
    """Return whether every turn of a record can be replayed."""
    return len(replay(record).turns) == len(record.entries)


class Starts:
    """Asks the laws first. Where they allow both readings, the user's `choice` decides."""

    def __init__(self, choice: str, survey: Survey) -> None:
        self._choice, self._survey = choice, survey
        self.lines = {int(line) for line in choice.split(",") if line.isdecimal()}
        self._replayed = 0

    def after_gap(
        self, line: int, before: Callable[[], Record], after: Record, both: Callable[[], Record]
    ) -> bool:
        """Return whether the turns `after` an empty row begin a game. Unasked, they do not."""
        if len(replay(after).turns) < _TELLING_TURNS:
            return line in self.lines
        if not self._may_go_on(both) and replays(after) and self._may_go_on(before):
            return True
        if (start := self._ask(line)) is Start.UNANSWERED:
            self._survey.notice(line, "game-may-begin", recorded=line)
        return start is Start.YES

    def after_headings(self, line: int, after: Record, both: Callable[[], Record]) -> Start:
        """Return whether the turns `after` a second row of headings begin a game."""
        if not replays(after):
            return Start.YES if line in self.lines else Start.NO
        return self._ask(line) if self._may_go_on(both) else Start.YES

    def begin_game(self) -> None:
        self._replayed = 0

    def _may_go_on(self, read: Callable[[], Record]) -> bool:
        """Past the bound on replays, nothing is ruled out."""
        if self._replayed > MOST_REPLAYED:
            return True
        record = read()
        self._replayed += len(record.entries)
        return replays(record)

    def _ask(self, line: int) -> Start:
        self._survey.doubtful_starts.append(line)
        if not self._choice:
            return Start.UNANSWERED
        is_chosen = self._choice == ALL or (self._choice != NONE and line in self.lines)
        return Start.YES if is_chosen else Start.NO
