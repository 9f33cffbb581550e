"""What the preview lists of a file's results: the new, the unchanged and the changed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.notation.record import Record
from games.catalogue import spellings
from games.intake.decisions import FileResults, version_of
from games.intake.matching import Kind, Match
from games.models import Event, Player, Upload

MOST_ROWS = 100
_MOST_REMARKS = 10


class Row(NamedTuple):
    """`answer` says whether the row is to correct its stored result. It is None until asked."""

    match: Match
    may_edit: bool
    answer: bool | None

    @property
    def version(self) -> str:
        return version_of(self.match)

    @property
    def is_ticked(self) -> bool:
        """A changed score is proposed as a correction."""
        return self.match.kind is Kind.CHANGED if self.answer is None else self.answer


@dataclass
class Group:
    rows: list[Row] = field(default_factory=list)

    @property
    def shown(self) -> list[Row]:
        return self.rows[:MOST_ROWS]

    @property
    def editable(self) -> list[Row]:
        return [row for row in self.rows if row.may_edit]

    @property
    def versions(self) -> str:
        return ",".join(row.version for row in self.rows)

    @property
    def hidden(self) -> int:
        return max(len(self.rows) - MOST_ROWS, 0)


class ResultsPreview:
    """`records` are the file's results, by their places among its games."""

    def __init__(self, upload: Upload, records: Mapping[int, Record]) -> None:
        results, sender = FileResults(upload, records.items()), upload.batch.owner
        results.compare()
        groups = {kind: Group() for kind in Kind}
        self.short, self.against_self = Group(), Group()
        for place, match in results.comparison.matches.items():
            may_edit = bool(match.stored and match.stored.game.may_be_edited_by(sender))
            row = Row(match, may_edit, results.answer(match) if match.stored else None)
            groups[match.kind].rows.append(row)
            if match.kind is Kind.NEW or (may_edit and match.kind in (Kind.CHANGED, Kind.PROBABLE)):
                self.short.rows += [row] if results.unreached_goal(match, records[place]) else []
                self.against_self.rows += [row] if match.sent.meets_himself else []
        self.new, self.unchanged = groups[Kind.NEW], groups[Kind.UNCHANGED]
        self.changed, self.probable = groups[Kind.CHANGED], groups[Kind.PROBABLE]
        self.deleted = groups[Kind.DELETED]
        # A file that repeats nothing is no second sending, so it need not have the other results.
        is_sent_again = self.unchanged.rows or self.changed.rows
        self.left_out = results.comparison.unmatched[:_MOST_REMARKS] if is_sent_again else []
        self.lookalikes = _lookalikes(upload, list(records.values()))


def _lookalikes(upload: Upload, records: list[Record]) -> list[tuple[str, list[str]]]:
    """Return the new names of players and events that resemble others, each pair once."""
    players = {each.tag(side): None for each in records for side in ("White", "Black")}
    events = {each.tag("Event"): None for each in records}
    found: dict[str, list[str]] = {}
    for model, names in ((Player, players), (Event, events)):
        near = spellings.near_matches(model, list(filter(None, names)), upload.batch.owner)
        for name, others in reversed(near.items()):
            if not all(name in found.get(other, ()) for other in others):
                found[name] = others
    return list(found.items())[:_MOST_REMARKS]
