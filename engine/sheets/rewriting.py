"""Rewrite a score sheet's rows as the lines of records, each line keeping its row's number."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from engine import limits
from engine.findings import LawError, UnreadableFile
from engine.laws.breaches import fits_dice
from engine.notation.decoding import split_lines
from engine.notation.reader import read_lines
from engine.notation.record import Record, Turn
from engine.notation.statements import Line
from engine.notation.tags import tag_name, write_tag
from engine.notation.turns import read_dice
from engine.notation.writer import write_comment
from engine.referee.game import replay
from engine.sheets.spoilt import figures_behind
from engine.sheets.tables import UNREAD_COLUMN, Row, column_letters, column_named, is_heading

# Each trial replays the game so far, so their number is bounded.
_MOST_TRIALS = 600
_DASHES = "-–—"
_FORMULA_GUARD = re.compile(r"^'(?='*\s*[-=+@]|'*[\t\r])")


def read_rows(rows: Iterable[Row]) -> Iterator[Record]:
    """The games of one sheet. Rows above the headings are comments on the first."""
    headings: list[str] = []
    game = _Game()
    for line, typed in rows:
        cells = ["\n".join(split_lines(_FORMULA_GUARD.sub("", cell))).strip() for cell in typed]
        if is_heading(cells):
            headings = cells
        elif any(cells) and not headings:
            game.lines.append((line, write_comment(" ".join(filter(None, cells)))))
        elif any(cells):
            row = _Row(line, headings, cells)
            if game.ends_before(row):
                yield from game.records()
                game = _Game()
            game.add(row)
    yield from game.records()


def _whole(cell: str) -> str:
    """A whole number without the decimals or exponent that a spreadsheet gave it."""
    if re.fullmatch(r"\d{1,9}(?:[.,]\d*)?(?:[eE][-+]?0?\d)?", cell):
        value = float(cell.replace(",", "."))
        return str(int(value)) if value.is_integer() else cell
    return cell


class _Row:
    """A row's cells by column. Those of other columns are tags; stray ones, comments."""

    def __init__(self, line: int, headings: list[str], cells: list[str]) -> None:
        self.line = line
        self.cells: dict[str, str] = {}
        self.addresses: dict[str, str] = {}
        self.tags: dict[str, str] = {}
        self.strays: list[str] = []
        for index, cell in enumerate(cells):
            heading = headings[index] if index < len(headings) else ""
            column, name = (
                column_named(heading),
                tag_name("_".join(re.findall(r"\w[\w-]*", heading))),
            )
            if not cell:
                continue
            if column and column not in self.cells:
                self.cells[column] = cell
                self.addresses[column] = f"{column_letters(index)}{line}"
            elif name and not column and name not in self.tags:
                self.tags[name] = cell
            else:
                self.strays.append(cell)

    def __getitem__(self, column: str) -> str:
        return " ".join(self.cells.get(column, "").split())

    def spoilt(self, column: str) -> str:
        return f"<cell {self.addresses[column]}: {self[column]}>"

    @property
    def number(self) -> str:
        """The turn's number, or nothing if the cell holds something else."""
        return figure if (figure := _whole(self["turn"])).isdecimal() else ""

    def text(self, play: str) -> str:
        head = " ".join(
            filter(None, [self.number and f"{self.number}.", self["side"], self.dice()])
        )
        clauses = [
            f"; {word} {_whole(self[word])}"
            for word in ("marks", "gives")
            if self[word].strip(_DASHES)
        ]
        return f"{head}: {play}{''.join(clauses)}"

    def dice(self) -> str:
        typed = _whole(self["dice"])
        if not (figures := figures_behind(typed)):
            return typed
        throws = set()
        for run in figures:
            with suppress(LawError):
                throws.add(read_dice("-".join(map(str, run))))
        return str(throws.pop()) if len(throws) == 1 else self.spoilt("dice")


class _Game:
    def __init__(self) -> None:
        self.name = ""
        self.tags: dict[str, Line] = {}
        self.lines: list[Line] = []
        self.turns = self.trials = 0

    def ends_before(self, row: _Row) -> bool:
        if row["game"] and self.name:
            return row["game"] != self.name
        return self.turns > 0 and row.number == "1"

    def add(self, row: _Row) -> None:
        self.name = self.name or row["game"]
        comments = [row.cells["comment"]] if row["comment"] else []
        for name, value in row.tags.items():
            tag = write_tag(name, value)
            if self.tags.setdefault(name, (row.line, tag))[1] != tag:
                comments.append(f"{name}: {value}")
        parts = [write_comment(comment) for comment in comments + row.strays]
        if row["turn"].strip(_DASHES) and not row.number:
            parts.insert(0, write_comment(row["turn"]))
        if any(row[column].strip(_DASHES) for column in ("side", "dice", "play", "marks", "gives")):
            parts.insert(0, row.text(self.play_of(row)))
            self.turns += 1
        if row[UNREAD_COLUMN]:
            parts.insert(0, row.cells[UNREAD_COLUMN])
            self.turns += 1
        if parts:
            self.lines += [(row.line, text) for text in " ".join(parts).split("\n")]
        if self.turns > limits.GAME_TURNS:
            raise UnreadableFile("too-many-turns", line=row.line, limit=limits.GAME_TURNS)

    def play_of(self, row: _Row) -> str:
        """The play as typed or, if it became a date, the one reading that the laws leave."""
        if not (figures := figures_behind(row["play"])):
            return row["play"]
        readings = ["-".join(map(str, run)) for run in figures]
        # The first test needs no position, only the side, and usually settles the matter.
        readings = [play for play in readings if self.fits(row, play)]
        if len(readings) > 1 and self.trials < _MOST_TRIALS:
            self.trials += len(readings)
            readings = [play for play in readings if self.is_legal(row, play)]
        return readings[0] if len(readings) == 1 else row.spoilt("play")

    def fits(self, row: _Row, play: str) -> bool:
        for side in ("White", "Black"):
            lines = [*self.tags.values(), (row.line, f"1. {side} {row.dice()}: {play}")]
            turn = next(read_lines(lines)).entries[-1]
            if (
                isinstance(turn, Turn)
                and isinstance(turn.play, tuple)
                and fits_dice(turn.play, turn.dice)
            ):
                return True
        return False

    def is_legal(self, row: _Row, play: str) -> bool:
        *_, record = read_lines([*self.tags.values(), *self.lines, (row.line, row.text(play))])
        return len(replay(record).turns) == len(record.entries)

    def records(self) -> Iterator[Record]:
        if self.turns or self.tags:
            yield from read_lines([*self.tags.values(), *self.lines])
