"""How an address names a turn."""

from collections import Counter

from engine.referee.game import Replay


def turn_labels(game: Replay) -> list[str]:
    """Each turn's own number. Where the source repeats one, the second is `12.2`."""
    seen = Counter[int]()
    labels = []
    for judged in game.turns:
        number = judged.turn.number
        seen[number] += 1
        labels.append(str(number) if seen[number] == 1 else f"{number}.{seen[number]}")
    return labels
