"""How many records there are of each kind: games, lessons, exercises and so on."""

from collections import Counter
from typing import NamedTuple

from django.utils.translation import ngettext

from games.models import COUNTED, GameQuerySet
from games.search.sharing import count_by

# The kinds that the list shows, and that the statistics count, unless others are asked for.
USUAL_KINDS = [str(kind) for kind in COUNTED["kind"][1]]


class KindCount(NamedTuple):
    """`noun` is the kind's name, in the singular or the plural as `total` requires."""

    kind: str
    total: int
    noun: str


def count_kinds(games: GameQuerySet) -> list[KindCount]:
    """Return a count for every kind, even one of which there is no record."""
    counts = Counter(dict(count_by(games, "kind")))
    nouns = {
        "game": ngettext("game", "games", counts["game"]),
        "result": ngettext("result without moves", "results without moves", counts["result"]),
        "lesson": ngettext("lesson", "lessons", counts["lesson"]),
        "exercise": ngettext("exercise", "exercises", counts["exercise"]),
        "position": ngettext("position", "positions", counts["position"]),
    }
    return [KindCount(kind, counts[kind], noun) for kind, noun in nouns.items()]
