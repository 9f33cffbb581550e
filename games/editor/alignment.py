"""Which turn of a changed record is which turn of the record that it grew from."""

from itertools import groupby
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from engine.notation.record import Record, Turn
from games.editor.texts import Entry


class Slot(NamedTuple):
    """A turn's place, which stays the same when turns are added or removed before it.

    `origin` is an index in the earlier record. `added` is 0 for that very turn, and n for the
    nth turn added after it.
    """

    origin: int
    added: int = 0


def slots(earlier: Record, later: Record) -> list[Slot]:
    """Return the slot of each entry of `later`.

    Turns are matched by their throws. Where the throws differ, they are paired in order.
    """
    codes: dict[object, int] = {}
    old, new = (
        [codes.setdefault(_throw(entry), len(codes)) for entry in record.entries]
        for record in (earlier, later)
    )
    found: list[Slot] = []
    for _, run in groupby(Levenshtein.opcodes(old, new), lambda step: step.tag == "equal"):
        steps = list(run)
        origins = range(steps[0].src_start, steps[-1].src_end)
        count = steps[-1].dest_end - steps[0].dest_start
        found += map(Slot, origins[:count])
        found += (Slot(origins.stop - 1, n + 1) for n in range(count - len(origins)))
    return found


def _throw(entry: Entry) -> object:
    return (entry.side, entry.dice) if isinstance(entry, Turn) else entry.text
