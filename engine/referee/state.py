"""A game between two turns, and the terms on which it is played."""

import re
from typing import NamedTuple

from engine.findings import NOTICE, Finding, LawError
from engine.laws.board import NO_CHECKERS, START, Board
from engine.laws.dice import Dice
from engine.laws.options import OPTIONS, ORDINARY, Rules
from engine.laws.position import Position
from engine.laws.score import GAME, TROU, Score, Standing
from engine.laws.side import WHITE, Side
from engine.notation.diagrams import read_diagram
from engine.notation.folding import fold
from engine.notation.numbering import NUMBERINGS
from engine.notation.record import Record, Turn
from engine.notation.tags import KINDS
from engine.notation.tokens import TYPED_SIDES
from engine.notation.writer import numbering_of

# In a fragment the earlier throws are unknown, so the count starts past any that matters.
UNKNOWN_THROWS = 1_000_000
# After so many throws, earlier ones bear on the score: rencontre, and each side's six tables.
THROWS_WITH_HISTORY = frozenset({1, 4, 5})
_CHOICES = {"Variant": ("ordinaire", "a-ecrire"), "Numbering": tuple(NUMBERINGS)}
_KIND_FOR = {"Diagram": "exercise", "Final": "result"}


class Terms(NamedTuple):
    rules: Rules = ORDINARY
    a_ecrire: bool = False
    # The side whose checkers the book does not give.
    unknown: Side | None = None


class State(NamedTuple):
    """`board` is seen by `thrower`, who is about to throw; `throws` were made in this relevé."""

    thrower: Side = WHITE
    board: Board = START
    score: Score = Score()
    throws: int = 0
    releve: int = 1
    last_dice: Dice | None = None
    over: bool = False

    @property
    def position(self) -> Position:
        return Position.of(self.board, self.thrower)

    @property
    def history(self) -> tuple[int, Dice | None]:
        """Which of the thrower's throws in the relevé this is, and any throw to be matched."""
        second_throw = self.throws == 1 and self.releve == 1
        return self.throws // 2 + 1, self.last_dice if second_throw else None

    def with_thrower(self, side: Side) -> "State":
        return self._replace(thrower=side, board=self.position.seen_by(side))


def set_up(record: Record) -> tuple[Terms, State, list[Finding]]:
    """The terms and the start that a record's tags give, with a finding for each bad one."""
    terms, state, findings = Terms(a_ecrire=record.tag("Variant") == "a-ecrire"), State(), []
    for name, value, line in record.tags:
        try:
            if not value:
                continue
            if name in _CHOICES:
                _check_choice(name, value, _CHOICES[name])
            elif name == "Rules":
                for option in value.split():
                    _check_choice(name, option, OPTIONS)
                terms = terms._replace(rules=frozenset(value.split()))
            elif name == "Position":
                board = playable_position(value).seen_by(WHITE)
                state = state._replace(board=board, throws=UNKNOWN_THROWS)
                if record.tag("Numbering") in NUMBERINGS.keys() - {"own"}:
                    warning = LawError("position-numbering", numbering=record.tag("Numbering"))
                    findings.append(warning.at(NOTICE, line))
            elif name == "Kind" and value not in KINDS:
                warning = LawError("unknown-kind", recorded=value, expected=", ".join(KINDS))
                findings.append(warning.at(NOTICE, line))
            elif name == "Diagram" and record.book_tag(name):
                position, unknown = _diagram(record)
                state = state._replace(board=position.seen_by(WHITE), throws=UNKNOWN_THROWS)
                terms = terms._replace(unknown=unknown)
            elif _is_only_text(record, name, value):
                findings.append(LawError("tag-as-text", tag=name, recorded=value).at(NOTICE, line))
            elif (
                name in _KIND_FOR
                and not record.book_tag(name)
                and re.search("[0-9]:|[0-9]-", value)
            ):
                warning = LawError("needs-kind", tag=name, expected=_KIND_FOR[name])
                findings.append(warning.at(NOTICE, line))
            elif name == "Score":
                state = state._replace(score=starting_score(value, terms))
        except LawError as error:
            findings.append(error.at("bad-tag", line))
    return terms, state.with_thrower(_first_thrower(record)), findings


def _is_only_text(record: Record, name: str, value: str) -> bool:
    """Return whether a tag that would act beside this Kind has a value plainly not of its form."""
    if record.tag("Kind") not in KINDS:
        return False
    if name == "Thrower":
        return not _side_named(record, value)
    return name in ("Diagram", "Chances", "Final") and not record.book_tag(name)


def _first_thrower(record: Record) -> Side:
    """Count back from the first turn that could be read."""
    unread = 0
    for entry in record.entries:
        if isinstance(entry, Turn):
            return entry.side.other if unread % 2 else entry.side
        unread += entry.finding.turn is not None
    return _side_named(record, record.book_tag("Thrower")) or WHITE


def _side_named(record: Record, name: str) -> Side | None:
    players = {fold(record.tag(side.title())): side for side in Side}
    return (TYPED_SIDES.get(fold(name)) or players.get(fold(name))) if name else None


def _diagram(record: Record) -> tuple[Position, Side | None]:
    position, unknown = read_diagram(record.tag("Diagram"), numbering_of(record))
    if record.tag("Position") not in ("", str(position)):
        raise LawError("two-starts")
    return playable_position(str(position), unknown), unknown


def playable_position(text: str, unknown: Side | None = None) -> Position:
    position = Position.parse(text)
    for side, own in zip(Side, position, strict=True):
        if own == NO_CHECKERS and side is not unknown:
            raise LawError("position-empty", side=side)
    return position


def _check_choice(name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise LawError("tag-choice", tag=name, recorded=value, expected=", ".join(choices))


def starting_score(text: str, terms: Terms) -> Score:
    white, black = score = Score.parse(text)
    if max(white.points, black.points) >= TROU:
        raise LawError("score-points", recorded=text)
    if max(white.trous, black.trous) >= GAME and not terms.a_ecrire:
        raise LawError("score-won", recorded=text)
    if (white.bredouille and black.bredouille) or any(s.bredouille and not s.points for s in score):
        raise LawError("score-bredouille", recorded=text)

    def with_run(own: Standing, other: Standing) -> Standing:
        return own._replace(unbroken=own.trous > 0 and not other.trous)

    return Score(with_run(white, black), with_run(black, white))


def state_at(position: str, side: Side, score: str = "", throw: int = 0) -> State:
    """A state from its parts. `throw` is which of the side's throws in the relevé comes next."""
    board = playable_position(position).seen_by(side)
    # Until both have thrown, the talons tell how many throws were made.
    throws = 2 * throw - 1 if throw else UNKNOWN_THROWS
    if board.mine == START.mine and throw <= 1:
        throws = int(board != START)
    return State(side, board, starting_score(score, Terms()) if score else Score(), throws, 2)
