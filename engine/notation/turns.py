"""The parts of a turn: side, dice, play and clauses.

The same few thousand spellings come back in every game, so each part is cached.
"""

import re
from functools import cache, lru_cache

from engine.findings import LawError
from engine.laws.board import CHECKERS, OFF, POINTS, TALON
from engine.laws.dice import THROWS, Dice
from engine.laws.moves import Move, Moves, in_order
from engine.laws.score import Score
from engine.laws.side import Side
from engine.notation import words
from engine.notation.folding import fold, tidy
from engine.notation.numbering import Numbering
from engine.notation.record import NO_CLAUSES, Action, Clauses, Play

# Who is called what in one game: the usual words, and the players' names.
SideNames = tuple[tuple[str, Side], ...]
Parts = tuple[Side, Dice, Play, Clauses]

_CANONICAL_SIDES = {side.title(): side for side in Side}
_CANONICAL_DICE = {str(dice): dice for dice in THROWS}
_CANONICAL_CLAUSES = re.compile(
    r"(?:; marks ([0-9]{1,3}))?(?:; gives ([0-9]{1,3}))?(?:; score ([0-9/]++ [0-9/]++))?"
)
_NAMES_A_SIDE = re.compile("cole|trou", re.IGNORECASE)
_HEAD = re.compile(rf"(?P<side>.{{0,120}}?)[ :,(\[]{{0,20}}{words.DICE}[)\]]? ?[:,]? ?(?P<play>.*)")
_AROUND_NAME = re.compile(
    r"^(?:m\.?|mr\.?|mrs\.?|mme|mlle|monsieur|madame) "
    r"| (?:amene|joue|fait|throw|roll|play)(?:s|nt)?$"
)
_CLAUSE_START = re.compile(words.CLAUSE_START)
_MOVE = re.compile(rf"({words.MOVE})[)\]]?(?: ?(\( ?2 ?\)|[x×] ?2\b))?")
_BETWEEN_MOVES = re.compile(f"{words.BETWEEN_MOVES}*+")
_JUDGED = re.compile(r"(.*[^!? ]) ?([!?]{1,2})")
_LETTER_PAIRS = re.compile(r"[a-y]{2}(?:[ ,]++(?:et )?[a-y]{2})*+")
_ACTIONS: dict[str, Moves | Action] = {
    **dict.fromkeys(words.LEAVES, Action.LEAVES),
    **dict.fromkeys(words.END, Action.END),
    **dict.fromkeys(words.NONE, ()),
    "?": Action.OMITTED,
}
_COUNT = r"[ :=]*+([0-9]{1,3})(?: ?(?:points?|pts?))?"
_POINTS_CLAUSE = re.compile(rf"(marks?|marque|gives?|donne){_COUNT}")
_SIDE_CLAUSE = re.compile(rf"(ecole|trou)s?[ :]++(.{{1,200}}?) {_COUNT}")


@lru_cache(maxsize=32_768)
def read_plain_turn(body: str, numbering: Numbering) -> Parts | None:
    """Read a turn that means the same in any game, as canonical ones do. None for any other."""
    head, _, tail = body.partition(";")
    word, _, rest = head.partition(" ")
    throw, _, play = rest.partition(": ")
    if (side := _CANONICAL_SIDES.get(word)) and (dice := _CANONICAL_DICE.get(throw)):
        try:
            clauses = _plain_clauses(tail)
            if clauses and play[:3].lower() not in ("de ", "du "):
                return side, dice, read_play(fold(play), numbering, side), clauses
        except LawError:
            pass
    return None


@lru_cache(maxsize=8_192)
def _plain_clauses(tail: str) -> Clauses | None:
    if not tail:
        return NO_CLAUSES
    if match := _CANONICAL_CLAUSES.fullmatch(f";{tail}"):
        marks, gives = (int(count) if count else None for count in match.group(1, 2))
        return Clauses(marks, gives, score=Score.parse(match[3]) if match[3] else None)
    return None if _NAMES_A_SIDE.search(tail) else read_clauses(tail, ())


@lru_cache(maxsize=8_192)
def read_head(text: str) -> tuple[str, Dice, str, str, str]:
    """Split what stands before the first `;`: the side's word, dice, play, judgement, clauses."""
    if not (match := _HEAD.fullmatch(fold(text))):
        raise LawError("no-dice", recorded=text.strip())
    play, clauses = match["play"], ""
    if start := _CLAUSE_START.search(play):
        play, clauses = play[: start.start()], play[start.start() :]
    # Backgammon's star for a hit says nothing that the laws do not.
    play, judgement = (play.replace("*", "") or play).strip(" ,."), ""
    if judged := _JUDGED.fullmatch(play):
        play, judgement = judged.groups()
    return match["side"].strip(" :,.-"), _dice(match), play, judgement, clauses


