"""The sheets of an .xlsx or .ods file."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from xml.etree.ElementTree import ParseError

from engine import limits
from engine.files import ods, xlsx
from engine.files.cells import Sheet, too_big
from engine.findings import UnreadableFile

_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, ParseError, LookupError),
    *(RuntimeError, EOFError, OSError, ValueError, OverflowError),
)


def kind_of(data: bytes) -> str:
    """Which kind of workbook a zip is. Raises UnreadableFile if it is none."""
    if _is_ods(data):
        return "ods"
    if b"xl/workbook" in data:
        return "xlsx"
    formats = {b"word/document.xml": ".docx", b"opendocument": "OpenDocument"}
    name = next((name for mark, name in formats.items() if mark in data), "zip")
    raise UnreadableFile("other-format", format=name)


def _is_ods(data: bytes) -> bool:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_compression(archive)
            return b"opendocument.spreadsheet" in archive.open("mimetype").read(200)
    except _DAMAGE:
        return False


def sheets_of(data: bytes, kind: str) -> Iterator[Sheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_compression(archive)
            if sum(each.file_size for each in archive.infolist()) > limits.WORKBOOK_UNPACKED_BYTES:
                raise too_big()
            yield from ods.sheets(archive) if kind == "ods" else xlsx.sheets(archive, data)
    except UnreadableFile:
        raise
    except _DAMAGE:
        raise UnreadableFile("damaged-workbook") from None


def check_compression(archive: zipfile.ZipFile) -> None:
    """Other methods unpack with no bound on memory, whatever size a member declares."""
    ordinary = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if any(member.compress_type not in ordinary for member in archive.infolist()):
        raise zipfile.BadZipFile
