"""Comments: those in braces, and the asides that books put after a play without any."""

import re

from engine.notation import words
from engine.notation.folding import FOOTNOTE_SIGN, fold

# One that is never closed runs to the end, or each of its braces would be tried in turn.
BRACED = re.compile(r"\{((?:[^\\}]|\\.)*+)(?:\}|\\?\Z)", re.DOTALL)
_UP_TO_OPEN_BRACE = re.compile(r"(?:[^{]++|\{(?:[^\\}]|\\.)*+\})*+", re.DOTALL)

_BRACKETED = re.compile(r"\(((?:[^()]|\([^()]*+\))*+)\)|\[([^\[\]]*+)\]")
_TRAILING = re.compile(r";|(?<= )(?:[–—]|--|//)(?= [^\W\d]{2})")
_CLAUSE = re.compile(rf"{words.CLAUSE_START}(?:[ :=]|[a-z]++ )*+[0-9]|fausse[ -]case$")
_SIDES = "|".join(side for side in words.SIDES if len(side) > 1)
_NOTATION = re.compile(
    rf"^(?:{words.CLAUSE_START}(?: (?:\w+ )?(?:{_SIDES}))?|{'|'.join(words.NONE + words.END)})\W*$"
    rf"|{_CLAUSE.pattern}|\b(?:{'|'.join(words.LEAVES)})\b|{words.SURE_DICE} ?:"
    rf"|\b(?:{_SIDES})[ ,]++{words.LIKELY_DICE}"
)
_COUNT = r"(?:[0-9]{1,2}|deux|quatre|six|huit|dix|douze|two|four|eight|ten|twelve)"
_MARKS = re.compile(
    rf"\b(?:mar[kq]|scor|donn|g[ai]ve)\w* (?:que |seulement |only )?{_COUNT}\b"
    r"(?! (?:trou|a |to |contre))|\b(?:mar[kq]|scor)\w* (?:rien|nothing|zero)\b"
)
_POINTS = re.compile(rf"\b{_COUNT} ?(?:points?|pts?|d'ecole)\b|(?<!\w)\+[0-9]")
_OPENS_AS_CLAUSE = re.compile(rf" *+(?:{words.CLAUSE_START}|[0-9]++ trous?\b)")
_REFERENCE = re.compile(r"\b(?:pp?\.|pages?|note|fig|chap|planche|diagram|coup|turn|cf|voir|see)")
_LONGEST_LOOK = 300


def comments_in(text: str) -> tuple[str, ...]:
    """What a statement has in braces, then any footnote sign outside them."""
    braced = [re.sub(r"\\([\\{}])", r"\1", comment) for comment in BRACED.findall(text)]
    return (*braced, *(() if text.isascii() else FOOTNOTE_SIGN.findall(BRACED.sub("", text))))


def write_comment(comment: str) -> str:
    escaped = comment.replace("\\", "\\\\").replace("}", "\\}")
    # On a later line, a bare `{` could pass for the start of another turn's comment.
    first, newline, rest = escaped.partition("\n")
    return "{" + first + newline + rest.replace("{", "\\{") + "}"


def is_open(text: str) -> bool:
    match = _UP_TO_OPEN_BRACE.match(text)
    return match is not None and match.end() < len(text)


def blanked(text: str) -> str:
    """The text with spaces in place of its comments, so that every place stays the same."""
    return BRACED.sub(lambda comment: " " * len(comment[0]), text)


def split_asides(body: str) -> tuple[str, tuple[str, ...]]:
    """A turn without its remarks in brackets or after a semicolon or a dash, and those remarks."""
    asides = []

    def take(match: re.Match[str]) -> str:
        inside = match[match.lastindex or 0].strip()
        if _CLAUSE.match(fold(inside[:_LONGEST_LOOK])):
            return f"; {inside};"
        if not _is_remark(inside):
            return match[0]
        asides.append(inside)
        return " "

    body = _BRACKETED.sub(take, body)
    for mark in _TRAILING.finditer(body, 0, _LONGEST_LOOK):
        rest = body[mark.end() :].strip()
        is_clause = mark[0] == ";" and _OPENS_AS_CLAUSE.match(fold(rest[:_LONGEST_LOOK]))
        if not is_clause and _is_remark(rest):
            return body[: mark.start()], (*asides, rest)
    return body, tuple(asides)


def is_aside(line: str) -> bool:
    """Whether a line is one remark in brackets."""
    match = _BRACKETED.fullmatch(line.rstrip(". "))
    return match is not None and _is_remark(match[match.lastindex or 0])


def tells_marks(folded: str) -> bool:
    return bool(_MARKS.search(folded))


def _is_remark(text: str) -> bool:
    """Words that say nothing of the play or the marks. `mrks 4` is more likely a slip."""
    folded = fold(text[:_LONGEST_LOOK]).lstrip("; ")
    if _NOTATION.search(folded) or _POINTS.search(folded) or tells_marks(folded):
        return False
    if not re.search(r"\b(?!off|sortie|puis|then|and)[^\W\d]{3}|^pp?\. ?[0-9]", folded):
        return False
    is_slip = re.fullmatch(r"\S++(?: \S++)? [0-9]++\W*+(?:;.*)?", folded)
    return not is_slip or bool(_REFERENCE.search(folded))
