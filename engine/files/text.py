"""From a file's bytes to its lines, without replacing any letter."""

import codecs
import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import IO

from engine import limits
from engine.findings import UnreadableFile

# PostgreSQL cannot store NUL, so it is shown by this sign, which the reader reports.
NUL_SIGN = "␀"

# Other code pages cannot be told apart in a short file, so the user names them.
# A record is full of figures, so in a wide encoding it is full of NUL bytes.
_NARROW = ["utf_8", "cp1252"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_NOT_FOR_FILES = {"unicode-escape", "raw-unicode-escape", "idna", "punycode", "utf-7", "undefined"}
_BLOCK = 1 << 16
_UNDECODED = re.compile("[\udc80-\udcff]")


def encoding_of(file: IO[bytes]) -> str:
    """Python's name for the encoding of a file, which is left at its start."""
    if not (sample := _telling_part(file)):
        return "utf_8"
    from charset_normalizer import from_bytes  # Plain ASCII does not pay for loading it.

    candidates = _WIDE if sample.count(0) > len(sample) / 8 else _NARROW
    # A record is mostly punctuation, which the library would otherwise take for a mess.
    if not (found := from_bytes(sample, cp_isolation=candidates, threshold=10)):
        raise UnreadableFile("unknown-encoding")
    # It ranks by language, and would put Windows-1252 above a few letters of sound UTF-8.
    return min(found, key=lambda match: match.encoding == "cp1252").encoding


def checked_encoding(name: str) -> str:
    """Python's name for an encoding that the user names, if it is one for text files."""
    try:
        io.TextIOWrapper(io.BytesIO(b"1. 65"), name, errors="surrogateescape").read()
    except UnicodeError:
        pass  # Five bytes are no text in a wide encoding.
    except (LookupError, ValueError):
        raise UnreadableFile("no-such-encoding", recorded=name) from None
    if (known := codecs.lookup(name).name) in _NOT_FOR_FILES:
        raise UnreadableFile("no-such-encoding", recorded=name)
    return known


def encoding_title(encoding: str) -> str:
    """`utf_16_le` is UTF-16 to people, and `cp1252` Windows-1252."""
    name = codecs.lookup(encoding).name
    if name.startswith("utf"):
        return re.sub("-(le|be|sig)$", "", name).upper()
    return name.replace("cp125", "Windows-125")


def _telling_part(file: IO[bytes]) -> bytes:
    """The first block that is not plain ASCII, up to the end of a letter."""
    blocks = iter(partial(file.read, _BLOCK), b"")
    part = next((block for block in blocks if not block.isascii() or b"\0" in block), b"")
    while not part[-1:].isascii() and len(part) < 2 * _BLOCK and (more := file.read(4)):
        part += more
    file.seek(0)
    return part


def lines_of(file: IO[bytes], encoding: str) -> Iterator[str]:
    return chain.from_iterable(_blocks_of_lines(file, encoding))


def _blocks_of_lines(file: IO[bytes], encoding: str) -> Iterator[list[str]]:
    text = io.TextIOWrapper(file, encoding, errors="surrogateescape")
    rest, count = "", 0
    try:
        while block := text.read(_BLOCK):
            *lines, rest = all_lines = split_lines(rest + block)
            if max(map(len, all_lines)) > limits.LINE_LENGTH:
                at = next(n for n, s in enumerate(all_lines, 1) if len(s) > limits.LINE_LENGTH)
                raise UnreadableFile("line-too-long", line=count + at, limit=limits.LINE_LENGTH)
            if not block.isascii() and (stray := _UNDECODED.search(block)):
                line = count + block.count("\n", 0, stray.start()) + 1
                raise UnreadableFile("damaged-text", encoding=encoding_title(encoding), line=line)
            count += len(lines)
            yield lines
    except UnicodeError:
        raise UnreadableFile(
            "damaged-text", encoding=encoding_title(encoding), line=count + 1
        ) from None
    finally:
        if not file.closed:
            text.detach()  # The file is the caller's to close.
    if rest := rest.rstrip("\x1a"):
        yield [rest]


def split_lines(text: str) -> list[str]:
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", NUL_SIGN).split("\n")
