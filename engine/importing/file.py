"""The way in: any file that may hold games, whatever its kind and its encoding."""

import io
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain, islice, takewhile
from typing import IO

from engine.files.cells import Row, Sheet
from engine.files.delimited import delimited_rows, split_roughly
from engine.files.forms import is_zip
from engine.files.text import checked_encoding, encoding_of, encoding_title, lines_of
from engine.findings import NOTICE, UnreadableFile
from engine.importing.choices import Choices, Survey
from engine.importing.dates import is_ambiguous
from engine.importing.sheets.sheet import HEADING_ROWS, describe_table, read_sheet
from engine.importing.starts import Starts
from engine.importing.tables import commonest_delimiter, propose_table
from engine.importing.tags import read_tags
from engine.importing.text.game import read_passage
from engine.importing.text.gaps import split_at_gaps
from engine.importing.text.splitting import Passage, passages, with_tag
from engine.importing.text.statements import Statement, statements
from engine.notation.record import Record

# A game that has been found. One in a text is only its statements, until it is read.
Found = Passage | Record


class GameFile:
    """The games of a binary file, one at a time.

    Going through them raises UnreadableFile if the file holds no game or is past a limit.
    Afterwards, `survey` tells how the file was read and what was in doubt.
    """

    def __init__(self, file: IO[bytes], choices: Choices = Choices()) -> None:
        self._file = file if file.seekable() else io.BytesIO(file.read())
        self.choices, self.survey = choices, Survey()

    def __iter__(self) -> Iterator[Record]:
        """Yield the games. The notices on the file go with the games that they concern."""
        held: Record | None = None  # A workbook may have more to say after its last game.
        for found in self.split():
            if held:
                yield held
            record = self._with_notices(self.read(found))
            held = record if self.survey.form in ("xlsx", "ods") else None
            if not held:
                yield record
        if held:
            yield self._with_notices(held)

    def _with_notices(self, record: Record) -> Record:
        notices = self.survey.take_notices()
        return record._replace(remarks=(*record.remarks, *notices)) if notices else record

    def split(self, from_line: int = 1) -> Iterator[Found]:
        """Yield each game as it is found, which is quicker than reading it.

        `from_line` passes over the start of a text. A game must begin on that line.
        """
        self.survey = Survey()
        if is_zip(self._file):
            return self._at_least_one(self._games_of_workbook())
        self.survey.form = encoding_title(self._encoding)
        head = list(islice(self._lines(), HEADING_ROWS))
        table = propose_table(head, self.choices.roles)
        if table and not table.unknown_headings:
            rows = _Rows(self._lines, table.delimiter)
            return self._at_least_one(read_sheet(rows, self.choices, self.survey))
        if delimiter := table.delimiter if table else commonest_delimiter(head):
            rough = [Row(n, split_roughly(text, delimiter)) for n, text in enumerate(head, 1)]
            describe_table(rough, self.choices, self.survey)
        if table:
            raise UnreadableFile("no-columns", line=table.unknown_headings)
        return self._games_of_text(from_line)

    def read(self, found: Found) -> Record:
        """Return the record of a game that `split` found."""
        if isinstance(found, Record):
            return found
        if self.choices.numbering:
            found = with_tag(found, "Numbering", self.choices.numbering)
        for statement in takewhile(_is_above_turns, found):
            for name, value in statement.tags:
                if name == "Date" and is_ambiguous(value):
                    self.survey.ambiguous_date = self.survey.ambiguous_date or value
        return read_passage(found, self.choices.dates)

    @cached_property
    def _encoding(self) -> str:
        chosen = self.choices.encoding
        return checked_encoding(chosen) if chosen else encoding_of(self._file)

    def _lines(self) -> Iterator[str]:
        self._file.seek(0)
        return lines_of(self._file, self._encoding)

    def _games_of_text(self, from_line: int) -> Iterator[Found]:
        lines = enumerate(islice(self._lines(), from_line - 1, None), from_line)
        starts = Starts(self.choices.starts, self.survey)
        for passage in passages(statements(lines)):
            yield from split_at_gaps(passage, starts, self.read)

    @cached_property
    def _workbook(self) -> tuple[str, list[Sheet]]:
        """The kind of the workbook and its sheets, parsed once however often it is gone through."""
        from engine.files import workbooks  # Only workbooks pay for loading their readers.

        data = self._file.read()
        kind = workbooks.kind_of(data)
        return kind, list(workbooks.sheets_of(data, kind))

    def _games_of_workbook(self) -> Iterator[Record]:
        survey = self.survey
        survey.form, sheets = self._workbook
        for sheet in sheets:
            survey.notices += (notice.at(NOTICE, 1) for notice in sheet.notices)
            has_games = False
            for record in read_sheet(sheet.rows, self.choices, survey):
                has_games = True
                yield record
            if sheet.hidden:
                survey.notice(1, "sheet-hidden", recorded=sheet.name)
            elif not has_games and any(row.cells for row in sheet.rows):
                survey.notice(1, "sheet-skipped", recorded=sheet.name)

    def _at_least_one(self, records: Iterator[Record]) -> Iterator[Record]:
        if (first := next(records, None)) is not None:
            return chain([first], records)
        for notice in self.survey.notices:
            if notice.law in ("sheet-hidden", "column-hidden"):  # The games may be in there.
                raise UnreadableFile(notice.law, **notice.facts)
        law = "no-rows" if self.survey.is_sheet else "no-columns"
        raise UnreadableFile(law, line=self.survey.heading_line or 1)


def _is_above_turns(statement: Statement) -> bool:
    return not statement.is_turn


class _Rows:
    """The rows of a delimited file, read afresh each time they are gone through."""

    def __init__(self, lines: Callable[[], Iterator[str]], delimiter: str) -> None:
        self._lines, self._delimiter = lines, delimiter

    def __iter__(self) -> Iterator[Row]:
        return delimited_rows(self._lines(), self._delimiter, _is_line_of_tags)


def _is_line_of_tags(line: str) -> bool:
    return line.startswith("[") and bool(read_tags(line))
