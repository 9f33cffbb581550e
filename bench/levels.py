"""Each level of the computer against the next: `python -m bench.levels [--games N]`."""

import argparse
import math
from functools import partial
from random import Random

from engine.laws.side import Side
from engine.live.computer import LEVELS, decide
from engine.live.game import Game
from engine.referee.state import Terms


def winner(levels: dict[Side, int], seed: int) -> Side | None:
    die, chance = partial(Random(seed).randint, 1, 6), Random(-seed)
    game = Game(Terms(), own_marking=False).begin(die)
    while game.turn:
        game = game.apply(decide(game.turn, levels[game.turn.actor], chance), die)
    return game.endings[0].winner


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--level", type=int, choices=LEVELS[1:], help="only this stronger level")
    asked = parser.parse_args()
    for level in [asked.level] if asked.level else LEVELS[1:]:
        # Each run of dice is played twice, with the sides exchanged.
        wins = sum(
            winner({side: level, side.other: level - 1}, seed) is side
            for seed in range(1, asked.games // 2 + 1)
            for side in Side
        )
        games = asked.games // 2 * 2
        share = wins / games
        margin = 1.96 * math.sqrt(share * (1 - share) / games)
        print(
            f"Level {level} wins {wins} of {games} games against level {level - 1}: "
            f"{share:.0%} ± {100 * margin:.0f} (aim: 60%)",
            flush=True,
        )


if __name__ == "__main__":
    main()
