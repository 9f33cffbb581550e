"""The way in: any file that holds games, whatever its kind and encoding."""

import io
import os
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO

from engine.findings import NOTICE, LawError, UnreadableFile
from engine.notation.decoding import encoding_of, encoding_title, lines_of
from engine.notation.reader import read_passage
from engine.notation.record import Record
from engine.notation.splitting import Passage, passages
from engine.notation.statements import TAG, TURN, statements
from engine.sheets import tables
from engine.sheets.rewriting import read_rows

_HEADING_LINES = 50
_OTHER_FORMATS = {
    b"%PDF": "PDF",
    b"{\\rtf": "RTF",
    b"\xd0\xcf\x11\xe0": ".doc or .xls",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"\x1f\x8b": "gzip",
}
_ZIPPED_FORMATS = {b"word/document.xml": ".docx", b"opendocument": "OpenDocument"}


def read_games(source: str | bytes) -> Iterator[Record]:
    """The games in a text or in a file's bytes. Raises UnreadableFile if there is none."""
    if isinstance(source, str):
        yield from GameFile(io.BytesIO(source.encode()), "utf-8")
    else:
        yield from GameFile(io.BytesIO(source))


def read_file(path: str | os.PathLike[str]) -> Iterator[Record]:
    """The games in a file, one at a time. Raises UnreadableFile if there is none."""
    with open(path, "rb") as file:
        yield from GameFile(file)


class GameFile:
    """The games of a binary file, one at a time. Afterwards, `form` tells what was read.

    Iterating raises UnreadableFile if the file holds no game or is past a limit.
    """

    def __init__(self, file: IO[bytes], encoding: str = "") -> None:
        self._file = file if file.seekable() else io.BytesIO(file.read())
        self.encoding, self.form = encoding, ""

    def __iter__(self) -> Iterator[Record]:
        return (game if isinstance(game, Record) else read_passage(game) for game in self.split())

    def split(self, from_line: int = 1) -> Iterator[Passage | Record]:
        """Each game's lines, not yet read; or its record, if it is on a score sheet.

        `from_line` passes quickly over the start of a text. A game must begin on that line.
        """
        self._file.seek(0)
        start = self._file.read(8)
        self._file.seek(0)
        for signature, name in _OTHER_FORMATS.items():
            if start.startswith(signature):
                raise UnreadableFile("other-format", format=name)
        if start.startswith(b"PK\x03\x04"):
            self.form = "xlsx"
            return _at_least_one(_read_workbook(self._file.read()))
        self.encoding = self.encoding or encoding_of(self._file)
        self.form = encoding_title(self.encoding)
        rest = lines_of(self._file, self.encoding)
        head = list(islice(rest, _HEADING_LINES))
        lines = chain(head, rest)
        above = _above_first_game(head)
        if delimiter := tables.delimiter_of(above):
            return _at_least_one(read_rows(tables.delimited_rows(lines, delimiter)))
        for line, text in enumerate(above, 1):
            if tables.has_some_headings(text) and len(above) == len(head):
                raise UnreadableFile("no-columns", line=line)
        return passages(statements(enumerate(islice(lines, from_line - 1, None), from_line)))


def _above_first_game(head: list[str]) -> list[str]:
    found = (line for kind, line, *_ in statements(enumerate(head)) if kind in (TAG, TURN))
    return head[: next(found, len(head))]


def _read_workbook(data: bytes) -> Iterator[Record]:
    if b"xl/workbook" not in data:
        name = next((name for mark, name in _ZIPPED_FORMATS.items() if mark in data), "zip")
        raise UnreadableFile("other-format", format=name)
    sheets = dict(tables.workbook_sheets(data))
    scored = [name for name, rows in sheets.items() if any(tables.is_heading(r) for _, r in rows)]
    skipped = tuple(
        LawError("sheet-skipped", recorded=name).at(NOTICE, 1)
        for name, rows in sheets.items()
        if name not in scored and any(any(cells) for _, cells in rows)
    )
    for name in scored:
        for record in read_rows(sheets[name]):
            yield record._replace(remarks=record.remarks + skipped)
            skipped = ()


def _at_least_one(records: Iterator[Record]) -> Iterator[Record]:
    if (first := next(records, None)) is None:
        raise UnreadableFile("no-columns", line=1)
    return chain([first], records)
