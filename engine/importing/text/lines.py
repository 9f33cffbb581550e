"""The lines of a text that are still to be read, with a look ahead for closing brackets."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

from engine import limits
from engine.importing.remarks import has_open_comment
from engine.importing.tags import looks_like_tag
from engine.importing.text.shapes import NUMBER, is_throw
from engine.importing.text.variations import opens_numbered_variation
from engine.notation.comments import BRACED
from engine.notation.tokens import END_OF_GAME

# A line's number in its file, and its text.
Line = tuple[int, str]

_BREAK = "[\v\f\x85\u2028\u2029\ufeff]"
_HAS_BREAK = re.compile(_BREAK)
_BREAKS = re.compile(rf'{BRACED.pattern}|"[^"]*+"|(?P<break>{_BREAK})', re.DOTALL)
_JOINED_TAG = re.compile(r'(?<=\S)\s?(?=\[\w++ "[^"{}]*+"\]$)')
_UP_TO_CLOSING_BRACE = re.compile(r"(?:[^\\}]|\\.)*+\}")
_OPEN_BRACE = re.compile(r"(?<!\\)\{")
_TURN_STARTS = [(f"{n}. White ", f"{n}. Black ") for n in range(limits.GAME_TURNS)]
_BRACKETS = re.compile(r"\\.|[{}()]")


class Lines:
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

    def put_back(self, line: int, text: str) -> None:
        """Make this text, which begins on `line`, the next to be read."""
        self._ahead.extendleft(reversed(list(enumerate(text.split("\n"), line))))
        self._searched = 0

    def run_after(self, number: int) -> list[Line]:
        """Take the simple turns that follow turn `number` in step, all but the last of them.

        A simple turn begins as its canonical form does, and opens no bracket.
        """
        run: list[Line] = []
        if self._ahead:
            return run
        for starts, line in zip(islice(_TURN_STARTS, number + 1, None), self._lines, strict=False):
            text = line[1]
            if not text.startswith(starts) or "{" in text or "(" in text or "[" in text:
                self._ahead.append(line)
                break
            run.append(line)
        if run:
            self._ahead.appendleft(run.pop())
        return run

    def first_part(self, line: int, text: str) -> str:
        """Return a line up to its first manual break, and put the rest back.

        A line also breaks where a file with no last newline was joined to another.
        """
        first, *rest = _split_at_breaks(text) if _HAS_BREAK.search(text) else [text]
        may_join = first.endswith("]") and not first.lstrip().startswith("[")
        if may_join and (tag := _JOINED_TAG.search(first)):
            first, rest = first[: tag.start()], [first[tag.end() :], *rest]
        self._ahead.extendleft((line, part) for part in reversed(rest))
        return first

    def _peek(self, count: int) -> str | None:
        """Return the text of the line after the next `count` lines, or None past the end."""
        if count == len(self._ahead):
            if (line := next(self._lines, None)) is None:
                return None
            self._ahead.append(line)
        return self._ahead[count][1]

    def with_whole_comments(self, text: str) -> str | None:
        """Return the line with those that its comments run on to, or None if one is not closed."""
        if "{" not in text or not has_open_comment(text):
            return text
        if self._searched > 0:
            return None
        parts, passed_game = [text], False
        for count in range(limits.COMMENT_LINES):
            self._searched = count
            if (following := self._peek(count)) is None:
                break
            parts.append(following)
            passed_game = passed_game or _is_tag_or_turn(following)
            closing = _UP_TO_CLOSING_BRACE.match(following)
            if _is_past_comment(following, closing, passed_game):
                break
            if closing and not has_open_comment(following[closing.end() :]):
                for _ in range(count + 1):
                    self._ahead.popleft()
                self._searched = 0
                return "\n".join(parts)
        return None

    def whole_variation(self, line: int, text: str) -> str | None:
        """Return the text up to the bracket that closes it, or None if none does."""
        parts, brackets = list[str](), _Brackets()
        while (end := brackets.closing_in(text)) is None:
            parts.append(text)
            if brackets.too_deep or len(parts) > limits.VARIATION_LINES:
                return None
            following = self._peek(len(parts) - 1)
            if following is None or _is_past_variation(following, brackets.in_comment):
                return None
            text = following
        for _ in parts:
            line = self._ahead.popleft()[0]
        if rest := text[end:].strip():
            self._ahead.appendleft((line, rest))
        self._searched = 0
        return "\n".join([*parts, text[:end]])


class _Brackets:
    """Counts the round brackets that are open, from one line to the next."""

    def __init__(self) -> None:
        self.depth, self.in_comment = 0, False

    @property
    def too_deep(self) -> bool:
        return self.depth > limits.VARIATION_DEPTH + 1  # A play may have brackets of its own.

    def closing_in(self, text: str) -> int | None:
        """Return the place after the bracket that closes the first, if it is on this line."""
        for sign in _BRACKETS.finditer(text):
            if self.in_comment:
                self.in_comment = sign[0] != "}"
            elif sign[0] == "{":
                self.in_comment = True
            elif sign[0] in "()":
                self.depth += 1 if sign[0] == "(" else -1
                if self.too_deep:
                    return None
                if not self.depth:
                    return sign.end()
        return None


def _is_tag_or_turn(line: str) -> bool:
    return looks_like_tag(line) or is_throw(line.partition("{")[0])


def _is_past_comment(line: str, closing: re.Match[str] | None, passed_game: bool) -> bool:
    """Return whether a line shows that the comment above it was never closed.

    A closing brace is not that comment's if it belongs to a tag, or to another comment that
    begins a line, or that opens after a turn or a tag has gone by.
    """
    if line.strip() == END_OF_GAME or line.lstrip().startswith("{"):
        return True
    if passed_game and _OPEN_BRACE.search(closing[0] if closing else line):
        return True
    return bool(closing) and looks_like_tag(line) and line.rstrip().endswith("]")


def _is_past_variation(line: str, in_comment: bool) -> bool:
    """Return whether a line shows that the variation above it was never closed."""
    if line.strip() == END_OF_GAME:
        return True
    if not in_comment:
        return looks_like_tag(line)
    opens_another = opens_numbered_variation(line) and has_open_comment(line)
    return opens_another or line.lstrip().startswith("{")


def _split_at_breaks(text: str) -> list[str]:
    """A byte-order mark breaks a line only before a tag or a turn. Elsewhere it is unseen."""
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