def read_dice(text: str) -> Dice:
    if not (match := re.fullmatch(words.DICE, fold(tidy(text)))):
        raise LawError("not-dice", recorded=text)
    return _dice(match)


def _dice(match: re.Match[str]) -> Dice:
    if match["doublet"]:
        return Dice(*[words.DOUBLETS[match["doublet"]]] * 2)
    faces = match["digits"] or (match["one"] or match["double"], match["other"] or match["double"])
    one, other = (words.FACES.get(face) or int(face) for face in faces)
    try:
        return Dice.of(one, other)
    except ValueError:
        raise LawError("not-dice", recorded=f"{one}-{other}") from None


@lru_cache(maxsize=16_384)
def read_play(text: str, numbering: Numbering, thrower: Side) -> Moves | Action:
    """Read a folded play, giving its moves in canonical order."""
    plain = [_plain_moves(numbering, thrower).get(move) for move in text.split(" ", 2)]
    if None not in plain:
        return in_order(tuple(filter(None, plain)))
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
    return in_order(tuple(moves))


@cache
def _plain_moves(numbering: Numbering, thrower: Side) -> dict[str, Move]:
    """Each move of one die or both, as it is written. Nearly all plays are two of these."""
    labels = [numbering.label(point, thrower).lower() for point in range(TALON, OFF + 1)]
    return {
        f"{labels[start - 1]}-{labels[end - 1]}": Move(start, end)
        for start in POINTS
        for end in range(start + 1, min(start + 12, OFF) + 1)
    }


def _move(text: str, numbering: Numbering, thrower: Side, play: str) -> Move:
    labels = re.split(f"{words.ARROW}| ", text)
    if len(labels) not in (2, 3):
        raise LawError("unreadable-play", recorded=play)
    points = []
    for label in labels:
        if not (point := OFF if label in words.OFF else numbering.point(label, thrower)):
            raise LawError("no-such-point", recorded=label.upper(), numbering=numbering.name)
        points.append(point)
    return Move(points[0], points[-1], *points[1:-1])


@lru_cache(maxsize=8_192)
def read_clauses(text: str, names: SideNames) -> Clauses:
    found: dict[tuple[str, Side | None], int] = {}
    score = None
    for clause in re.split(rf";|(?={words.CLAUSE_START})", fold(text)):
        if not (clause := clause.strip(" ,.")):
            continue
        key: tuple[str, Side | None]
        if match := _POINTS_CLAUSE.fullmatch(clause):
            key, count = ("marks" if clause[0] == "m" else "gives", None), int(match[2])
        elif match := _SIDE_CLAUSE.fullmatch(clause):
            key, count = (match[1], side_named(match[2].strip(" :"), names)), int(match[3])
        elif clause in ("fausse-case", "fausse case"):
            key, count = ("fausse-case", None), 1
        elif clause.startswith("score"):
            key, count = ("score", None), 1
            score = Score.parse(clause.removeprefix("score").lstrip(" :="))
        else:
            raise LawError("unreadable-clause", recorded=clause)
        if key in found:
            raise LawError("repeated-clause", recorded=clause)
        found[key] = count

    def by_side(word: str) -> tuple[tuple[Side, int], ...]:
        return tuple((side, n) for (name, side), n in found.items() if name == word and side)

    marks, gives = found.get(("marks", None)), found.get(("gives", None))
    return Clauses(
        marks, gives, by_side("ecole"), by_side("trou"), ("fausse-case", None) in found, score
    )


def side_named(word: str, names: SideNames) -> Side:
    known = words.SIDES | dict(names)
    if side := known.get(word) or known.get(_AROUND_NAME.sub("", word)):
        return side
    raise LawError("unknown-side", recorded=word)


def split_at_play(body: str) -> tuple[str, str, str]:
    """A turn's folded text in three: up to the play, the play, and the clauses."""
    head, semicolon, clauses = fold(body).partition(";")
    if start := _CLAUSE_START.search(head):
        head, clauses = head[: start.start()], f"{head[start.start() :]};{clauses}"
        semicolon = ";"
    cut = match.start("play") if (match := _HEAD.fullmatch(head)) else len(head)
    return head[:cut], head[cut:], semicolon + clauses
