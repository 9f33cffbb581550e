"""What occurs in a game, as the bits of `Game.features`, and its records."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from engine.laws.ecrire import value_marque
from engine.laws.jans import totals
from engine.referee.game import Replay
from games.derived.derivation import Derivation, Text
from games.models import FEATURE_BITS


class Features(Derivation[dict[str, int]]):
    name, title, version, needs = "features", _("Jans made and records"), 1, ("verdict",)

    def compute(self, text: Text) -> dict[str, int]:
        feats = {name: feat(text.game).value for name, feat in FEATS.items()}
        return {"features": features(text.game), **feats}

    def columns(self, results: Mapping[int, dict[str, int]]) -> Mapping[int, dict[str, int]]:
        return results


def features(game: Replay) -> int:
    found: set[str] = set()
    for turn in game.turns:
        if turn.jans or turn.marks:
            found.update(jan.kind for jan in turn.jans)
            found.update("double" for mark in turn.marks if mark.doubles)
    if game.grande_bredouille:
        found.add("grande")
    if game.terms.a_ecrire and game.finished and value_marque(game.score).multiplier == 2:
        found.add("petite")
    return sum(FEATURE_BITS[name] for name in found)


class Feat(NamedTuple):
    """A game's best figure of some kind, and the index of the turn to see it at."""

    value: int = 0
    at: int = 0


def biggest_throw(game: Replay) -> Feat:
    throws = (Feat(totals(turn.jans)[0], n) for n, turn in enumerate(game.turns) if turn.jans)
    return max(throws, key=lambda feat: feat.value, default=Feat())


def longest_releve(game: Replay) -> Feat:
    releves = [turn.before.releve for turn in game.turns]
    return next((Feat(n, releves.index(r)) for r, n in Counter(releves).most_common(1)), Feat())


def comeback(game: Replay) -> Feat:
    """The most trous by which the winner was behind."""
    if not (winner := game.winner):
        return Feat()
    scores = ((n, turn.after.score) for n, turn in enumerate(game.turns) if turn.marks)
    behind = [Feat(s.of(winner.other).trous - s.of(winner).trous, n) for n, s in scores]
    return max([Feat(), *behind], key=lambda feat: feat.value)


FEATS = {"biggest_throw": biggest_throw, "longest_releve": longest_releve, "comeback": comeback}
