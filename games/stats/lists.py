"""The games or turns behind a figure."""

from typing import NamedTuple

from django.urls import reverse

from engine.notation.writer import numbering_of
from engine.referee.game import replay
from games.derived.measures import SHARED, occurrences
from games.labels.turns import turn_labels, turn_text
from games.models import Game, Revision
from games.stats.selection import Selection

PAGE = 50
_SCAN = 2000
# Each game on a page is replayed.
_MOST_GAMES = 15
_OF_GAMES = {*SHARED, "wins", "losses"} - {"releves", "whole.releves"}


class Item(NamedTuple):
    """`turn` is empty where the whole game is what is counted."""

    game: Game
    turn: str
    text: str
    amount: int

    @property
    def url(self) -> str:
        return reverse(
            "game", args=[self.game.pk], query={"turn": self.turn} if self.turn else None
        )


def items(key: str, selection: Selection, after: int = 0) -> tuple[list[Item], int | None]:
    """A page of whole games, from the one after `after`; and where the next page starts, if any."""
    if not selection[key]:
        return [], None
    chosen, more = _games_with(key, selection, after)
    if key in _OF_GAMES:  # The tallies have said all.
        games = Game.objects.filter(pk__in=chosen).order_by("pk")
        return [Item(game, "", "", 1) for game in games], max(chosen) if more else None
    texts = Revision.objects.current().filter(game__in=chosen).select_related("game")
    found = []
    for revision in texts.order_by("game_id"):
        game = replay(revision.record())
        labels = turn_labels(game)
        sides = selection.sides(revision.game.white_player_id, revision.game.black_player_id)
        for name, side, index, amount in sorted(
            occurrences(game), key=lambda occurrence: occurrence[2]
        ):
            if name == key and side in (sides[:1] if key in SHARED else sides):
                text = turn_text(game.turns[index].turn, numbering_of(game.record))
                found.append(Item(revision.game, labels[index], text, amount))
    return found, max(chosen) if more else None


def _games_with(key: str, selection: Selection, after: int) -> tuple[list[int], bool]:
    """The tallies tell which games to replay, so no turn is scanned."""
    chosen: list[int] = []
    listed = 0
    games = selection.games.order_by("pk")
    while ids := list(
        games.filter(pk__gt=after).values_list("pk", flat=True)[
            : _SCAN if chosen or after else 2 * PAGE
        ]
    ):
        for pk, lanes, own in selection.tallies(Game.objects.filter(pk__in=ids).order_by("pk")):
            if count := sum(
                lanes.count_of(side, key) for side in (own[:1] if key in SHARED else own)
            ):
                if listed >= PAGE or (len(chosen) >= _MOST_GAMES and key not in _OF_GAMES):
                    return chosen, True
                chosen.append(pk)
                listed += count
        after = ids[-1]
    return chosen, False
