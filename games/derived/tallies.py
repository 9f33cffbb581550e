"""A game's count of every measure, for each side."""

from collections.abc import Mapping

from django.db.models import Model
from django.utils.translation import gettext_lazy as _

from engine.laws.side import BLACK, WHITE
from games.derived import counts
from games.derived.derivation import Derivation, Row, Text
from games.derived.measures import occurrences
from games.models import Layout, Tally


class Tallies(Derivation[Row]):
    name, title, version, needs = "tallies", _("Tallies"), 3, ("verdict",)
    tables = {Tally: ("layout", "white", "black")}

    def compute(self, text: Text) -> Row:
        lanes = counts.CURRENT
        index, sums = lanes.index, {side: [0] * len(lanes.keys) for side in (WHITE, BLACK)}
        for key, side, _turn, amount in occurrences(text.game):
            sums[side][index[key]] += amount
        return lanes.name, lanes.pack(sums[WHITE]), lanes.pack(sums[BLACK])

    def rows(self, table: type[Model], pk: int, result: Row) -> list[Row]:
        return [(pk, *result)]

    def store(self, results: Mapping[int, Row]) -> None:
        lanes = counts.CURRENT
        if not Layout.objects.filter(name=lanes.name).exists():
            layout = Layout(name=lanes.name, keys=lanes.keys, shared=lanes.shared)
            Layout.objects.bulk_create([layout], ignore_conflicts=True)
        super().store(results)
