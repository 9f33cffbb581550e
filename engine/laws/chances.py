"""How many of the 36 throws hit, fill, conserve and take the coin."""

from collections.abc import Iterable

from engine.laws.board import COIN, Board, nearly_full_jan
from engine.laws.dice import THROWS, Dice
from engine.laws.jans import CONSERVES, FILLS, Jan, Kind
from engine.laws.options import Rules
from engine.laws.plays import Plays, legal_plays
from engine.laws.scoring import score_throw

# By name, the kinds of jan that count and the ways that they need.
_JANS = {
    "hit": ({Kind.TRUE_HIT}, 1),
    "false_hit": ({Kind.FALSE_HIT}, 1),
    "corner_hit": ({Kind.CORNER_HIT}, 1),
    "fill": (FILLS, 1),
    "fill_two_ways_or_more": (FILLS, 2),
    "conserve": (CONSERVES, 1),
}
NAMES = (*_JANS, "take_corner")


def takes_coin(board: Board, legal: Plays) -> bool:
    return not board.mine[COIN] and any(play.after[COIN] for play in legal)


def counted(throws: Iterable[tuple[Dice, tuple[Jan, ...], bool]]) -> dict[str, int]:
    """From each throw's dice, its jans, and whether it can take the coin."""
    found = dict.fromkeys(NAMES, 0)
    for dice, jans, takes in throws:
        for name, (kinds, ways) in _JANS.items():
            if any(jan.kind in kinds and jan.ways >= ways for jan in jans):
                found[name] += dice.chances
        found["take_corner"] += dice.chances if takes else 0
    return found


def chances_on(board: Board, rules: Rules) -> dict[str, int]:
    near, plays = nearly_full_jan(board.mine), {d: legal_plays(board, d, rules) for d in THROWS}
    return counted(
        (dice, score_throw(board, dice, legal, near, rules), takes_coin(board, legal))
        for dice, legal in plays.items()
    )
