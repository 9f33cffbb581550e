"""CSV that a spreadsheet opens as text."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from engine.files.formulas import guard


def csv_lines(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """Text that could run as a formula gets an apostrophe, which the reader takes off again."""
    buffer = io.StringIO()
    buffer.write("\ufeff")
    writer = csv.writer(buffer)
    for row in rows:
        writer.writerow(guard(cell) if isinstance(cell, str) else cell for cell in row)
        if buffer.tell() > 2**15:
            yield buffer.getvalue()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue()
