"""Give a game the tags that its sender names for a whole file, such as who transcribed it."""

from collections.abc import Mapping
from itertools import takewhile

from engine.notation.record import Piece, Record, Tag, Use
from engine.notation.tags import on_one_line, write_tag


def with_tags(record: Record, defaults: Mapping[str, str]) -> Record:
    """Return the game with those of these tags that it lacks, or the same record if none.

    They go after the tags that stand above its turns, and into its text too.
    """
    present = {tag.name for tag in record.tags}
    wanted = {name: value for name, value in defaults.items() if value and name not in present}
    if not wanted:
        return record
    head = list(takewhile(lambda piece: piece.use is not Use.TURN, record.source))
    at = max((place for place, piece in enumerate(head, 1) if piece.use is Use.TAG), default=0)
    line = head[at - 1].line if at else record.line
    added = [Tag(name, on_one_line(value), line) for name, value in wanted.items()]
    if record.from_sheet:
        return record._replace(tags=(*record.tags, *added))
    above = sum(tag.line <= line for tag in record.tags) if at else 0
    pieces = [Piece(Use.TAG, line, write_tag(tag.name, tag.value)) for tag in added]
    return record._replace(
        tags=(*record.tags[:above], *added, *record.tags[above:]),
        source=(*record.source[:at], *pieces, *record.source[at:]),
    )
