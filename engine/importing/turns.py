"""Read the parts of a turn as people type them: its side, dice, play and clauses."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from engine.findings import LawError
from engine.importing import patterns
from engine.importing.patterns import any_spelling
from engine.importing.remarks import split_asides, without_comments
from engine.importing.sides import Names, SideNames, after_side
from engine.laws.board import CHECKERS, OFF
from engine.laws.dice import Dice
from engine.laws.moves import Move, Moves, in_order
from engine.laws.score import Score
from engine.laws.side import Side
from engine.notation.folding import fold
from engine.notation.numbering import NUMBERINGS, Numbering
from engine.notation.phrases import read_phrase
from engine.notation.record import NO_CLAUSES, Action, Clauses, Phrase, Play
from engine.notation.tokens import (
    ACTIONS,
    DICE,
    PARTIAL,
    SPELLINGS,
    TYPED_FACES,
    spellings_of,
)

# Far more than a turn needs without its remarks. No pattern is given more than this.
LONGEST_TURN = 600

_DICE = re.compile(patterns.DICE)
_LIKELY_DICE = re.compile(patterns.LIKELY_DICE)
_DOUBLETS = {typed: DICE[token] for typed, token in spellings_of(DICE).items()}
_THROW = re.compile(
    rf"(?P<side>.{{0,120}}?)[ :,(\[]{{0,20}}{patterns.DICE}[)\]]? ?[:,]? ?(?P<play>.*)"
)

_ACTIONS = {typed: ACTIONS[token] for typed, token in spellings_of(ACTIONS).items()} | ACTIONS
_MOVE = re.compile(rf"({patterns.MOVE})[)\]]?(?: ?(\( ?2 ?\)|[x×] ?2\b))?")
_BETWEEN_MOVES = re.compile(f"{patterns.BETWEEN_MOVES}*+")
_BETWEEN_POINTS = re.compile(f"{patterns.ARROW}| ")
_LETTER_PAIRS = re.compile(r"[a-y]{2}(?:[ ,]++(?:et )?[a-y]{2})*+")
_PLAY_START = re.compile(patterns.PLAY_START)
_JUDGED = re.compile(r"(.*[^!? ]) ?([!?]{1,2})")
_OF_CHECKERS = re.compile(rf"\b(?:talon|dames?|autre|seule|(?:de|en|sur) {patterns.POINT})\b")

_CLAUSE_START = re.compile(patterns.CLAUSE_START)
_BETWEEN_CLAUSES = re.compile(rf";|(?={patterns.CLAUSE_START})")
_CLAUSE_WORDS = spellings_of(["marks", "gives", "ecole", "trous"])
_COUNT = r"[ :=]*+(?P<count>[0-9]{1,3})(?: ?(?:points?|pts?))?"
_POINTS_CLAUSE = re.compile(rf"(?P<word>{any_spelling('marks', 'gives')}){_COUNT}")
_SIDE_CLAUSE = re.compile(
    rf"(?P<word>{any_spelling('ecole', 'trous')})s?[ :]++(?P<side>.{{1,200}}?) {_COUNT}"
)


class Parts(NamedTuple):
    """A turn without its number. `asides` are the remarks that it had outside braces."""

    side: Side
    dice: Dice
    play: Play
    clauses: Clauses
    asides: tuple[str, ...] = ()


class _Throw(NamedTuple):
    """What stands before a turn's first semicolon: the side's word, the dice, and the rest."""

    word: str
    dice: Dice
    rest: str


class TurnReader:
    """Reads the turns of one game. Its methods raise LawError for a turn that cannot be read."""

    def __init__(self, numbering: Numbering, sides: SideNames) -> None:
        self.numbering, self.sides = numbering, sides

    def read_line(self, text: str, thrower: Side) -> Parts:
        """Read a turn from its side on. It is the `thrower`'s unless it names a side.

        Words are taken as an aside only when they cannot be read as part of the turn.
        """
        try:
            return self._read_line(text, thrower)
        except LawError:
            bare, asides = self._split_asides(text)
            if bare == text:
                raise
            return _with_asides(self._read_line(bare, thrower), asides)

    def read_cells(self, side: Side, dice: Dice, play: str, clauses: Sequence[str]) -> Parts:
        """Read a turn whose play, and each of whose clauses, has a cell of its own."""
        try:
            return self._read_cells(side, dice, play, clauses)
        except LawError:
            split = [self._split_asides(cell) for cell in (play, *clauses)]
            bare_play, *bare_clauses = (bare for bare, _ in split)
            parts = self._read_cells(side, dice, bare_play, bare_clauses)
            return _with_asides(parts, tuple(each for _, asides in split for each in asides))

    def _split_asides(self, text: str) -> tuple[str, tuple[str, ...]]:
        """An aside that opens with a side and dice is more likely another turn."""
        bare, asides = split_asides(text)
        if any(_opens_with_throw(aside, self.sides.names) for aside in asides):
            return text, ()
        return bare, asides

    def _read_line(self, text: str, thrower: Side) -> Parts:
        _check_length(text)
        head, _, clauses = text.partition(";")
        try:
            throw = _read_throw(head)
            side = self.sides.side(throw.word) if throw.word else thrower
        except LawError:
            # A player's name may hold anything, figures and semicolons included.
            if not (named := self.sides.split_name(text)):
                raise
            side, rest = named
            head, _, clauses = rest.partition(";")
            throw = _read_throw(head)
            if throw.word:
                raise
        return self._parts(side, throw.dice, throw.rest, head, clauses)

    def _read_cells(self, side: Side, dice: Dice, play: str, clauses: Sequence[str]) -> Parts:
        _check_length(play + "".join(clauses))
        typed, _, own_clauses = play.partition(";")
        return self._parts(side, dice, fold(typed), typed, ";".join([own_clauses, *clauses]))

    def _parts(self, side: Side, dice: Dice, play: str, typed: str, clause_text: str) -> Parts:
        """`play` is folded, and may run on into clauses. `typed` is the text that holds it."""
        if start := _CLAUSE_START.search(play):
            play, clause_text = play[: start.start()], f"{play[start.start() :]};{clause_text}"
        clauses = self._read_clauses(clause_text) if clause_text else NO_CLAUSES
        # Backgammon's star for a hit says nothing that the laws do not.
        play = (play.replace("*", "") or play).strip(" ,.")
        if judged := _JUDGED.fullmatch(play):
            play, clauses = judged[1], clauses._replace(judgement=judged[2])
        return Parts(side, dice, _read_any_play(play, typed, self.numbering, side), clauses)

    def _read_clauses(self, text: str) -> Clauses:
        counts: dict[tuple[str, Side | None], int] = {}
        score = None
        for part in _BETWEEN_CLAUSES.split(fold(text)):
            if not (clause := part.strip(" ,.")):
                continue
            side, count = None, 0
            if match := _POINTS_CLAUSE.fullmatch(clause):
                word, count = _CLAUSE_WORDS[match["word"]], int(match["count"])
            elif match := _SIDE_CLAUSE.fullmatch(clause):
                word, count = _CLAUSE_WORDS[match["word"]], int(match["count"])
                side = self.sides.side(match["side"].strip(" :"))
            elif clause in SPELLINGS["fausse-case"]:
                word = "fausse-case"
            elif clause.startswith("score"):
                word, score = "score", Score.parse(clause.removeprefix("score").lstrip(" :="))
            else:
                raise LawError("unreadable-clause", recorded=clause)
            if (word, side) in counts:
                raise LawError("repeated-clause", recorded=clause)
            counts[word, side] = count

        def by_side(wanted: str) -> tuple[tuple[Side, int], ...]:
            return tuple((side, n) for (word, side), n in counts.items() if word == wanted and side)

        return Clauses(
            marks=counts.get(("marks", None)),
            gives=counts.get(("gives", None)),
            ecoles=by_side("ecole"),
            trous=by_side("trous"),
            fausse_case=("fausse-case", None) in counts,
            score=score,
        )


@lru_cache(maxsize=256)
def has_readable_play(text: str, names: Names) -> bool:
    """Return whether a line gives dice and then a play, in one numbering or another."""
    for bare in (text, split_asides(text)[0]):
        for candidate in (bare, *after_side(fold(bare), names)):
            with suppress(LawError):
                rest = _read_throw(candidate.partition(";")[0]).rest
                play = _CLAUSE_START.split(rest)[0].replace("*", "").strip(" ,.!?")
                if any(_is_play(play, bare, numbering) for numbering in NUMBERINGS.values()):
                    return True
    return False


def _is_play(play: str, typed: str, numbering: Numbering) -> bool:
    try:
        _read_any_play(play, typed, numbering, Side.WHITE)
    except LawError:
        return False
    return True


def _check_length(text: str) -> None:
    if len(text) > LONGEST_TURN:
        raise LawError("turn-too-long", limit=LONGEST_TURN)


def _opens_with_throw(text: str, names: Names) -> bool:
    rests = after_side(fold(text[:LONGEST_TURN]), names)
    return any(_LIKELY_DICE.match(rest.lstrip(" ,")) for rest in rests)


def _with_asides(parts: Parts, asides: tuple[str, ...]) -> Parts:
    """An aside on the checkers may tell the other half of a doublet, so none is presumed."""
    play = parts.play
    if isinstance(play, Phrase) and any(_OF_CHECKERS.search(fold(aside)) for aside in asides):
        play = replace(play, partial=True)
    return parts._replace(play=play, asides=asides)


@lru_cache(maxsize=8_192)
def _read_throw(text: str) -> _Throw:
    if not (match := _THROW.fullmatch(fold(text))):
        raise LawError("no-dice", recorded=text.strip())
    return _Throw(match["side"].strip(" :,.-"), _dice(match), match["play"])


def dice_in(text: str) -> Dice | None:
    """Return the first dice in a turn, if it has any."""
    try:
        return _read_throw(text[:LONGEST_TURN].partition(";")[0]).dice
    except LawError:
        return None


def split_at_play(text: str) -> tuple[str, str, str]:
    """Return a turn's folded text in three parts: up to the play, the play, and the clauses."""
    head, semicolon, clauses = fold(text).partition(";")
    if start := _CLAUSE_START.search(head):
        head, clauses = head[: start.start()], f"{head[start.start() :]};{clauses}"
        semicolon = ";"
    cut = match.start("play") if (match := _THROW.fullmatch(head)) else len(head)
    return head[:cut], head[cut:], semicolon + clauses


