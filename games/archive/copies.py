"""Games that are the same play: under other names, in another edition, or cut short."""

from django.db import transaction
from django.db.models import Count, Q
from django.utils.translation import gettext as _

from games.database import lock_games
from games.derived import population
from games.errors import Refusal
from games.models import Game, GameQuerySet, Turn, Viewer

_AGREEMENT = 0.8
_FEWEST_THROWS = 4
_MOST_SHOWN, _TURNS_COMPARED = 20, 40


def linked(game: Game, viewer: Viewer) -> GameQuerySet:
    original = game.copy_of_id or game.pk
    return (
        Game.objects.visible_to(viewer)
        .filter(Q(pk=original) | Q(copy_of=original))
        .exclude(pk=game.pk)
    )


def _same_throws(fingerprint: str) -> Q:
    """Either game may be cut short, but too few throws tell nothing."""
    if len(fingerprint) < 2 * _FEWEST_THROWS:
        return Q(fingerprint=fingerprint)
    shorter = [fingerprint[:end] for end in range(2 * _FEWEST_THROWS, len(fingerprint), 2)]
    return Q(fingerprint__in=shorter) | Q(fingerprint__range=(fingerprint, f"{fingerprint}7"))


def probable(game: Game, viewer: Viewer) -> list[Game]:
    """Games that open with the same throws and agree on most of their first turns, closest
    first.
    """
    if not game.fingerprint:
        return []
    others = Game.objects.visible_to(viewer).filter(_same_throws(game.fingerprint))
    others = others.exclude(pk=game.pk).exclude(pk__in=linked(game, viewer))
    if not (lengths := dict(others.values_list("pk", "length"))):
        return []
    own = game.turns.filter(index__lt=_TURNS_COMPARED).values("index", "dice", "play")
    if not (same := [Q(**turn) for turn in own]):
        return []
    alike = Turn.objects.filter(Q(*same, _connector=Q.OR), game__in=others, index__lt=len(same))
    agreeing = alike.values_list("game").annotate(n=Count("index")).order_by("-n", "game")
    found = [pk for pk, n in agreeing if n >= _AGREEMENT * min(len(same), lengths.get(pk, n))]
    games = Game.objects.select_related("source").in_bulk(found[:_MOST_SHOWN])
    return [games[pk] for pk in found if pk in games]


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
