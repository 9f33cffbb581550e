"""From a file's bytes to its lines, a block at a time, without replacing any letter."""

import codecs
import re
from collections.abc import Iterator
from itertools import chain
from typing import IO

from engine import limits
from engine.findings import UnreadableFile

# PostgreSQL cannot store NUL, so it is shown by this sign, which the reader reports.
NUL_SIGN = "␀"

_BLOCK = 1 << 16
_WIDE_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32LE"),
    (codecs.BOM_UTF32_BE, "UTF-32BE"),
    (codecs.BOM_UTF16_LE, "UTF-16LE"),
    (codecs.BOM_UTF16_BE, "UTF-16BE"),
)
_SURELY_UTF_8 = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80|\xef\xbb\xbf")
# The five bytes that Windows-1252 leaves undefined keep their number, as in a browser.
_WINDOWS_1252 = "".join(bytes([n]).decode("cp1252", "ignore") or chr(n) for n in range(256))


class Decoder:
    """Iterates over a file's lines. Afterwards, `encoding` names what was read."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._seen: dict[str, None] = {}
        self._count = 0

    @property
    def encoding(self) -> str:
        return ", ".join(self._seen) or "UTF-8"

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(self._line_blocks())

    def _line_blocks(self) -> Iterator[list[str]]:
        rest = ""
        for block in self._text_blocks():
            text = rest + block
            held = "\r" if text.endswith("\r") else ""  # It may be half of a CR LF.
            lines = split_lines(text.removesuffix(held))
            self._check_length(lines)
            rest = lines.pop() + held
            self._count += len(lines)
            yield lines
        if rest := rest.rstrip("\r\x1a"):
            yield [rest]

    def _check_length(self, lines: list[str]) -> None:
        if max(map(len, lines)) > limits.LINE_LENGTH:
            index = next(n for n, line in enumerate(lines, 1) if len(line) > limits.LINE_LENGTH)
            raise UnreadableFile(
                "line-too-long", line=self._count + index, limit=limits.LINE_LENGTH
            )

    def _text_blocks(self) -> Iterator[str]:
        first = self._file.read(_BLOCK)
        blocks = chain([first], iter(lambda: self._file.read(_BLOCK), b""))
        if wide := _wide_encoding(first):
            self._seen[wide[:6]] = None
            try:
                yield from codecs.iterdecode(blocks, wide)
            except UnicodeDecodeError:
                raise UnreadableFile("damaged-text", encoding=wide, line=self._count + 1) from None
            return
        rest = b""
        for block in blocks:
            data = rest + block
            cut = max(data.rfind(b"\n"), data.rfind(b"\r")) + 1
            if not cut and len(data) > 4 * limits.LINE_LENGTH:
                cut = len(data)
            yield self._narrow(data[:cut])
            rest = data[cut:]
        yield self._narrow(rest)

    def _narrow(self, data: bytes) -> str:
        try:
            text = data.decode()
        except UnicodeDecodeError:
            lines = data.splitlines(keepends=True)
            if len(lines) > 1 and _SURELY_UTF_8.search(data):  # Files of both kinds, joined.
                return "".join(map(self._narrow, lines))
            self._seen["Windows-1252"] = None
            return data.removeprefix(codecs.BOM_UTF8).decode("latin-1").translate(_WINDOWS_1252)
        if not text.isascii():
            self._seen["UTF-8"] = None
        return text


def split_lines(text: str) -> list[str]:
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", NUL_SIGN).split("\n")


def _wide_encoding(start: bytes) -> str | None:
    for mark, encoding in _WIDE_MARKS:
        if start.startswith(mark):
            return encoding
    even, odd = start[:1000:2], start[1:1000:2]
    for zeros, letters, encoding in ((odd, even, "UTF-16LE"), (even, odd, "UTF-16BE")):
        if zeros.count(0) > len(zeros) / 2 and letters.count(0) < len(letters) / 10:
            return encoding
    return None
