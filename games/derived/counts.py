"""A count for every measure, packed so that thousands of games add up in a moment.

The counts are 32-bit lanes of one little-endian integer. Adding two such integers adds every
lane at once. Stored counts name their layout, so they stay readable when the measures change.
"""

import struct
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from games.derived.measures import KEYS, SHARED
from games.models import Layout

Stored = bytes | memoryview
Key = TypeVar("Key")

_ADDED_AT_ONCE = 2000


class Lanes:
    """A layout: which lane holds each measure. The first `shared` belong to both sides."""

    def __init__(self, keys: Sequence[str], shared: int) -> None:
        self.keys, self.shared = keys, shared
        self.name = f"{zlib.crc32(' '.join([str(shared), *keys]).encode()):08x}"
        self.index = {key: lane for lane, key in enumerate(keys)}
        self._form = struct.Struct(f"<{len(keys)}I")
        self._all_lanes = (1 << 32 * len(keys)) - 1

    def pack(self, counts: Sequence[int]) -> bytes:
        return self._form.pack(*counts)

    def dump(self, counts: int) -> bytes:
        return (counts & self._all_lanes).to_bytes(self._form.size, "little")

    def together(self, white: int, black: int) -> int:
        """Both sides' counts of the same games, with what they share counted once."""
        return white + (black >> 32 * self.shared << 32 * self.shared)

    def count_of(self, stored: Stored, key: str) -> int:
        lane = self.index.get(key)
        return 0 if lane is None else load(stored[4 * lane : 4 * lane + 4])


CURRENT = Lanes(KEYS, len(SHARED))
_known = {CURRENT.name: CURRENT}


def lanes_named(name: str) -> Lanes:
    """A layout never changes, so each is read once."""
    if name not in _known:
        layout = Layout.objects.get(name=name)
        _known[name] = Lanes(layout.keys, layout.shared)
    return _known[name]


def add_up(rows: Iterable[tuple[Key, Stored]]) -> dict[Key, NDArray[np.uint64]]:
    """Return the lanes' totals for each key. The counts of one key must have one layout."""
    totals: dict[Key, NDArray[np.uint64]] = {}
    rest = iter(rows)
    while some := list(islice(rest, _ADDED_AT_ONCE)):
        by_key = defaultdict(list)
        for key, stored in some:
            by_key[key].append(stored)
        for key, own in by_key.items():
            lanes = np.frombuffer(b"".join(own), "<u4").reshape(len(own), -1)
            totals[key] = totals.get(key, 0) + lanes.sum(axis=0, dtype=np.uint64)
    return totals


def load(stored: Stored) -> int:
    return int.from_bytes(stored, "little")
