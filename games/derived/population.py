"""Keep the sums in step with which games count, one of each set of linked copies among them."""

from collections.abc import Iterable, Sequence

from games.database import lock_sums
from games.derived import registry
from games.models import Game, GameQuerySet, Stamp, Visibility


def recount(ids: Sequence[int], change: str = Stamp.Change.EDITS) -> None:
    """Call this in any transaction that changes whether, or how, these games count."""
    lock_sums()
    games = list(with_copies(ids))
    for game in games:
        if game.shadowed != is_shadowed(game, games):
            game.shadowed = not game.shadowed
            game.save(update_fields=["shadowed"])
    for each in registry.sums():
        each.recount(games)
    Stamp.renew(change)


def with_copies(ids: Sequence[int]) -> GameQuerySet:
    """These games, and all that are linked with them."""
    originals = (
        Game.objects.filter(pk__in=ids).exclude(copy_of=None).values_list("copy_of", flat=True)
    )
    ids = [*ids, *originals]
    copies = Game.objects.filter(copy_of__in=ids).values_list("pk", flat=True)
    return Game.objects.filter(pk__in=[*ids, *copies]).order_by("pk")


def precedes(other: Game, copy: Game) -> bool:
    """Whether `other` is the copy's original, or an earlier copy of the same."""
    return other.pk == copy.copy_of_id or (
        other.copy_of_id == copy.copy_of_id and other.pk < copy.pk
    )


def is_shadowed(game: Game, games: Iterable[Game]) -> bool:
    """A copy steps aside for a game that precedes it and counts wherever it would."""

    def stands_in(other: Game) -> bool:
        same_eyes = other.owner_id == game.owner_id and game.visibility == Visibility.PRIVATE
        return (
            precedes(other, game)
            and other.is_counted("visibility", "simulated", "copies")
            and other.simulated == game.simulated
            and (other.visibility == Visibility.PUBLIC or same_eyes)
        )

    return bool(game.copy_of_id) and any(map(stands_in, games))
