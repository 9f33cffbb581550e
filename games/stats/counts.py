"""A count for every measure, packed so that thousands of games add up in a moment.

The counts are 32-bit lanes of one little-endian integer, in the order of KEYS. Adding two
such integers adds every lane at once.
"""

import struct

from engine.laws.side import BLACK, WHITE
from engine.referee.game import Replay
from games.stats.measures import KEYS, SHARED, occurrences

LANE = {key: lane for lane, key in enumerate(KEYS)}
_LANES = struct.Struct(f"<{len(KEYS)}I")
_SHARED_BITS = 32 * len(SHARED)

Stored = bytes | memoryview


def count_game(game: Replay) -> tuple[bytes, bytes]:
    """White's counts and Black's."""
    lanes = {WHITE: [0] * len(KEYS), BLACK: [0] * len(KEYS)}
    for key, side, _, amount in occurrences(game):
        lanes[side][LANE[key]] += amount
    return _LANES.pack(*lanes[WHITE]), _LANES.pack(*lanes[BLACK])


def load(stored: Stored) -> int:
    return int.from_bytes(stored, "little")


def dump(counts: int) -> bytes:
    return counts.to_bytes(_LANES.size, "little")


def together(white: int, black: int) -> int:
    """Both sides' counts of the same games, with what they share counted once."""
    return white + (black >> _SHARED_BITS << _SHARED_BITS)


def unpack(counts: int) -> tuple[int, ...]:
    return _LANES.unpack(dump(counts))


def count_of(stored: Stored, key: str) -> int:
    return load(stored[4 * LANE[key] : 4 * LANE[key] + 4])
