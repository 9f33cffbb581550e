"""Players and their aliases."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from games.catalogue.entries import spellings
from games.database import lock
from games.errors import Refusal
from games.models import GameQuerySet, Player, Viewer

_TITLES = re.compile(r"^(?:m|mr|mme|mlle|monsieur|madame|abbe|le sieur)\b\.? ")


def matching(condition: Q, viewer: Viewer) -> list[int]:
    """The ids of the spellings that meet `condition`, and of the same players' other spellings."""
    found = spellings(viewer).filter(condition).values_list("pk", "alias_of")
    mains = {main or pk for pk, main in found}
    return list(
        Player.objects.filter(Q(pk__in=mains) | Q(alias_of__in=mains)).values_list("pk", flat=True)
    )


def played_by(ids: Collection[int]) -> Q:
    return Q(white_player__in=ids) | Q(black_player__in=ids)


def family(player: Player, viewer: Viewer) -> list[Player]:
    """The player's spellings that the viewer may see, the main one first."""
    main = player.alias_of_id or player.pk
    seen = spellings(viewer).filter(Q(pk=main) | Q(alias_of=main))
    return sorted(seen, key=lambda spelling: spelling.pk != main)


def lookalikes(player: Player, viewer: Viewer) -> QuerySet[Player]:
    """Other players whose names differ only by accents, spaces or a title."""

    def squeezed(folded: str) -> str:
        return re.sub(r"\W", "", _TITLES.sub("", folded))

    main = player.alias_of_id or player.pk
    others = spellings(viewer).exclude(pk=main).exclude(alias_of=main)
    names = Player.objects.values_list("pk", "folded")
    return others.filter(
        pk__in=[pk for pk, name in names if squeezed(name) == squeezed(player.folded)]
    )


@transaction.atomic
def merge(alias: Player, player: Player) -> None:
    lock("players")
    player.refresh_from_db()
    main = player.alias_of_id or player.pk
    if main == alias.pk:
        raise Refusal(_("These are already the same player."), "alias_of")
    Player.objects.filter(Q(pk=alias.pk) | Q(alias_of=alias)).update(alias_of=main)


def part(alias: Player) -> None:
    Player.objects.filter(pk=alias.pk).update(alias_of=None)


class Rivalry(NamedTuple):
    opponent: Player
    games: int
    wins: int
    losses: int


def head_to_head(ids: Collection[int], games: GameQuerySet, most: int = 20) -> list[Rivalry]:
    """A player's results against those he met most often in `games`."""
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
    ranked = sorted(results.items(), key=lambda item: (-item[1].total(), item[0]))[:most]
    names = Player.objects.in_bulk([shown[main] for main, _counts in ranked])
    return [Rivalry(names[shown[main]], c.total(), c["win"], c["loss"]) for main, c in ranked]
