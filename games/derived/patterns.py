"""Which games reach which patterns, so that a search of the whole archive reads few rows.

A pattern is how many points each side has made in each jan, and whether it holds its corner.
It is packed into a number, three bits for each count. A set of games is a bitmap.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from numpy.typing import NDArray

from engine.laws.board import COIN, JAN_NAMES, Board
from games.database import binary_rows, lock_sums
from games.derived.derivation import Sum, Text
from games.models import Game, PatternBlock

SIDES = ("own", "other")
_AREAS = {name: jan for jan, name in JAN_NAMES.items()} | {"coin": range(COIN, COIN + 1)}
# The counts that make a pattern, such as `own_petit_jan`, and the place of each one's bits.
_SHIFTS = {
    name: 3 * n for n, name in enumerate(f"{side}_{area}" for side in SIDES for area in _AREAS)
}
# Turns a side's checkers into 1 for each made point, which has two or more, and 0 elsewhere.
_MADE = bytes(count >= 2 for count in range(256))
_BLOCK = PatternBlock.GAMES
_BITMAP_BYTES = _BLOCK // 8
_CODE = np.dtype("<u4")


def pattern_of(board: Board) -> int:
    own, other = board.mine.translate(_MADE), board.theirs[::-1].translate(_MADE)
    return _counts(own, "own") | _counts(other, "other")


@lru_cache(maxsize=2**14)
def _counts(made: bytes, side: str) -> int:
    """Return one side's part of a pattern, from its made points in its own numbering."""
    return sum(
        sum(made[points.start : points.stop]) << _SHIFTS[f"{side}_{area}"]
        for area, points in _AREAS.items()
    )


class Wanted(NamedTuple):
    """Some of a pattern's counts. The bits of those that matter are set in `mask`."""

    mask: int
    counts: int

    @classmethod
    def of(cls, counts: Mapping[str, int]) -> "Wanted":
        """`counts` are by name, such as `own_petit_jan` or `other_coin`."""
        mask = sum(0b111 << _SHIFTS[name] for name in counts)
        return cls(mask, sum(count << _SHIFTS[name] for name, count in counts.items()))

    def fits(self, board: Board) -> bool:
        return pattern_of(board) & self.mask == self.counts


class Found(NamedTuple):
    """`games` has a bit set at the id of each game that reaches the pattern."""

    games: int
    searched: int

    def latest(self, most: int, before: int | None = None) -> list[int]:
        """Return the highest ids, or the highest below `before`."""
        games, ids = self.games, list[int]()
        if before is not None and before < games.bit_length():
            games &= (1 << before) - 1
        while games and len(ids) < most:
            ids.append(games.bit_length() - 1)
            games ^= 1 << ids[-1]
        return ids


def find(wanted: Wanted, simulated: Collection[bool]) -> Found:
    """Search the counted games that have moves: the simulated ones, the others, or both."""
    columns = ["simulated" if each else "played" for each in simulated]
    has_games = Q(*(~Q(**{column: b""}) for column in columns), _connector=Q.OR)
    rows = PatternBlock.objects.filter(has_games).values_list("pk", "patterns", "bitmaps", *columns)
    found = searched = 0
    for number, patterns, bitmaps, *populations in binary_rows(rows):
        fitting = np.frombuffer(patterns, _CODE) & wanted.mask == wanted.counts
        words = _expanded(bitmaps, len(fitting))
        reaching = _bitmap(np.bitwise_or.reduce(words[fitting]).tobytes())
        population = sum(map(_bitmap, populations))
        found |= (reaching & population) << number * _BLOCK
        searched += population.bit_count()
    return Found(found, searched)


