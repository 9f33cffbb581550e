"""The changes that the editor makes. The text is its only state, and travels with each request."""

from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _

from engine.findings import LawError, UnreadableFile
from engine.laws.dice import Dice
from engine.laws.moves import Moves
from engine.laws.side import WHITE, Side
from engine.notation import editing
from engine.notation.comments import write_comment
from engine.notation.diagrams import start_of
from engine.notation.numbering import NUMBERINGS
from engine.notation.order import OrderOfPlay
from engine.notation.reader import read_text
from engine.notation.record import Action, Clauses, Record, Turn, Unreadable
from engine.notation.writer import (
    numbering_of,
    write_clauses,
    write_game,
    write_turn,
)
from engine.referee.game import in_moves, replay
from engine.referee.marking import points_due
from engine.referee.state import State
from engine.referee.turn import Halt, JudgedTurn, judge_turn
from games.archive.revisions import read_one_game
from games.editor.annotations import as_clauses
from games.errors import Refusal

_CLAUSE_FOR = {"throw": "marks", "gift": "gives"}


def _read(text: str) -> Record:
    """A text with no game in it yet is an empty game."""
    try:
        next(read_text(text))
    except UnreadableFile as error:
        if error.law in ("empty-file", "no-game"):
            return Record()
    read_one_game(text)
    return editing.read_spread(text)


def _names_points(record: Record) -> bool:
    """A Diagram that cannot be read may be waiting for its numbering."""
    with suppress(LawError):
        if record.book_tag("Diagram") and start_of(record):
            return True
    return any(turn.play and not isinstance(turn.play, Action) for turn in record.turns)


