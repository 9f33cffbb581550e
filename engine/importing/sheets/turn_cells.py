"""Build a turn from its cells. Where a cell has become a date, the laws choose its reading."""

from collections.abc import Callable
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from engine.files.cells import ERROR, whole_number
from engine.findings import LawError
from engine.importing.remarks import without_comments
from engine.importing.sheets.date_cells import figures_behind, spoilt
from engine.importing.sheets.entries import Entry
from engine.importing.turns import Parts, TurnReader, read_dice
from engine.laws.breaches import fits_dice
from engine.laws.dice import Dice
from engine.laws.side import Side
from engine.notation.folding import fold


class TurnCells(NamedTuple):
    """An entry that holds a turn, with its `side` and `score` from whichever column has them."""

    entry: Entry
    side: str
    score: str

    @property
    def dice(self) -> str:
        """Each die may have a cell of its own."""
        return "-".join(whole_number(" ".join(cell.split())) for cell in self.entry.each("dice"))

    @property
    def clauses(self) -> list[str]:
        entry = self.entry
        clauses = [
            f"{word} {whole_number(entry[word])}" for word in ("marks", "gives") if entry[word]
        ]
        return [*clauses, f"score {self.score}"] if self.score else clauses

    def as_line(self, number: int, thrower: Side) -> str:
        """Return the cells as one line, which is what a game keeps of a turn that is not read."""
        entry = self.entry
        throw = entry["throw"] or f"{self.dice or '?'}: {entry['play']}"
        return "; ".join([f"{number}. {self.side or thrower.title()} {throw}", *self.clauses])

    def read(self, reader: TurnReader, thrower: Side, is_lawful: Callable[[Parts], bool]) -> Parts:
        """Return the turn, which is the `thrower`'s unless it names a side. Raises LawError."""
        entry = self.entry
        for role in ("side", "dice", "play", "throw", "marks", "gives", "score"):
            if ERROR.fullmatch(entry[role]):
                raise self._fault(role)
        if word := fold(without_comments(self.side)).strip(" :,.-"):
            thrower = reader.sides.side(word)
        clauses = [without_comments(clause) for clause in self.clauses]
        if entry["throw"]:
            return reader.read_line(
                "; ".join([without_comments(entry["throw"]), *clauses]), thrower
            )
        throws, plays = self._throws(), self._plays_behind_dates()
        if len(throws) == 1 and not plays:
            return reader.read_cells(thrower, throws[0], without_comments(entry["play"]), clauses)
        readings = []
        for dice, play in product(throws, plays or [without_comments(entry["play"])]):
            with suppress(LawError):
                readings.append(reader.read_cells(thrower, dice, play, clauses))
        # The first test needs no position, and usually settles the matter.
        readings = [parts for parts in readings if _fits_dice(parts)]
        if len(readings) > 1:
            readings = [parts for parts in readings if is_lawful(parts)]
        if len(readings) != 1:
            raise self._fault("dice" if len(throws) > 1 else "play")
        return readings[0]

    def _throws(self) -> list[Dice]:
        """Return the dice as typed or, if they became a date or a time, each reading of it."""
        readings = ["-".join(map(str, run)) for run in figures_behind(self.dice)]
        throws = []
        for reading in readings or [self.dice]:
            with suppress(LawError):
                throws.append(read_dice(reading))
        if not throws:
            raise self._fault("dice")
        return list(dict.fromkeys(throws))

    def _plays_behind_dates(self) -> list[str]:
        """Return each reading of a play that became a date or a time, and none if it did not."""
        cells = self.entry.each("play")[:2]
        runs = [figures_behind(cell) for cell in cells]
        if not any(runs):
            return []
        moves = [
            ["-".join(map(str, run)) for run in own] or [cell]
            for own, cell in zip(runs, cells, strict=True)
        ]
        return [" ".join(play) for play in product(*moves)]

    def _fault(self, role: str) -> LawError:
        address, cell = self.entry.address(role), self.entry[role]
        law = "cell-dice" if role == "dice" else "spreadsheet-date"
        return spoilt(address, cell) or LawError(law, cell=address, recorded=cell)


def _fits_dice(parts: Parts) -> bool:
    return not isinstance(parts.play, tuple) or fits_dice(parts.play, parts.dice)
