"""Sort lines into tags, turns, comments and prose, joining the lines that a comment spans."""

import re
from collections import deque
from collections.abc import Iterable, Iterator

from engine import limits
from engine.notation import words
from engine.notation.folding import fold
from engine.notation.tags import looks_like_tag

TURN, TAG, COMMENT, PROSE, BLANK, UNCLOSED, END = range(7)
END_OF_GAME = "[End]"

# A kind, the line, the text as typed and, for a turn, its number and the text after that.
# It is a plain tuple because one is made for every line that is read.
Statement = tuple[int, int, str, int | None, str]
Line = tuple[int, str]

BRACED = re.compile(r"\{((?:[^\\}]|\\.)*+)\}", re.DOTALL)
_UP_TO_OPEN_BRACE = re.compile(r"(?:[^{]++|\{(?:[^\\}]|\\.)*+\})*+", re.DOTALL)
_UP_TO_CLOSING_BRACE = re.compile(r"(?:[^\\}]|\\.)*+\}")
_OPEN_BRACE = re.compile(r"(?<!\\)\{")
_JOINED_TAG = re.compile(r'(?<=\S)\s?(?=\[\w+ "[^"{}]*"\]$)')
_NUMBER = re.compile(
    r"\s*(?:coup\s+|turn\s+)?([0-9]{1,6})"
    r"(?:\s*[.)°]+|\s+[-–—](?=\s+[^\W\d])|(?:er|[eè]me|e)\s+coup\s*[.:]?)",
    re.IGNORECASE,
)
_BARE_NUMBER = re.compile(r"\s*([0-9]{1,6})(?:\s*:|\s)\s*+(?!(?:et|and)\b|[-–/,&])", re.IGNORECASE)
_THROW = re.compile(
    rf"(?:(?!{words.CLAUSE_START}).){{0,120}}?{words.DICE}[ :,]*[(\[]? ?(?:{words.PLAY_START})"
)
_BROKEN_THROW = re.compile(rf"(?:(?:{'|'.join(words.SIDES)})[ :]*{words.DICE})")
# A title such as `Soumille, pages 12-15 ?` has the shape of a turn.
_PAGES = re.compile(r"[^:]*\b[0-9]{2}-[0-9]{2}\s*\?$")
_SIDE_FIRST = re.compile(r"\s*(?:white|black|blanc|noir)\b", re.IGNORECASE)
_SURE_START = re.compile(r"[^\W\d]|[0-9]{2}[\s:]|[0-9]\W[0-9]\s*:|[0-9] et ")


def statements(lines: Iterable[Line]) -> Iterator[Statement]:
    """Every line belongs to exactly one statement, in order."""
    feed = _Feed(lines)
    last_number: int | None = None
    for line, text in feed:
        digits, _, body = text.partition(". ")
        if (
            body[:6] in ("White ", "Black ")
            and digits.isdecimal()
            and len(digits) < 7
            and body.isascii()
            and "{" not in body
            and body[-1] != "]"
        ):
            last_number = int(digits)
            yield TURN, line, text, last_number, body
            continue
        if not text:
            yield BLANK, line, text, None, ""
            continue
        text = feed.split_joined_files(line, text)
        if looks_like_tag(text):
            last_number = None
            yield TAG, line, text, None, ""
            continue
        closed = feed.with_whole_comments(text)
        kind, number, body = _classify(closed or text.partition("{")[0], last_number)
        if kind == TURN:
            last_number = number
        yield (kind if closed is not None else UNCLOSED), line, closed or text, number, body


def _classify(text: str, last_number: int | None) -> tuple[int, int | None, str]:
    bare = BRACED.sub(" ", text).strip()
    if not fold(bare):
        return (COMMENT if "{" in text else BLANK), None, ""
    if bare == END_OF_GAME:
        return END, None, ""
    if match := _NUMBER.match(bare):
        number, body = int(match[1]), bare[match.end() :].lstrip()
        follows = last_number is not None and number == last_number + 1
        is_turn = follows or _is_throw(body) or _SIDE_FIRST.match(body)
        return (TURN if is_turn else PROSE), number, body
    if (match := _BARE_NUMBER.match(bare)) and _is_throw(body := bare[match.end() :]):
        # In `21 1-3 1-2` the first figure is the dice, unless the turn before was 20.
        number, could_be_dice = int(match[1]), re.fullmatch("[0-9]{2}", match[1])
        if not could_be_dice or _SURE_START.match(body) or number - 1 == last_number:
            return TURN, number, body
    return (TURN if _is_throw(bare) and not _PAGES.match(bare) else PROSE), None, bare


def _is_throw(text: str) -> bool:
    folded = fold(text[:300])
    return bool(_THROW.match(folded) or _BROKEN_THROW.match(folded))


def _is_open(text: str) -> bool:
    match = _UP_TO_OPEN_BRACE.match(text)
    return match is not None and match.end() < len(text)


class _Feed:
    """The lines still to be read, with a look ahead for the end of a comment."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self._lines = iter(lines)
        self._ahead: deque[Line] = deque()
        self._no_closing_before = 0

    def __iter__(self) -> Iterator[Line]:
        ahead = self._ahead
        for line in self._lines:
            yield line
            while ahead:
                yield ahead.popleft()

    def split_joined_files(self, line: int, text: str) -> str:
        """Where a file without a final newline was joined to another, part them again."""
        first, _, rest = text.lstrip("\ufeff").partition("\ufeff")
        if rest and not (looks_like_tag(rest) or _NUMBER.match(rest)):
            first, rest = first + rest.replace("\ufeff", ""), ""
        if not rest and not first.lstrip().startswith("[") and (tag := _JOINED_TAG.search(first)):
            first, rest = first[: tag.start()], first[tag.end() :]
        if rest:
            self._ahead.appendleft((line, rest))
        return first

    def with_whole_comments(self, text: str) -> str | None:
        """The line and those that its comments run on to; None if one is never closed.

        A closing brace is not this comment's if it belongs to a tag, or to another comment
        that begins a line, or that opens after a turn or a tag has gone by.
        """
        if "{" not in text or not _is_open(text):
            return text
        if self._ahead and self._ahead[0][0] < self._no_closing_before:
            return None
        parts, passed_game = [text], False
        for count in range(limits.COMMENT_LINES):
            if count == len(self._ahead):
                if (line := next(self._lines, None)) is None:
                    break
                self._ahead.append(line)
            following = self._ahead[count][1]
            parts.append(following)
            is_tag = looks_like_tag(following.lstrip("\ufeff"))
            passed_game = passed_game or is_tag or _is_throw(following.partition("{")[0])
            closing = _UP_TO_CLOSING_BRACE.match(following)
            inside = closing[0] if closing else following
            if following.strip() == END_OF_GAME or following.lstrip().startswith("{"):
                return None
            if passed_game and _OPEN_BRACE.search(inside):
                return None
            if closing and is_tag and following.rstrip().endswith("]"):
                return None
            if closing and not _is_open(following[closing.end() :]):
                for _ in range(count + 1):
                    self._ahead.popleft()
                return "\n".join(parts)
        if self._ahead:
            self._no_closing_before = self._ahead[-1][0]
        return None