class Transcription:
    """A text, and the place in it that is being worked on.

    `index` is the turn that holds `line`, or the number of turns if the line is past them all.
    """

    def __init__(self, text: str, line: int | None = None, first: Side = WHITE) -> None:
        self.text, self.first = editing.spread(text), first
        self.record = _read(self.text)
        self.game = replay(self.record)
        self.numbering = numbering_of(self.record)
        self._statements = {statement[1]: statement for statement in self.record.entry_statements}
        self.lines = list(self._statements)
        self.index = len(self.lines)
        if self.lines and line and self.lines[0] <= line <= self.text.rstrip().count("\n") + 1:
            self.index = sum(start <= line for start in self.lines) - 1

    @property
    def appending(self) -> bool:
        return self.index == len(self.lines)

    @property
    def state(self) -> State | None:
        """The game before the turn in hand; None if a fault comes earlier."""
        if self.index > len(self.game.turns) or any(
            f.code == "bad-tag" for f in self.game.findings
        ):
            return None
        if self.index:
            return self.game.turns[self.index - 1].after
        return self.game.start if self.lines else self.game.start.with_thrower(self.first)

    @property
    def thrower(self) -> Side:
        earlier = self.record.entries[: self.index]
        return self.state.thrower if self.state else OrderOfPlay().next_thrower(earlier)

    @property
    def latest(self) -> int:
        """The index of the turn in hand or, at the end, of the one just entered."""
        return self.index - self.appending

    @property
    def _entry(self) -> Turn | Unreadable | None:
        return self.record.entries[self.latest] if self.lines else None

    @property
    def subject(self) -> Turn | None:
        """The turn that clauses and comments go on."""
        return self._entry if isinstance(self._entry, Turn) else None

    @property
    def number(self) -> int:
        entry = self._entry
        written = entry.number if isinstance(entry, Turn) else entry and entry.finding.turn
        return (written or self.latest + 1) + self.appending

    def attempt(self, dice: Dice, play: Moves | Action) -> JudgedTurn | None:
        if not (state := self.state):
            return None
        try:
            return judge_turn(state, Turn(self.number, state.thrower, dice, play), self.game.terms)
        except Halt:
            return None

    def own_comments(self, line: int) -> tuple[str, ...]:
        return editing.own_comments(self._statements[line])

    def enter(
        self, dice: Dice, play: str, *, fausse_case: bool, with_marks: bool
    ) -> "Transcription":
        """Write a turn, lawful or not. One that is entered again keeps its clauses and comments."""
        turn = f"{self.number}. {self.thrower.title()} {dice}: {' '.join(play.split())}"
        faulty = write_clauses(Clauses(fausse_case=fausse_case))
        marks = self._marks(dice, play) if with_marks else ""
        if self.appending:
            return Transcription(editing.append_line(self.text, self.record, turn + marks + faulty))
        line, old = self.lines[self.index], self.subject
        if old:  # The old judgement was that of another play.
            old = old._replace(clauses=old.clauses._replace(judgement=""))
        if old and old.dice == dice:
            turn += write_clauses(old.clauses._replace(fausse_case=fausse_case))
        elif old:  # The old marks were those of another throw.
            turn += marks + write_clauses(
                old.clauses._replace(marks=None, gives=None, fausse_case=fausse_case)
            )
        else:
            turn += marks + faulty
        turn = " ".join([turn, *map(write_comment, self.own_comments(line))])
        return self._with_line(line, turn, self.index + 1)

    def _marks(self, dice: Dice, play: str) -> str:
        thrown = self.attempt(dice, Action.LEAVES if play == Action.LEAVES else Action.END)
        return "".join(
            f"; {_CLAUSE_FOR[m.reason]} {m.points}" for m in (thrown.marks if thrown else ())
        )

    def annotate(self, fields: dict[str, Any]) -> "Transcription":
        if not (turn := self.subject):
            raise Refusal(_("There is no turn here to annotate."), "line")
        comments = self.own_comments(turn.line)
        if fields["comment"] != " ".join(comments):
            comments = (fields["comment"],) if fields["comment"] else ()
        clauses = as_clauses(fields)._replace(
            judgement=fields.get("judgement", turn.clauses.judgement)
        )
        written = write_turn(turn._replace(clauses=clauses, comments=comments), self.numbering)
        return self._with_line(turn.line, written, self.index)

    def remark(self) -> "Transcription":
        """Give each turn the marks that it is due, except where an école shows a real fault."""
        changes = {}
        for judged in self.game.turns:
            turn = judged.turn
            if not turn.clauses.ecoles and any(
                f.code.startswith("marked-") for f in judged.findings
            ):
                marks, gives = points_due(turn, judged.jans)
                clauses = turn.clauses._replace(marks=marks or None, gives=gives or None)
                mended = turn._replace(clauses=clauses, comments=self.own_comments(turn.line))
                changes[self._statements[turn.line]] = write_turn(mended, self.numbering)
        return self.with_text(editing.replace_statements(self.text, changes), self.index)

    def set_tag(self, name: str, value: str) -> "Transcription":
        """A new numbering rewrites the turns and any Diagram, so that they keep their sense."""
        numbering = NUMBERINGS.get(value or "own") if name == "Numbering" else None
        if numbering and _names_points(self.record) and self.record.tag(name) in ("", *NUMBERINGS):
            if unread := [e for e in self.record.walk() if isinstance(e, Unreadable)]:
                message = _(
                    "Line %(line)d cannot be read, so the turns cannot be renumbered. Mend it "
                    "first or, if they are already typed in that numbering, add the tag to the "
                    "text."
                )
                raise Refusal(message % {"line": unread[0].finding.line}, "tag")
            return self.with_text(write_game(in_moves(self.record), numbering), self.index)
        return self.with_text(editing.set_tag(self.text, self.record, name, value), self.index)

    def _with_line(self, line: int, written: str, index: int) -> "Transcription":
        changes = {self._statements[line]: written}
        return self.with_text(editing.replace_statements(self.text, changes), index)

    def with_text(self, text: str, index: int) -> "Transcription":
        work = Transcription(text, first=self.first)
        work.index = min(index, len(work.lines))
        return work
