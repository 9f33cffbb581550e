"""Add to, promote and delete the variations of the turn in hand."""

from django.utils.translation import gettext as _

from engine.notation.record import Record, Turn
from engine.notation.writer import write_game
from engine.referee.game import in_moves
from games.editor.transcription import Transcription
from games.errors import Refusal


def _turn(work: Transcription, number: int, *, new: bool = False) -> Turn:
    if not work.subject or number >= len(work.subject.variations) + new:
        raise Refusal(_("This turn has no such variation."), "branch")
    return work.subject


def along(work: Transcription, number: int) -> Transcription:
    """The game as it would be had it followed a variation, or a new one, ready to go on."""
    turn = _turn(work, number, new=True)
    line = turn.variations[number].entries if number < len(turn.variations) else ()
    tags = tuple(tag for tag in work.record.tags if tag.name != "Result")
    record = Record(tags, entries=(*work.record.entries[: work.latest], *line))
    return Transcription(write_game(record, work.numbering), first=turn.side)


def keep(work: Transcription, number: int, line: Transcription) -> Transcription:
    """Write as a variation what `line` has from the turn in hand on."""
    turn = _turn(work, number, new=True)
    first, *rest = line.record.entries[work.latest :]
    if isinstance(first, Turn) and not work.latest:  # A record's first turn is numbered freely.
        shift = turn.number - first.number
        first, *rest = (
            e._replace(number=e.number + shift) if isinstance(e, Turn) else e
            for e in (first, *rest)
        )
    return _replaced(work, turn, number, (Record(entries=(first, *rest)),))


def delete(work: Transcription, number: int) -> Transcription:
    return _replaced(work, _turn(work, number), number, ())


def _replaced(
    work: Transcription, turn: Turn, number: int, new: tuple[Record, ...]
) -> Transcription:
    variations = (*turn.variations[:number], *new, *turn.variations[number + 1 :])
    return work.with_subject(turn._replace(variations=variations), work.latest)


def promote(work: Transcription, number: int) -> Transcription:
    """The variation becomes the game, and the rest of the game a variation."""
    _turn(work, number)
    record = in_moves(work.record)
    turn, *later = record.entries[work.latest :]
    assert isinstance(turn, Turn)
    others = list(turn.variations)
    first, *rest = others.pop(number).entries
    if not isinstance(first, Turn):
        raise Refusal(
            _("The first line of this variation cannot be read. Correct it first."), "branch"
        )
    others.insert(number, Record(entries=(turn._replace(variations=()), *later)))
    first = first._replace(variations=(*others, *first.variations))
    promoted = record._replace(entries=(*record.entries[: work.latest], first, *rest))
    return work.with_record(promoted, work.latest)
