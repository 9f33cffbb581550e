"""The way in: any file that holds games, whatever its kind and encoding."""

import io
import os
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import IO, NamedTuple

from engine.findings import NOTICE, LawError, UnreadableFile
from engine.notation.decoding import checked_encoding, encoding_of, encoding_title, lines_of
from engine.notation.reader import read_passage
from engine.notation.record import Record
from engine.notation.splitting import Passage, passages, with_tags
from engine.notation.statements import TAG, TURN, statements
from engine.sheets import delimited
from engine.sheets.columns import Column, columns_in, read_roles
from engine.sheets.games import read_entries
from engine.sheets.pages import Pages
from engine.sheets.results import read_results, result_columns
from engine.sheets.rows import Row

_HEADING_LINES = 50
_ROWS_KEPT = 2_000
_OTHER_FORMATS = {
    b"%PDF": "PDF",
    b"{\\rtf": "RTF",
    b"\xd0\xcf\x11\xe0": ".doc or .xls",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"\x1f\x8b": "gzip",
}


class Choices(NamedTuple):
    """What the user says of a file. `numbering` is for the games that name none."""

    encoding: str = ""
    columns: str = ""
    numbering: str = ""


def read_games(source: str | bytes) -> Iterator[Record]:
    """The games in a text or in a file's bytes. Raises UnreadableFile if there is none."""
    if isinstance(source, str):
        yield from GameFile(io.BytesIO(source.encode()), Choices("utf-8"))
    else:
        yield from GameFile(io.BytesIO(source))


def read_file(path: str | os.PathLike[str]) -> Iterator[Record]:
    """The games in a file, one at a time. Raises UnreadableFile if there is none."""
    with open(path, "rb") as file:
        yield from GameFile(file)


class GameFile:
    """The games of a binary file, one at a time.

    Iterating raises UnreadableFile if the file holds no game or is past a limit. Afterwards,
    `form` tells what was read; and of its first score sheet, `columns` and the first `rows`.
    `roles` are what the columns that have none turned out to be.
    """

    def __init__(self, file: IO[bytes], choices: Choices = Choices()) -> None:
        self._file = file if file.seekable() else io.BytesIO(file.read())
        self._choices, self._pages = choices, Pages((), {})
        self.form = ""
        self.rows: list[Row] = []
        self.roles: dict[Column, str] = {}

    def __iter__(self) -> Iterator[Record]:
        return (game if isinstance(game, Record) else read_passage(game) for game in self.split())

    @property
    def columns(self) -> list[Column]:
        return self._pages.columns

    def split(self, from_line: int = 1) -> Iterator[Passage | Record]:
        """Each game's lines, not yet read; or its record, if it is on a score sheet.

        `from_line` passes quickly over the start of a text. A game must begin on that line.
        """
        encoding, columns, numbering = self._choices
        self._file.seek(0)
        start = self._file.read(8)
        self._file.seek(0)
        for signature, name in _OTHER_FORMATS.items():
            if start.startswith(signature):
                raise UnreadableFile("other-format", format=name)
        if start.startswith(b"PK\x03\x04"):
            return _at_least_one(self._read_workbook(self._file.read()))
        encoding = checked_encoding(encoding) if encoding else encoding_of(self._file)
        self.form = encoding_title(encoding)
        rest = lines_of(self._file, encoding)
        head = list(islice(rest, _HEADING_LINES))
        lines = chain(head, rest)
        above = _above_first(head, TURN)
        # Roles given by letter also fit a sheet with no headings, whose rows look like turns.
        found = delimited.delimiter_of(head if columns else above, read_roles(columns))
        if found and not _heads_turns_of_text(head, *found):
            return _at_least_one(self._read_sheet(delimited.delimited_rows(lines, found[0])))
        separator = delimited.delimiter_of_results(_above_first(head, TAG, TURN))
        if separator and not _has_turn_of_text(head):
            return _at_least_one(read_results(delimited.delimited_rows(lines, separator)))
        for line, text in enumerate(_above_first(head, TAG, TURN), 1):
            delimiter = delimited.unknown_sheet(text, head[line:])
            if delimiter and not _has_turn_of_text(head):
                self.rows = list(delimited.delimited_rows([text], delimiter))
                raise UnreadableFile("no-columns", line=line)
        games = passages(statements(enumerate(islice(lines, from_line - 1, None), from_line)))
        return (with_tags(game, {"Numbering": numbering}) for game in games) if numbering else games

    def _read_sheet(self, rows: Iterable[Row]) -> Iterator[Record]:
        rows = iter(rows)
        first = list(islice(rows, _ROWS_KEPT))
        head = [row.cells for row in first[:_HEADING_LINES]]
        if any(map(result_columns, head)) and not any(columns_in(cells, {}) for cells in head):
            return read_results(chain(first, rows))
        pages = Pages(chain(first, rows), read_roles(self._choices.columns))
        if not self.columns:
            self._pages, self.rows = pages, first
        return read_entries(pages, self._choices.numbering, self.roles)

    def _read_workbook(self, data: bytes) -> Iterator[Record]:
        """The last game carries a notice for each sheet that gave none."""
        from engine.sheets import workbooks  # Only workbooks pay for loading their readers.

        self.form = workbooks.kind_of(data)
        last: Record | None = None
        skipped = []
        for name, hidden, rows in workbooks.sheets_of(data, self.form):
            before = last
            for record in () if hidden or not rows else self._read_sheet(rows):
                if last:
                    yield last
                last = record
            if last is before and (hidden or any(row.cells for row in rows)):
                law = "sheet-hidden" if hidden else "sheet-skipped"
                skipped.append(LawError(law, recorded=name).at(NOTICE, 1))
        if last:
            yield last._replace(remarks=(*last.remarks, *skipped))
        elif hidden_ones := [notice for notice in skipped if notice.law == "sheet-hidden"]:
            raise UnreadableFile("sheet-hidden", **hidden_ones[0].facts)


def _above_first(head: list[str], *kinds: int) -> list[str]:
    found = (line for kind, line, *_ in statements(enumerate(head)) if kind in kinds)
    return head[: next(found, len(head))]


def _heads_turns_of_text(head: list[str], delimiter: str, index: int) -> bool:
    """A title may have the words of a heading, and then the turns below it have no cells."""
    below = [line for line in head[index + 1 :] if line.strip()]
    return bool(below) and delimiter not in below[0] and _has_turn_of_text(below[:3])


def _has_turn_of_text(lines: list[str]) -> bool:
    return bool(read_passage(list(statements(enumerate(lines)))).turns)


def _at_least_one(records: Iterator[Record]) -> Iterator[Record]:
    if (first := next(records, None)) is None:
        raise UnreadableFile("no-columns", line=1)
    return chain([first], records)
