"""Join two people's changes to one game: turn by turn, and tag by tag."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Generic, Literal, NamedTuple, TypeVar

from django.utils.translation import gettext as _

from engine.findings import LawError
from engine.notation.numbering import Numbering
from engine.notation.record import Record, Tag, Turn
from engine.notation.writer import numbering_of, renumbered_tags, write_lines
from engine.referee.game import in_moves
from games.editor.alignment import Slot, slots
from games.editor.texts import Entry, number_of
from games.labels.titles import TAG_TITLES
from games.labels.turns import in_readers_words

Answer = Literal["mine", "theirs"]
T = TypeVar("T")
U = TypeVar("U")


class Question(NamedTuple):
    """A part of the game that both changed, in different ways. An empty version removes it."""

    key: str
    title: str
    mine: str
    theirs: str


class Merged(NamedTuple):
    """The `record` holds my version of each part that is still in `questions`."""

    record: Record
    questions: list[Question]


class _Versions(NamedTuple, Generic[T]):
    base: T
    mine: T
    theirs: T

    def map(self, change: Callable[[T], U]) -> "_Versions[U]":
        return _Versions(change(self.base), change(self.mine), change(self.theirs))

    @property
    def clash(self) -> bool:
        return self.base != self.mine != self.theirs != self.base

    @property
    def changed_by(self) -> Answer:
        return "theirs" if self.mine == self.base else "mine"

    def of(self, who: Answer) -> T:
        return self.mine if who == "mine" else self.theirs


def merge(base: Record, mine: Record, theirs: Record, answers: Mapping[str, Answer]) -> Merged:
    """Return `base` with the changes of both. `answers` settles questions, by their keys."""
    return _Merger(_Versions(base, mine, theirs), answers).merged()


class _Merger:
    def __init__(self, records: _Versions[Record], answers: Mapping[str, Answer]) -> None:
        numberings = records.map(numbering_of)
        self.numbering = numberings.of(numberings.changed_by)
        # A play told in words names its points in one numbering, and cannot be renumbered.
        self.records = records.map(in_moves) if len(set(numberings)) > 1 else records
        self.answers = answers
        self.questions: list[Question] = []

    def merged(self) -> Merged:
        record = Record(self.tags(), self.opening_comments(), self.entries())
        return Merged(record, self.questions)

    def settle(self, key: str, title: str, written: _Versions[str]) -> Answer:
        """Return whose version of a part is kept, and note the question if there is one."""
        if not written.clash:
            return written.changed_by
        if key not in self.answers:
            self.questions.append(Question(key, title, written.mine, written.theirs))
        return self.answers.get(key, "mine")

    def tags(self) -> tuple[Tag, ...]:
        tags = self.records.map(lambda record: _tags_in(record, self.numbering))
        merged = []
        for name in tags.theirs | tags.mine:
            values = _Versions(*(each.get(name, "") for each in tags))
            who = self.settle(f"tag {name}", str(TAG_TITLES.get(name, name)), values)
            if name in tags.of(who):
                merged.append(Tag(name, values.of(who)))
        names = self.records.map(lambda record: record.tag("Numbering"))
        if name := names.of(self.records.map(numbering_of).changed_by):
            merged.append(Tag("Numbering", name))
        return tuple(merged)

    def opening_comments(self) -> tuple[str, ...]:
        written = self.records.map(lambda record: "\n\n".join(record.comments))
        who = self.settle("comments", _("The comment before the first turn"), written)
        return self.records.of(who).comments

    def entries(self) -> tuple[Entry, ...]:
        base = self.records.base
        by_slot = self.records.map(
            lambda record: dict(zip(slots(base, record), record.entries, strict=True))
        )
        merged = (
            self.entry(slot, _Versions(*(each.get(slot) for each in by_slot)))
            for slot in sorted(by_slot.mine | by_slot.theirs)
        )
        return tuple(entry for entry in merged if entry)

    def entry(self, slot: Slot, entries: _Versions[Entry | None]) -> Entry | None:
        """A turn's number is merged apart, since adding a turn renumbers all the later ones."""
        numbers = entries.map(lambda entry: number_of(entry) if entry else None)
        number = numbers.of(numbers.changed_by) or numbers.mine or numbers.theirs

        def renumbered(entry: Entry | None) -> Entry | None:
            return _with_number(entry, number) if isinstance(entry, Turn) and number else entry

        entries = entries.map(renumbered)
        title = _("Turn %(number)d") % {"number": number} if number else _("An unreadable line")
        key = f"turn {slot.origin}+{slot.added}"
        return entries.of(self.settle(key, title, entries.map(self.written)))

    def written(self, entry: Entry | None) -> str:
        lines = write_lines(Record(entries=(entry,)), self.numbering) if entry else []
        return in_readers_words("\n".join(lines))


def _with_number(turn: Turn, number: int) -> Turn:
    """Return the turn under another number. The turns of its variations move with it."""
    shift = number - turn.number
    variations = tuple(
        variation._replace(
            entries=tuple(
                _with_number(each, each.number + shift) if isinstance(each, Turn) else each
                for each in variation.entries
            )
        )
        for variation in turn.variations
    )
    return turn._replace(number=number, variations=variations)


def _tags_in(record: Record, numbering: Numbering) -> dict[str, str]:
    """Return the tags but Numbering, with a Diagram in `numbering` if it can be read."""
    with suppress(LawError):
        return renumbered_tags(record, numbering)
    return renumbered_tags(record, numbering_of(record))
