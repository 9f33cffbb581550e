"""The games on one page of a list."""

from collections.abc import Iterable

from games.models import Game


def listed(ids: Iterable[int]) -> list[Game]:
    """Return these games in the same order, with all that their rows show.

    A list first chooses its ids alone, so that the database sorts and skips narrow rows.
    """
    wanted = list(ids)
    games = Game.objects.select_related("event", "source", "description")
    found = games.defer("description__words", "description__comments").in_bulk(wanted)
    return [found[pk] for pk in wanted if pk in found]
