"""The totals of some records, counted plainly and apart from the statistics' own code."""

from collections import Counter

import engine
from engine.notation.writer import write_games
from engine.simulation import simulate


def simulated(games, seed=1, **options):
    return "".join(write_games(simulate(games, seed, **options)))


def recount(text):
    """What the two statistics routes should answer."""
    games = [engine.replay(record) for record in engine.read_games(text)] if text else []
    games = [game for game in games if game.status != "invalid"]
    turns = [turn for game in games for turn in game.turns]
    counts, points = Counter(), Counter()
    for jan in (jan for turn in turns for jan in turn.jans):
        counts[jan.kind] += 1
        points[jan.kind] += jan.points
    return {
        "games": len(games),
        "throws": len(turns),
        "jans": {kind: (counts[kind], points[kind]) for kind in counts},
        "trous_single": sum(mark.singles for turn in turns for mark in turn.marks),
        "trous_double": sum(mark.doubles for turn in turns for mark in turn.marks),
        "grandes_bredouilles": sum(game.grande_bredouille for game in games),
    }


def reported(get, query=""):
    """What they do answer. `get` takes a path below /api/v1/."""
    jans = get(f"stats/jans/?{query}")
    by_kind = {jan["kind"]: (jan["count"], jan["points"]) for jan in jans["jans"]}
    return jans | {"jans": by_kind} | get(f"stats/bredouilles/?{query}")
