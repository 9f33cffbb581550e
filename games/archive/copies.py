"""Games that are the same play: under other names, in another edition, or cut short."""

from collections import defaultdict
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from engine.notation.writer import write_play
from engine.referee.game import in_moves
from games.database import lock_games
from games.derived import population
from games.errors import Refusal
from games.models import Game, GameQuerySet, Turn, Viewer

_AGREEMENT = 0.8
_FEWEST_THROWS = 4
_RUN = 3
_MOST_SHOWN, _MOST_COMPARED, _TURNS_COMPARED = 20, 200, 40


def linked(game: Game, viewer: Viewer) -> GameQuerySet:
    return Game.objects.visible_to(viewer).filter(_family_of(game)).exclude(pk=game.pk)


def _family_of(game: Game) -> Q:
    """The game, and all that are linked with it."""
    original = game.copy_of_id or game.pk
    return Q(pk=original) | Q(copy_of=original)


def _same_throws(fingerprint: str) -> Q:
    """Either game may be cut short, but too few throws tell nothing."""
    if len(fingerprint) < 2 * _FEWEST_THROWS:
        return Q(fingerprint=fingerprint)
    shorter = [fingerprint[:end] for end in range(2 * _FEWEST_THROWS, len(fingerprint), 2)]
    return Q(fingerprint__in=shorter) | Q(fingerprint__range=(fingerprint, f"{fingerprint}7"))


def probable(game: Game, viewer: Viewer) -> list[Game]:
    """Games that open with the same throws and agree on most first turns, the closest first."""
    if not game.fingerprint:
        return []
    others = Game.objects.visible_to(viewer).filter(_same_throws(game.fingerprint))
    others = others.exclude(_family_of(game))
    if not (lengths := dict(others.values_list("pk", "length")[:_MOST_COMPARED])):
        return []
    first = Turn.objects.filter(game__in=[game.pk, *lengths], index__lt=_TURNS_COMPARED)
    turns: dict[int, set[tuple[object, ...]]] = defaultdict(set)
    for pk, *turn in first.values_list("game", "index", "dice", "play"):
        turns[pk].add(tuple(turn))
    agreeing = {pk: len(turns[pk] & turns[game.pk]) for pk in sorted(lengths)}
    found = [
        pk
        for pk, n in sorted(agreeing.items(), key=lambda pair: -pair[1])
        if n and n >= _AGREEMENT * min(len(turns[game.pk]), lengths[pk])
    ]
    games = Game.objects.select_related("source").in_bulk(found[:_MOST_SHOWN])
    return [games[pk] for pk in found if pk in games]


class Likeness(NamedTuple):
    """How many turns two games share, and how many each has."""

    shared: int
    own: int
    other: int

    @property
    def is_slight(self) -> bool:
        """Whether at most half of the shorter game is in the other. Two with no turn are alike."""
        return bool(self.own or self.other) and 2 * self.shared <= min(self.own, self.other)


def likeness(game: Game, other: Game) -> Likeness:
    """Count the game's turns that are in a run which the other game has too.

    A single turn proves nothing, since most of them occur somewhere in any long game.
    """
    own, theirs = (
        [f"{turn.dice} {write_play(turn.play, turn.side)}" for turn in record.turns]
        for record in (in_moves(each.current_revision().record()) for each in (game, other))
    )
    length = min(_RUN, len(own), len(theirs))

    def runs(turns: list[str]) -> list[tuple[str, ...]]:
        return [tuple(turns[start : start + length]) for start in range(len(turns) - length + 1)]

    known = set(runs(theirs))
    starts = [start for start, run in enumerate(runs(own)) if run in known]
    shared = {start + n for start in starts for n in range(length)}
    return Likeness(len(shared), len(own), len(theirs))


@transaction.atomic
def link(copy: Game, original: Game | None) -> None:
    """Count `original` in place of `copy`; None parts them. Links never form chains."""
    lock_games()
    former = list(population.with_copies([copy.pk]).values_list("pk", flat=True))
    root = None
    if original:
        original.refresh_from_db()
        root = original.copy_of_id or original.pk
        if root == copy.pk:
            raise Refusal(_("A game cannot be a copy of itself or of its own copy."), "copy_of")
    moved = [copy.pk, *(copy.copies.values_list("pk", flat=True) if root else ())]
    Game.objects.filter(pk__in=moved).update(copy_of=root)
    population.recount(former)
    copy.refresh_from_db()
