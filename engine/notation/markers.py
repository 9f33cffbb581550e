"""How a record's text keeps a spreadsheet's cell that could not be read: `<error E16: #REF!>`."""

import re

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
MARKER = re.compile(rf"<({'|'.join(_LAWS)}) ([A-Z]++[0-9]++): ?([^<>]*+)>")


def write_marker(kind: str, address: str, value: str) -> str:
    return f"<{kind} {address}: {' '.join(re.sub('[<>{}]', ' ', value).split())}>"


def marked_fault(text: str) -> LawError | None:
    match = MARKER.search(text)
    return match and LawError(_LAWS[match[1]], cell=match[2], recorded=match[3])
