"""Which verdicts count in the figures, and which of several games linked as copies."""

from collections.abc import Iterable, Sequence

from games.models import Game, GameQuerySet, Verdict, Visibility

COUNTED_VERDICTS = (Verdict.VALID, Verdict.IRREGULAR)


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
            and not other.deleted
            and other.status in COUNTED_VERDICTS
            and other.simulated == game.simulated
            and (other.visibility == Visibility.PUBLIC or same_eyes)
        )

    return bool(game.copy_of_id) and any(map(stands_in, games))
