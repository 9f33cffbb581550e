"""The way in: any file that holds games, whatever its kind and encoding."""

import io
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import IO, TypeVar

from engine.findings import NOTICE, LawError, UnreadableFile
from engine.notation.decoding import Decoder
from engine.notation.reader import read_lines
from engine.notation.record import Record
from engine.notation.splitting import Passage, passages
from engine.notation.statements import TAG, TURN, Line, statements
from engine.sheets import tables
from engine.sheets.rewriting import read_rows

T = TypeVar("T")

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


class GameFile:
    """The games of a binary file, one at a time. Afterwards, `encoding` names what was read.

    Iterating raises UnreadableFile if the file holds no game or is past a limit.
    """

    def __init__(self, file: IO[bytes]) -> None:
        self._file = io.BufferedReader(file)  # type: ignore[type-var]
        self._decoder: Decoder | None = None

    @property
    def encoding(self) -> str:
        return self._decoder.encoding if self._decoder else "xlsx"

    def __iter__(self) -> Iterator[Record]:
        return self._read(read_lines)

    def survey(self) -> Iterator[Passage | Record]:
        """Each game's lines, not yet read; or its record, if it is on a score sheet."""
        return self._read(lambda lines: passages(statements(lines)))

    def _read(self, read_text: Callable[[Iterable[Line]], Iterator[T]]) -> Iterator[T | Record]:
        try:
            yield from self._games(read_text)
        finally:
            if not self._file.closed:
                self._file.detach()  # The file is the caller's to close.

    def _games(self, read_text: Callable[[Iterable[Line]], Iterator[T]]) -> Iterator[T | Record]:
        start = self._file.peek(8)
        for signature, name in _OTHER_FORMATS.items():
            if start.startswith(signature):
                raise UnreadableFile("other-format", format=name)
        if start.startswith(b"PK\x03\x04"):
            return _at_least_one(_read_workbook(self._file.read()))
        self._decoder = Decoder(self._file)
        rest = iter(self._decoder)
        head = list(islice(rest, _HEADING_LINES))
        lines = chain(head, rest)
        above = _above_first_game(head)
        if delimiter := tables.delimiter_of(above):
            return _at_least_one(read_rows(tables.delimited_rows(lines, delimiter)))
        for line, text in enumerate(above, 1):
            if tables.has_some_headings(text) and len(above) == len(head):
                raise UnreadableFile("no-columns", line=line)
        return read_text(enumerate(lines, 1))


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
