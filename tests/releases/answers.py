"""Print how an engine reads some texts. It uses only what every release offers.

The texts come as a JSON list on standard input. The engine is the one on the path.
"""

import json
import sys

import engine


def answer(text):
    """Return the turns of each game, or None unless every game is valid or irregular."""
    try:
        games = [engine.replay(record) for record in engine.read_games(text)]
    except engine.UnreadableFile:
        return None
    if any(game.status == "invalid" for game in games):
        return None
    return [
        [
            f"{each.turn.side} {each.turn.dice}: {each.after.position}; {each.after.score}"
            for each in game.turns
        ]
        for game in games
    ]


if __name__ == "__main__":
    json.dump([answer(text) for text in json.load(sys.stdin)], sys.stdout)
