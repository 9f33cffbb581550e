"""Games that are the same play: under other names, in another edition, or cut short."""

from django.db import transaction
from django.db.models import Count, Q
from django.utils.translation import gettext as _

from games.database import lock
from games.errors import Refusal
from games.models import Game, GameQuerySet, Revision, Viewer
from games.stats import rollups

_AGREEMENT = 0.8
_MOST_COMPARED = 20


def linked(game: Game, viewer: Viewer) -> GameQuerySet:
    original = game.copy_of_id or game.pk
    return (
        Game.objects.visible_to(viewer)
        .filter(Q(pk=original) | Q(copy_of=original))
        .exclude(pk=game.pk)
    )


def probable(game: Game, viewer: Viewer) -> list[Game]:
    """Games that open with the same throws and agree on most turns for as long as both last."""
    if not game.fingerprint:
        return []
    others = Game.objects.visible_to(viewer).filter(fingerprint=game.fingerprint)
    others = others.exclude(pk=game.pk).exclude(pk__in=linked(game, viewer)).order_by("pk")
    if not (candidates := list(others[:_MOST_COMPARED])):
        return []
    plays = {
        revision.game_id: [(turn.dice, turn.play) for turn in revision.record().turns]
        for revision in Revision.objects.current().filter(game__in=[game, *candidates])
    }

    def agrees(other: Game) -> bool:
        pairs = list(zip(plays[game.pk], plays[other.pk], strict=False))
        return sum(mine == theirs for mine, theirs in pairs) >= _AGREEMENT * len(pairs)

    return list(filter(agrees, candidates))


def with_probable_copies(games: list[Game], viewer: Viewer) -> set[int]:
    alike = Game.objects.visible_to(viewer).filter(
        fingerprint__in={game.fingerprint for game in games}
    )
    counts = dict(alike.values_list("fingerprint").annotate(Count("pk")))
    return {
        game.pk for game in games if counts.get(game.fingerprint, 0) > 1 and probable(game, viewer)
    }


@transaction.atomic
def link(copy: Game, original: Game | None) -> None:
    """Count `original` in place of `copy`; None parts them. Links never form chains."""
    lock("copies")
    root = None
    if original:
        original.refresh_from_db()
        root = original.copy_of_id or original.pk
        if root == copy.pk:
            raise Refusal(_("A game cannot be a copy of itself or of its own copy."), "copy_of")
    moved = [copy.pk, *(copy.copies.values_list("pk", flat=True) if root else ())]
    Game.objects.filter(pk__in=moved).update(copy_of=root)
    rollups.recount(moved)
    copy.refresh_from_db()
