"""What occurs in a game, as the bits of `Game.features`, and its records."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from engine.laws.ecrire import bredouille_of
from engine.laws.jans import totals
from engine.laws.side import Side
from engine.referee.game import Replay
from games.catalogue.endings import final_scores, is_forfeit
from games.derived.derivation import Derivation, Text
from games.labels.turns import turn_labels
from games.models import FEATURE_BITS

FEATS = ("biggest_throw", "white_throw", "black_throw", "longest_releve", "comeback")


class Features(Derivation[dict[str, Any]]):
    name, title, version, needs = "features", _("Jans made and records"), 3, ("verdict",)

    def compute(self, text: Text) -> dict[str, Any]:
        game = text.game
        white, black = (biggest_throw(game, side) for side in Side)
        biggest = max(white, black, key=lambda feat: (feat.value, -feat.at))
        feats = biggest, white, black, longest_releve(game), comeback(game)
        labels = turn_labels(game) or ["0"]
        return {
            "features": features(game),
            "feat_turns": " ".join(labels[feat.at] for feat in feats),
            **{name: feat.value for name, feat in zip(FEATS, feats, strict=True)},
        }

    def columns(self, results: Mapping[int, dict[str, Any]]) -> Mapping[int, dict[str, Any]]:
        return results


def features(game: Replay) -> int:
    found: set[str] = set()
    for turn in game.turns:
        if turn.jans or turn.marks:
            found.update(jan.kind for jan in turn.jans)
            found.update("double" for mark in turn.marks if mark.doubles)
    if game.finished and not is_forfeit(game.record) and len(ends := final_scores(game)) == 1:
        bredouille = bredouille_of(ends[0])
        if bredouille == "grande" or (bredouille == "petite" and game.terms.a_ecrire):
            found.add(bredouille)
    if game.winner and is_forfeit(game.record):
        found.add("forfeit")
    return sum(FEATURE_BITS[name] for name in found)


class Feat(NamedTuple):
    """A game's best figure of some kind, and the index of the turn to see it at."""

    value: int = 0
    at: int = 0


def biggest_throw(game: Replay, side: Side | None = None) -> Feat:
    scoring = ((n, t) for n, t in enumerate(game.turns) if t.jans and side in (None, t.turn.side))
    throws = (Feat(totals(turn.jans)[0], n) for n, turn in scoring)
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
