"""A player's games and opponents."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Count, Q

from engine.notation.folding import fold
from games.catalogue.entries import having_words, seen
from games.http import caching
from games.models import Game, GameQuerySet, Player, Viewer

_MOST_CANDIDATES = 30
_MOST_SUGGESTED = 300


def played_by(ids: Collection[int]) -> Q:
    return Q(white_player__in=ids) | Q(black_player__in=ids)


def meets_himself(game: Game) -> bool:
    """Return whether both sides of a judged game are one player, under any of his spellings."""
    if not (game.white_player_id and game.black_player_id):
        return False
    both = Player.objects.filter(pk__in=[game.white_player_id, game.black_player_id]).order_by()
    return len({main or pk for pk, main in both.values_list("pk", "alias_of")}) == 1


def called(text: str, viewer: Viewer) -> Q:
    """A player's whole name means him alone. Any other words find all whose names hold them."""
    whole = Q(folded=" ".join(fold(text).strip('"').split()))
    return whole if seen(Player, viewer).filter(whole).exists() else having_words("folded", text)


def candidates(text: str, viewer: Viewer) -> list[Player]:
    """One spelling of each player that some words may mean."""
    found = seen(Player, viewer).filter(called(text, viewer))[:_MOST_CANDIDATES]
    return list({each.alias_of_id or each.pk: each for each in found}.values())


def names(viewer: Viewer) -> list[str]:
    """Return the names to suggest in a field that asks for a player."""

    def first_names() -> list[str]:
        visible = seen(Player, viewer, listed=True)
        return list(visible.values_list("name", flat=True)[:_MOST_SUGGESTED])

    who = viewer and (viewer.pk, viewer.is_staff)
    return caching.until_games_change(("names of players", who), first_names)


class Rivalry(NamedTuple):
    opponent: Player
    games: int
    wins: int
    losses: int


def head_to_head(ids: Collection[int], games: GameQuerySet) -> list[Rivalry]:
    """Return a player's results against each opponent in `games`, the most often met first."""
    results: dict[int, Counter[str]] = defaultdict(Counter)
    shown: dict[int, int] = {}
    for own, other in (("white", "black"), ("black", "white")):
        met = games.filter(
            **{f"{own}_player__in": ids, f"{other}_player__isnull": False}
        ).order_by()
        rows = met.values_list(f"{other}_player", f"{other}_player__alias_of", "result")
        for pk, main, result, count in rows.annotate(Count("pk")):
            results[main or pk][{own: "win", other: "loss"}.get(result, "")] += count
            if not main or main not in shown:
                shown[main or pk] = pk
    ranked = sorted(results.items(), key=lambda item: (-item[1].total(), shown[item[0]]))
    names = Player.objects.in_bulk([shown[main] for main, _counts in ranked])
    return [Rivalry(names[shown[main]], c.total(), c["win"], c["loss"]) for main, c in ranked]
