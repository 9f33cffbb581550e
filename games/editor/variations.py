"""Add to, promote and delete the variations of the turn in hand."""

from django.utils.translation import gettext as _

from engine.notation import editing
from engine.notation.record import Record, Turn
from engine.notation.statements import VARIATION, Statement
from engine.notation.writer import write_game, write_variation
from engine.referee.game import in_moves
from games.editor.transcription import Transcription
from games.errors import Refusal


def _turn(work: Transcription, number: int, *, new: bool = False) -> Turn:
    if not work.subject or number >= len(work.subject.variations) + new:
        raise Refusal(_("This turn has no such variation."), "branch")
    return work.subject


def _statements(work: Transcription) -> list[Statement]:
    """The turn's own statement, then those of its variations."""
    source = work.record.source
    at = source.index(work.record.entry_statements[work.latest])
    end = next(iter(work.lines[work.latest + 1 :]), None)
    return [source[at], *(s for s in source[at:] if s[0] == VARIATION and (not end or s[1] < end))]


def along(work: Transcription, number: int) -> Transcription:
    """The game as it would be had it followed a variation, or a new one, ready to go on."""
    turn = _turn(work, number, new=True)
    line = turn.variations[number].entries if number < len(turn.variations) else ()
    tags = tuple(tag for tag in work.record.tags if tag.name != "Result")
    record = Record(tags, entries=(*work.record.entries[: work.latest], *line))
    return Transcription(write_game(record, work.numbering), first=turn.side)


def keep(work: Transcription, number: int, line: Transcription) -> Transcription:
    """Write as a variation what `line` has from the turn in hand on."""
    turn, (own, *others) = _turn(work, number, new=True), _statements(work)
    first, *rest = line.record.entries[work.latest :]
    if isinstance(first, Turn) and not work.latest:  # A record's first turn is numbered freely.
        shift = turn.number - first.number
        first, *rest = (
            e._replace(number=e.number + shift) if isinstance(e, Turn) else e
            for e in (first, *rest)
        )
    written = write_variation(Record(entries=(first, *rest)), work.numbering)
    last = [own, *others][-1]
    change = {others[number]: written} if number < len(others) else {last: f"{last[2]}\n{written}"}
    return work.with_text(editing.replace_statements(work.text, change), work.latest)


def delete(work: Transcription, number: int) -> Transcription:
    _turn(work, number)
    change = {_statements(work)[number + 1]: ""}
    return work.with_text(editing.replace_statements(work.text, change), work.latest)


def promote(work: Transcription, number: int) -> Transcription:
    """The variation becomes the game, and the rest of the game a variation."""
    _turn(work, number)
    record = in_moves(work.record)
    turn, *later = record.entries[work.latest :]
    assert isinstance(turn, Turn)
    others = list(turn.variations)
    first, *rest = others.pop(number).entries
    if not isinstance(first, Turn):
        raise Refusal(_("Mend the variation’s first line before you promote it."), "branch")
    others.insert(number, Record(entries=(turn._replace(variations=()), *later)))
    first = first._replace(variations=(*others, *first.variations))
    promoted = record._replace(entries=(*record.entries[: work.latest], first, *rest))
    return work.with_text(write_game(promoted, work.numbering), work.latest)
