"""Remarks beside a turn: comments in braces, and the asides that books give without any."""

import re

from engine.importing import patterns
from engine.importing.patterns import CLAUSE_START, COLOUR, any_spelling
from engine.notation.comments import BRACED, INSIDE_BRACES, read_comment
from engine.notation.folding import FOOTNOTE_SIGN, fold, tidy

_UP_TO_OPEN_BRACE = re.compile(rf"(?:[^{{]++|\{{{INSIDE_BRACES}\}})*+", re.DOTALL)
# Some word processors and PDF files give a soft hyphen for every dash.
_SOFT_DASH = re.compile(
    rf"(?:(?<=[0-9'])|(?<=\b[A-Y]))\u00ad(?=[0-9]|[A-Y]\b|{patterns.OFF}\b)", re.IGNORECASE
)

_BRACKETED = re.compile(r"\(((?:[^()]|\([^()]*+\))*+)\)|\[([^\[\]]*+)\]")
_TRAILING = re.compile(r";|(?<= )(?:[–—]|--|//)(?= [^\W\d]{2})")
_CLAUSE = re.compile(rf"{CLAUSE_START}(?:[ :=]|[a-z]++ )*+[0-9]|{patterns.FAUSSE_CASE}$")
_NOTATION = re.compile(
    rf"^(?:{CLAUSE_START}(?: (?:\w+ )?{COLOUR})?|{any_spelling('none', 'end')})\W*$"
    rf"|{_CLAUSE.pattern}|\b{any_spelling('leaves')}\b|{patterns.SURE_DICE} ?:"
    rf"|\b{COLOUR}[ ,]++{patterns.LIKELY_DICE}"
)
_COUNT = r"(?:[0-9]{1,2}|deux|quatre|six|huit|dix|douze|two|four|eight|ten|twelve)"
_MARKS = re.compile(
    rf"\b(?:mar[kq]|scor|donn|g[ai]ve)\w* (?:que |seulement |only )?{_COUNT}\b"
    r"(?! (?:trou|a |to |contre))|\b(?:mar[kq]|scor)\w* (?:rien|nothing|zero)\b"
)
_POINTS = re.compile(rf"\b{_COUNT} ?(?:points?|pts?|d'ecole)\b|(?<!\w)\+[0-9]")
_OPENS_AS_CLAUSE = re.compile(rf" *+(?:{CLAUSE_START}|[0-9]++ trous?\b)")
_PLAIN_WORD = re.compile(r"\b(?!off|sortie|puis|then|and)[^\W\d]{3}|^pp?\. ?[0-9]")
_WORD_AND_FIGURE = re.compile(r"\S++(?: \S++)? [0-9]++\W*+(?:;.*)?")
_REFERENCE = re.compile(r"\b(?:pp?\.|pages?|note|fig|chap|planche|diagram|coup|turn|cf|voir|see)")
_LONGEST_LOOK = 300


def comments_in(text: str) -> tuple[str, ...]:
    """Return what a text has in braces, and then any footnote sign outside them."""
    braced = map(read_comment, BRACED.findall(text))
    signs = () if text.isascii() else FOOTNOTE_SIGN.findall(BRACED.sub("", text))
    return (*braced, *signs)


def without_comments(text: str) -> str:
    """Return the words as they are seen, without what `comments_in` finds."""
    bare = BRACED.sub(" ", text)
    return tidy(_SOFT_DASH.sub("-", bare) if "\u00ad" in bare else bare)


def blanked(text: str) -> str:
    """Return the text with spaces in place of its comments, so that every place stays the same."""
    return BRACED.sub(lambda comment: " " * len(comment[0]), text)


def has_open_comment(text: str) -> bool:
    match = _UP_TO_OPEN_BRACE.match(text)
    return match is not None and match.end() < len(text)


def split_asides(text: str) -> tuple[str, tuple[str, ...]]:
    """Return a turn without its asides, and the asides.

    An aside is a remark in brackets, or after a semicolon or a dash.
    """
    asides = []

    def take(match: re.Match[str]) -> str:
        inside = match[match.lastindex or 0].strip()
        if _CLAUSE.match(fold(inside[:_LONGEST_LOOK])):
            return f"; {inside};"
        if not _is_remark(inside):
            return match[0]
        asides.append(inside)
        return " "

    text = _BRACKETED.sub(take, text)
    for mark in _TRAILING.finditer(text, 0, _LONGEST_LOOK):
        rest = text[mark.end() :].strip()
        is_clause = mark[0] == ";" and _OPENS_AS_CLAUSE.match(fold(rest[:_LONGEST_LOOK]))
        if not is_clause and _is_remark(rest):
            return text[: mark.start()], (*asides, rest)
    return text, tuple(asides)


def is_aside(line: str) -> bool:
    """Return whether a line is one remark in brackets."""
    match = _BRACKETED.fullmatch(line.rstrip(". "))
    return match is not None and _is_remark(match[match.lastindex or 0])


def tells_marks(folded: str) -> bool:
    """Return whether some words say how many points were marked."""
    return bool(_MARKS.search(folded))


def _is_remark(text: str) -> bool:
    """Return whether some words say nothing of the play or the marks."""
    folded = fold(text[:_LONGEST_LOOK]).lstrip("; ")
    if _NOTATION.search(folded) or _POINTS.search(folded) or tells_marks(folded):
        return False
    if not _PLAIN_WORD.search(folded):
        return False
    # `mrks 4` is more likely a mistyped clause, unlike `figure 4`.
    return not _WORD_AND_FIGURE.fullmatch(folded) or bool(_REFERENCE.search(folded))
