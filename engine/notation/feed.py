"""The lines still to be read: parted where word processors join them, and joined by comments."""

import re
from collections import deque
from collections.abc import Iterable, Iterator

from engine import limits
from engine.notation.comments import BRACED, is_open
from engine.notation.folding import INVISIBLE
from engine.notation.shapes import BULLETS, NUMBER, is_throw
from engine.notation.tags import looks_like_tag

END_OF_GAME = "[End]"

Line = tuple[int, str]

_BREAK = "[\v\f\x85\u2028\u2029\ufeff]"
_HAS_BREAK = re.compile(_BREAK)
_BREAKS = re.compile(rf'{BRACED.pattern}|"[^"]*+"|(?P<break>{_BREAK})', re.DOTALL)
_UP_TO_CLOSING_BRACE = re.compile(r"(?:[^\\}]|\\.)*+\}")
_OPEN_BRACE = re.compile(r"(?<!\\)\{")
_SIGNS = re.compile(r"\\.|[{}()]")
_OPENS_VARIATION = re.compile(rf"[-\s{INVISIBLE}{BULLETS}]*+\(\s*+[0-9]{{1,6}}\s*+\.")
_JOINED_TAG = re.compile(r'(?<=\S)\s?(?=\[\w++ "[^"{}]*+"\]$)')


class Feed:
    def __init__(self, lines: Iterable[Line]) -> None:
        self._lines = iter(lines)
        self._ahead: deque[Line] = deque()
        # So many of the lines ahead were searched in vain for the end of a comment.
        self._searched = 0

    def __iter__(self) -> Iterator[Line]:
        ahead = self._ahead
        for line in self._lines:
            yield line
            while ahead:
                self._searched -= 1
                yield ahead.popleft()

    def first_part(self, line: int, text: str) -> str:
        """Part a line at manual breaks, and where a file with no last newline met another."""
        first, *rest = _parts(text) if _HAS_BREAK.search(text) else [text]
        may_join = first.endswith("]") and not first.lstrip().startswith("[")
        if may_join and (tag := _JOINED_TAG.search(first)):
            first, rest = first[: tag.start()], [first[tag.end() :], *rest]
        self._ahead.extendleft((line, part) for part in reversed(rest))
        return first

    def with_whole_comments(self, text: str) -> str | None:
        """The line and those that its comments run on to; None if one is never closed.

        A closing brace is not this comment's if it belongs to a tag, or to another comment
        that begins a line, or that opens after a turn or a tag has gone by.
        """
        if "{" not in text or not is_open(text):
            return text
        if self._searched > 0:
            return None
        parts, passed_game = [text], False
        for count in range(limits.COMMENT_LINES):
            self._searched = count
            if count == len(self._ahead):
                if (line := next(self._lines, None)) is None:
                    break
                self._ahead.append(line)
            following = self._ahead[count][1]
            parts.append(following)
            is_tag = looks_like_tag(following)
            passed_game = passed_game or is_tag or is_throw(following.partition("{")[0])
            closing = _UP_TO_CLOSING_BRACE.match(following)
            if (
                following.strip() == END_OF_GAME
                or following.lstrip().startswith("{")
                or (passed_game and _OPEN_BRACE.search(closing[0] if closing else following))
                or (closing and is_tag and following.rstrip().endswith("]"))
            ):
                break
            if closing and not is_open(following[closing.end() :]):
                for _ in range(count + 1):
                    self._ahead.popleft()
                self._searched = 0
                return "\n".join(parts)
        return None

    def whole_variation(self, line: int, text: str) -> str | None:
        """The text up to the bracket that closes it; None if none does within the limits."""
        parts, depth, in_comment = list[str](), 0, False
        while True:
            for sign in _SIGNS.finditer(text):
                if in_comment:
                    if sign[0] == "{" and parts and not text[: sign.start()].strip():
                        return None
                    in_comment = sign[0] != "}"
                    continue
                in_comment, depth = sign[0] == "{", depth + (sign[0] == "(") - (sign[0] == ")")
                if depth > limits.VARIATION_DEPTH + 1:  # A play may have brackets of its own.
                    return None
                if not depth:
                    for _ in parts:
                        line = self._ahead.popleft()[0]
                    if rest := text[sign.end() :].strip():
                        self._ahead.appendleft((line, rest))
                    self._searched = 0
                    return "\n".join([*parts, text[: sign.end()]])
            if len(parts) == len(self._ahead):
                if len(parts) >= limits.VARIATION_LINES or not (more := next(self._lines, None)):
                    return None
                self._ahead.append(more)
            parts.append(text)
            text = self._ahead[len(parts) - 1][1]
            if in_comment and _OPENS_VARIATION.match(text) and is_open(text):
                return None
            if text.strip() == END_OF_GAME or (not in_comment and looks_like_tag(text)):
                return None


def opens_variation(text: str) -> bool:
    return bool(_OPENS_VARIATION.match(text))


def _parts(text: str) -> list[str]:
    """A byte-order mark parts a line only before a tag or a turn. Elsewhere it is unseen."""
    text = text.strip("\v\f\ufeff")
    parts, start = [], 0
    for match in _BREAKS.finditer(text):
        ahead = text[match.end() : match.end() + 200]
        if match["break"] and (
            match[0] != "\ufeff" or looks_like_tag(ahead) or NUMBER.match(ahead)
        ):
            parts.append(text[start : match.start()])
            start = match.end()
    return [*parts, text[start:]]
