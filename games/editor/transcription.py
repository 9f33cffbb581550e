"""The changes that the editor makes. The text is its only state, and travels with each request."""

from bisect import bisect_right
from contextlib import suppress
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from engine.files.text import split_lines
from engine.findings import LawError
from engine.laws.dice import Dice
from engine.laws.moves import Moves
from engine.laws.side import WHITE, Side
from engine.notation.comments import write_comment
from engine.notation.diagrams import start_of
from engine.notation.numbering import NUMBERINGS
from engine.notation.order import OrderOfPlay
from engine.notation.record import Action, Clauses, Record, Tag, Turn, Unreadable
from engine.notation.writer import numbering_of, write_clauses, write_game, write_variation
from engine.referee.game import Replay, in_moves, replay
from engine.referee.state import State
from engine.referee.turn import Halt, JudgedTurn, judge_turn
from games.editor import splicing, texts
from games.editor.annotations import annotated
from games.errors import Refusal


def _names_points(record: Record) -> bool:
    """A Diagram that cannot be read may be waiting for its numbering."""
    with suppress(LawError):
        if record.book_tag("Diagram") and start_of(record):
            return True
    return any(turn.play and not isinstance(turn.play, Action) for turn in record.turns)


class Transcription:
    """A text, and the place in it that is being worked on.

    `index` is the turn that holds `line`, or the number of turns if the line is past them all.
    `lines` gives the line of each turn. Every change returns a new Transcription. A canonical
    text stays canonical, and an untidy one keeps its other lines as they were typed.
    """

    def __init__(self, text: str, line: int | None = None, first: Side = WHITE) -> None:
        self.text, self.first = "\n".join(split_lines(text)), first
        self.record = texts.read(self.text)
        self.lines = list(map(texts.line_of, self.record.entries))
        self.index = len(self.lines)
        if self.lines and line and self.lines[0] <= line <= self.text.rstrip().count("\n") + 1:
            self.index = bisect_right(self.lines, line) - 1
        if len(set(self.lines)) < len(self.lines):  # A line must name one turn.
            self.text = self.record.text
            self.record = texts.read(self.text)
            self.lines = list(map(texts.line_of, self.record.entries))
        self.numbering = numbering_of(self.record)

    @cached_property
    def game(self) -> Replay:
        return replay(self.record)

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
        written = texts.number_of(self._entry) if self._entry else None
        return (written or self.latest + 1) + self.appending

    def attempt(self, dice: Dice, play: Moves | Action) -> JudgedTurn | None:
        if not (state := self.state):
            return None
        try:
            return judge_turn(state, Turn(self.number, state.thrower, dice, play), self.game.terms)
        except Halt:
            return None

    def enter(
        self, dice: Dice, play: str, *, fausse_case: bool, with_marks: bool
    ) -> "Transcription":
        """Write a turn, lawful or not.

        One that is entered again keeps its clauses, comments and variations.
        """
        old = None if self.appending else self.subject
        # The old judgement was that of another play.
        clauses = (old.clauses if old else Clauses())._replace(
            judgement="", fausse_case=fausse_case
        )
        if not old or old.dice != dice:  # The old marks were those of another throw.
            marked = self._points_marked(dice, play) if with_marks else {}
            clauses = clauses._replace(marks=marked.get("throw"), gives=marked.get("gift"))
        # The play is as the user typed it, so only the reader can make a turn of it.
        typed = f"{self.number}. {self.thrower.title()} {dice}: {' '.join(play.split())}"
        typed += write_clauses(clauses)
        if old:
            typed += "".join(f" {write_comment(comment)}" for comment in old.comments)
            typed += "".join(f"\n{write_variation(v, self.numbering)}" for v in old.variations)
        entries = texts.read_entries(self.record, typed)
        record = texts.with_entries(self.record, self.index, entries)
        return self.with_record(record, self.index + len(entries))

    def _points_marked(self, dice: Dice, play: str) -> dict[str, int]:
        """Return what a throw makes each side mark here, by the reason for the mark."""
        thrown = self.attempt(dice, Action.LEAVES if play == Action.LEAVES else Action.END)
        return {mark.reason: mark.points for mark in thrown.marks} if thrown else {}

    def annotate(self, fields: dict[str, Any]) -> "Transcription":
        if not self.subject:
            raise Refusal(_("There is no turn here yet. Enter the turn first."), "line")
        return self.with_subject(annotated(self.subject, fields), self.index)

    def set_tag(self, name: str, value: str) -> "Transcription":
        """Change, add or, with an empty value, remove a tag."""
        value = " ".join(value.splitlines())
        if name == "Numbering" and (value or "own") in NUMBERINGS:
            return self._renumbered(value or "own")
        return self._with_tag(name, value)

    def _with_tag(self, name: str, value: str) -> "Transcription":
        values = {tag.name: tag.value for tag in self.record.tags} | {name: value}
        tags = tuple(Tag(*pair) for pair in values.items() if value or pair[0] != name)
        return self.with_record(self.record._replace(tags=tags), self.index)

    def _renumbered(self, name: str) -> "Transcription":
        """A new numbering rewrites the turns and any Diagram, so that they keep their sense."""
        for tag in self.record.tags:
            if tag.name == "Numbering" and tag.value and tag.value not in NUMBERINGS:
                # The name was mistyped, so the turns were misread: they must stay as typed.
                lines = self.text.split("\n")
                lines[tag.line - 1] = name.join(lines[tag.line - 1].rsplit(tag.value, 1))
                return self._with_text("\n".join(lines), self.index)
        if not _names_points(self.record):
            return self._with_tag("Numbering", name if name != "own" else "")
        if unread := [entry for entry in self.record.walk() if isinstance(entry, Unreadable)]:
            message = _(
                "Line %(line)d cannot be read, so the turns cannot be renumbered. Correct that "
                "line first. If the turns are already typed in this numbering, add the line "
                '[Numbering "%(name)s"] at the top of the text instead.'
            )
            raise Refusal(message % {"line": unread[0].finding.line, "name": name}, "tag")
        return self._with_text(write_game(in_moves(self.record), NUMBERINGS[name]), self.index)

    def with_subject(self, turn: Turn, index: int) -> "Transcription":
        """Put `turn` in place of the `subject`, and go on at the turn at `index`."""
        return self.with_record(texts.with_entries(self.record, self.latest, (turn,)), index)

    def with_record(self, record: Record, index: int) -> "Transcription":
        return self._with_text(splicing.rewritten(self.text, self.record, record), index)

    def tidied(self) -> "Transcription":
        """Return the same game in canonical form."""
        return self._with_text(texts.write(self.record), self.index)

    def _with_text(self, text: str, index: int) -> "Transcription":
        work = Transcription(text, first=self.first)
        work.index = min(index, len(work.lines))
        return work
