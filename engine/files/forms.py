"""Tell a workbook from a text, and refuse the formats that cannot be read."""

from typing import IO

from engine.findings import UnreadableFile

_OTHER_FORMATS = {
    b"%PDF": "PDF",
    b"{\\rtf": "RTF",
    b"\xd0\xcf\x11\xe0": ".doc or .xls",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"\x1f\x8b": "gzip",
}


def is_zip(file: IO[bytes]) -> bool:
    """Return whether a file is a zip, as workbooks are, and leave it at its start.

    Raises UnreadableFile for a format that is neither that nor text.
    """
    file.seek(0)
    start = file.read(8)
    file.seek(0)
    for signature, name in _OTHER_FORMATS.items():
        if start.startswith(signature):
            raise UnreadableFile("other-format", format=name)
    return start.startswith(b"PK\x03\x04")
