"""Between a text and its record. The editor changes records, and writes them in canonical form."""

from engine.files.text import split_lines
from engine.findings import UnreadableFile
from engine.importing.text.game import read_as_one, read_text
from engine.notation.record import Record, Turn, Unreadable
from engine.notation.writer import numbering_of, write_game
from games.archive.revisions import read_one_game
from games.errors import Refusal
from games.models import Revision

Entry = Turn | Unreadable


def read(text: str) -> Record:
    """Return the game in a text, however it was typed. A text with no game yet is an empty one.

    Raises Refusal if the text holds two games, or is past a limit.
    """
    try:
        return read_one_game(text)
    except Refusal:
        if _holds_a_game(text):
            raise
    return read_as_one(enumerate(split_lines(text), 1))


def _holds_a_game(text: str) -> bool:
    try:
        next(read_text(text))
    except UnreadableFile as error:
        return error.law not in ("empty-file", "no-game")
    return True


def write(record: Record) -> str:
    """Return the canonical text, in the record's own numbering. An empty record has none."""
    if not (record.tags or record.comments or record.entries):
        return ""
    return write_game(record, numbering_of(record))


def of_revision(revision: Revision) -> str:
    """Return the text that drafts and repairs of a revision start from."""
    return revision.canonical


def read_entries(record: Record, lines: str) -> tuple[Entry, ...]:
    """Return the turns in `lines`, read with the players and the numbering of `record`."""
    return read(f"{write(Record(record.tags))}\n{lines}").entries


def with_entries(record: Record, index: int, entries: tuple[Entry, ...]) -> Record:
    """Return the record with `entries` in place of the one at `index`, or after the last."""
    return record._replace(
        entries=(*record.entries[:index], *entries, *record.entries[index + 1 :])
    )


def line_of(entry: Entry) -> int:
    return entry.line if isinstance(entry, Turn) else entry.finding.line


def number_of(entry: Entry) -> int | None:
    """Return the turn's number. A line that cannot be read may have none."""
    return entry.number if isinstance(entry, Turn) else entry.finding.turn
