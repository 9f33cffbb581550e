"""Check the derived rows against the texts, and make the sums again."""

from collections import defaultdict
from collections.abc import Sequence

from django.db import transaction

from games.database import lock_games, lock_sums, snapshot
from games.derived import population, registry
from games.derived.derivation import Text
from games.models import Game, Revision

_GAMES_AT_ONCE = 500


def check_games(ids: Sequence[int]) -> list[tuple[int, str]]:
    """Each game whose rows differ from what its text gives, with the derivations at fault.

    What a game is known to lack is not checked, since a worker is still to make it.
    """
    wrong = defaultdict(list)
    with snapshot():
        games = {game.pk: game for game in population.with_copies(ids)}
        texts = {r.game_id: Text(r) for r in Revision.objects.current().filter(game_id__in=ids)}
        lacking = {pk: registry.lacking(games[pk].stamp) for pk in texts}
        for each in registry.DERIVATIONS:
            fresh = {
                pk: each.compute(text)
                for pk, text in texts.items()
                if each not in lacking[pk] and (pk - 1) % each.verified_every == 0
            }
            for pk in each.verify(fresh, games):
                wrong[pk].append(each.name)
    for pk in texts:
        if games[pk].shadowed != population.is_shadowed(games[pk], games.values()):
            wrong[pk].append("copies")
    return [(pk, ", ".join(names)) for pk, names in sorted(wrong.items())]


def check_sums() -> list[str]:
    """The derivations whose sums are not those of their games."""
    with snapshot():
        return [each.name for each in registry.sums() if not each.adds_up()]


@transaction.atomic
def rebuild_sums() -> None:
    """Add up the games' rows as they are, so that a wrong one can then be taken out again."""
    lock_games()
    lock_sums()
    for each in registry.sums():
        each.empty()
    ids = list(Game.objects.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(ids), _GAMES_AT_ONCE):
        population.recount(ids[start : start + _GAMES_AT_ONCE])