@lru_cache(maxsize=512)
def read_dice(text: str) -> Dice:
    """Return the dice that a text gives alone. Raises LawError if it gives none."""
    if not (match := _DICE.fullmatch(fold(without_comments(text)))):
        raise LawError("not-dice", recorded=text)
    return _dice(match)


def _dice(match: re.Match[str]) -> Dice:
    if match["doublet"]:
        return _DOUBLETS[match["doublet"]]
    faces = match["digits"] or (match["one"] or match["double"], match["other"] or match["double"])
    one, other = (TYPED_FACES.get(face) or int(face) for face in faces)
    try:
        return Dice.of(one, other)
    except ValueError:
        raise LawError("not-dice", recorded=f"{one}-{other}") from None


def _read_any_play(play: str, typed: str, numbering: Numbering, thrower: Side) -> Play:
    """Read a play as moves, or else as words. `typed` is the text that holds the folded `play`."""
    if play.endswith(PARTIAL):
        words = _as_typed(play.removesuffix(PARTIAL), typed)
        return replace(read_phrase(words, numbering, thrower), partial=True)
    try:
        moves = read_play(play, numbering, thrower)
    except LawError:
        words = _as_typed(play, typed)
        has_word = re.search("[a-z]{2}", play) or words.startswith(("à", "À"))
        if _PLAY_START.match(play) or not has_word:
            raise  # This is a slip in the moves.
        return read_phrase(words, numbering, thrower)
    if isinstance(moves, tuple) and play.startswith(("de ", "du ")):
        # With a doublet, `de 7 en 8` may mean two checkers, which only the laws can tell.
        with suppress(LawError):
            return read_phrase(_as_typed(play, typed), numbering, thrower)
    return moves


