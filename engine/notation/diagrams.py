"""A record's starting position: its Position tag, or a Diagram in the book's own numbering."""

import re

from engine.findings import LawError
from engine.laws.position import Position
from engine.laws.side import Side
from engine.notation.folding import fold
from engine.notation.numbering import NUMBERINGS, OWN, Numbering
from engine.notation.record import Record

NOT_GIVEN = "?"
_LABEL = re.compile(r"(?<![\w'])([\w']{1,4}) ?:")


def read_diagram(text: str, numbering: Numbering) -> tuple[Position, Side | None]:
    """The position, and the side that the book does not give, which has no checker in it."""
    halves = [half.strip() for half in fold(text).split("/")]
    if len(halves) != 2 or halves == [NOT_GIVEN] * 2:
        raise LawError("position-form", recorded=text)

    def in_own_numbers(half: str, side: Side) -> str:
        def number(label: re.Match[str]) -> str:
            if point := numbering.point(label[1], side):
                return f"{point}:"
            raise LawError("no-such-point", recorded=label[1].upper(), numbering=numbering.name)

        return "-" if half == NOT_GIVEN else _LABEL.sub(number, half)

    unknown = list(Side)[halves.index(NOT_GIVEN)] if NOT_GIVEN in halves else None
    return Position.parse(" / ".join(map(in_own_numbers, halves, Side))), unknown


def write_diagram(position: Position, unknown: Side | None, numbering: Numbering) -> str:
    return " / ".join(
        NOT_GIVEN
        if side is unknown
        else " ".join(f"{numbering.label(p, side)}:{n}" for p, n in enumerate(own) if n) or "-"
        for side, own in zip(Side, position, strict=True)
    )


def start_of(record: Record) -> tuple[Position | None, Side | None]:
    """As `read_diagram`, from either tag. No position means the talons."""
    if diagram := record.book_tag("Diagram"):
        return read_diagram(diagram, NUMBERINGS.get(record.tag("Numbering"), OWN))
    return Position.parse(text) if (text := record.tag("Position")) else None, None