class Patterns(Sum[list[int]]):
    name, title, version, needs = "patterns", _("Patterns for the explorer"), 1, ("verdict",)

    def compute(self, text: Text) -> list[int]:
        return sorted({pattern_of(turn.before.board) for turn in text.game.turns})

    def store(self, results: Mapping[int, list[int]]) -> None:
        _replace({pk: patterns for pk, patterns in results.items() if patterns})

    def clear(self, ids: Sequence[int]) -> None:
        _replace(dict.fromkeys(ids, ()))

    def recount(self, games: Sequence[Game]) -> None:
        due = {game.pk: _population(game) for game in games}
        by_block = _by_block(due)
        for block in PatternBlock.objects.filter(pk__in=by_block).only("played", "simulated"):
            ids = by_block[block.pk]
            for column in ("played", "simulated"):
                old = _bitmap(getattr(block, column))
                new = old & ~_bits(ids) | _bits(pk for pk in ids if due[pk] == column)
                if new != old:
                    # A block with no such game has an empty column, and a search skips it.
                    packed = new.to_bytes(_BITMAP_BYTES, "little") if new else b""
                    PatternBlock.objects.filter(pk=block.pk).update(**{column: packed})

    def verify(self, results: Mapping[int, list[int]], games: Mapping[int, Game]) -> set[int]:
        wrong = set()
        for number, ids in _by_block(results).items():
            block = PatternBlock.objects.filter(pk=number).first() or PatternBlock()
            reaching = _unpacked(block)
            for pk in ids:
                bit = _bits([pk])
                patterns = sorted(pattern for pattern, bits in reaching.items() if bits & bit)
                held = [c for c in ("played", "simulated") if _bitmap(getattr(block, c)) & bit]
                if patterns != results[pk] or "".join(held) != _population(games[pk]):
                    wrong.add(pk)
        return wrong

    def adds_up(self) -> bool:
        """Each game's own bits are checked by `verify`, and nothing else is added up."""
        return True

    def empty(self) -> None:
        PatternBlock.objects.update(played=b"", simulated=b"")


def _population(game: Game) -> str:
    """Return the column of its block that should hold the game, or nothing if it is not counted."""
    if not (game.length and game.is_counted("simulated")):
        return ""
    return "simulated" if game.simulated else "played"


def _replace(patterns: Mapping[int, Sequence[int]]) -> None:
    """Store these games' patterns in place of those that they had."""
    lock_sums()
    for number, ids in _by_block(patterns).items():
        block = PatternBlock.objects.filter(pk=number).first() or PatternBlock(pk=number)
        old, others = _unpacked(block), ~_bits(ids)
        reaching = defaultdict(int, {pattern: bits & others for pattern, bits in old.items()})
        for pk in ids:
            bit = _bits([pk])
            for pattern in patterns[pk]:
                reaching[pattern] |= bit
        new = {pattern: bits for pattern, bits in reaching.items() if bits}
        if new != old:
            block.patterns = np.array(list(new), _CODE).tobytes()
            block.bitmaps = _squeezed(new.values())
            block.save()


def _unpacked(block: PatternBlock) -> dict[int, int]:
    """Return, for each pattern, the bitmap of the block's games that reach it."""
    patterns = np.frombuffer(block.patterns, _CODE).tolist()
    bitmaps = _expanded(block.bitmaps, len(patterns)).tobytes()
    starts = range(0, len(bitmaps), _BITMAP_BYTES)
    return {
        pattern: _bitmap(bitmaps[start : start + _BITMAP_BYTES])
        for pattern, start in zip(patterns, starts, strict=True)
    }


def _squeezed(bitmaps: Iterable[int]) -> bytes:
    """Return a byte for each bitmap, saying which of its eight words are not zero, then those.

    Most patterns are rare, so this halves what a search has to fetch.
    """
    joined = b"".join(bitmap.to_bytes(_BITMAP_BYTES, "little") for bitmap in bitmaps)
    words = np.frombuffer(joined, np.uint64)
    return b"".join([np.packbits(words != 0).tobytes(), words[words != 0].tobytes()])


def _expanded(squeezed: Any, count: int) -> NDArray[np.uint64]:
    """Undo `_squeezed` for `count` bitmaps, and return a row of words for each."""
    places = np.flatnonzero(np.unpackbits(np.frombuffer(squeezed[:count], np.uint8)).view(bool))
    words = np.zeros(8 * count, np.uint64)
    words[places] = np.frombuffer(squeezed[count:], np.uint64)
    return words.reshape(count, 8)


def _by_block(ids: Iterable[int]) -> dict[int, list[int]]:
    blocks = defaultdict(list)
    for pk in ids:
        blocks[pk // _BLOCK].append(pk)
    return blocks


def _bits(ids: Iterable[int]) -> int:
    """Return the bitmap of some games of one block."""
    return sum(1 << pk % _BLOCK for pk in ids)


def _bitmap(stored: Any) -> int:
    return int.from_bytes(stored, "little")
