"""Lines that stand for a spreadsheet's cell that could not be read.

Such a line is kept as `E16: #REF!`. Stored texts and exports of format versions 1 and 2 have
`<error E16: #REF!>` instead, and must keep their finding.
"""

import re

from engine.files.cells import ERROR
from engine.findings import LawError

_LAWS = {
    "cell": "spreadsheet-date",
    "time": "spreadsheet-time",
    "error": "cell-error",
    "formula": "cell-formula",
    "dice": "cell-dice",
    "unheaded": "no-headings",
    "headings": "headings-again",
}
_ADDRESS = "[A-Z]++[0-9]++"
MARKER = re.compile(rf"<({'|'.join(_LAWS)}) ({_ADDRESS}): ?([^<>]*+)>")
_ERROR_LINE = re.compile(rf"({_ADDRESS}): ({ERROR.pattern})")


def cell_fault(text: str) -> LawError | None:
    """Return what was wrong with the cell that a line stands for, if it stands for one."""
    if match := MARKER.search(text):
        return LawError(_LAWS[match[1]], cell=match[2], recorded=match[3])
    if match := _ERROR_LINE.fullmatch(text):
        return LawError("cell-error", cell=match[1], recorded=match[2])
    return None