def _as_typed(play: str, typed: str) -> str:
    """Return the words of a folded play with their capitals and accents."""
    for word in re.finditer(r"(?<![\w'’])\w", typed):
        rest = typed[word.start() :]
        if fold(rest[: 2 * len(play)]).startswith(play):
            end = next(n for n in range(len(rest) + 1) if fold(rest[:n]).startswith(play))
            return " ".join(rest[:end].split())
    return play


@lru_cache(maxsize=16_384)
def read_play(text: str, numbering: Numbering, thrower: Side) -> Moves | Action:
    """Return the moves of a folded play, in canonical order. Raises LawError if it has none."""
    if (action := _ACTIONS.get(text.strip("()[] "))) is not None:
        return action
    if numbering.name == "lepeintre" and _LETTER_PAIRS.fullmatch(text):
        text = re.sub(r"\b(?!et )(\w)(\w)", r"\1-\2", text)
    moves: list[Move] = []
    end = 0
    while (gap := _BETWEEN_MOVES.match(text, end)) and gap.end() < len(text):
        match = _MOVE.match(text, gap.end())
        if not match or len(moves) > CHECKERS or text[match.end() : match.end() + 1].isalnum():
            raise LawError("unreadable-play", recorded=text)
        moves += [_move(match[1], numbering, thrower, text)] * (2 if match[2] else 1)
        end = match.end()
    if not moves:
        raise LawError("no-play")
    if len(moves) > CHECKERS + 1:
        raise LawError("unreadable-play", recorded=text)
    return in_order(tuple(moves))


def _move(text: str, numbering: Numbering, thrower: Side, play: str) -> Move:
    labels = _BETWEEN_POINTS.split(text)
    if len(labels) not in (2, 3):
        raise LawError("unreadable-play", recorded=play)
    points = []
    for label in labels:
        if not (point := OFF if label in SPELLINGS["off"] else numbering.point(label, thrower)):
            raise LawError("no-such-point", recorded=label.upper(), numbering=numbering.name)
        points.append(point)
    return Move(points[0], points[-1], *points[1:-1])
