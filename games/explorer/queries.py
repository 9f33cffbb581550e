"""What the archive knows about a position."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F, Max, Q, QuerySet

from engine.laws.board import START, Board
from engine.laws.position import Position
from engine.laws.side import Side
from games.explorer.openings import is_opening
from games.models import Game, GameQuerySet, Opening, Turn, Visibility
from games.stats.counted import COUNTED_VERDICTS

POPULATIONS = {"exclude": [False], "include": [False, True], "only": [True]}


@dataclass
class Choice:
    """A play that was made with these dice, how often, and how its side then fared."""

    dice: str
    play: str
    after: str
    position: Position
    thrower: Side
    turns: int = 0
    won: int = 0
    lost: int = 0


def _counted(simulated: str) -> GameQuerySet:
    games = Game.objects.live().filter(visibility=Visibility.PUBLIC, shadowed=False)
    return games.filter(status__in=COUNTED_VERDICTS, simulated__in=POPULATIONS[simulated])


def turns_at(board: Board, simulated: str) -> QuerySet[Turn]:
    """The turns thrown in this position, with either colour, the latest games first."""
    games = _counted(simulated)
    turns = Turn.objects.filter(before=board.key).order_by("-shelf", "-game_id")
    last = Game.objects.aggregate(id=Max("pk"))["id"] or 0
    turns = turns.filter(shelf__in=range(last // Turn.GAMES_A_SHELF + 1))
    if is_opening(board.key) and simulated == "exclude":
        # Simulated games may far outnumber the rest here, so the search starts from the games.
        return turns.filter(game__in=games.values("pk"))
    return turns.filter(
        game__deleted=None,
        game__visibility=Visibility.PUBLIC,
        game__shadowed=False,
        game__status__in=COUNTED_VERDICTS,
        game__simulated__in=POPULATIONS[simulated],
    )


def _grouped(board: Board, simulated: str) -> Any:
    if is_opening(board.key):
        rows = Opening.objects.filter(position=board.key, simulated__in=POPULATIONS[simulated])
        return rows.values_list("dice", "play", "after", "turns", "won", "lost")
    won = Q(game__result=F("side"))
    lost = Q(game__result__in=list(Side)) & ~won
    turns = turns_at(board, simulated).order_by().values_list("dice", "play", "after")
    return turns.annotate(n=Count("index"), won=Count("index", won), lost=Count("index", lost))


def choices(board: Board, thrower: Side, simulated: str) -> dict[str, list[Choice]]:
    """By throw, the plays chosen, the most frequent first. Spellings of one play are merged."""
    merged: dict[tuple[str, str], Choice] = {}
    for dice, play, after, turns, won, lost in sorted(
        _grouped(board, simulated), key=lambda r: len(r[1])
    ):
        again = play == "leaves" or (after == START.key and "off" in play)
        key = dice, after
        position = Position.of(Board.from_key(after), thrower)
        choice = merged.setdefault(
            key, Choice(dice, play, after, position, thrower if again else thrower.other)
        )
        choice.turns += turns
        choice.won += won
        choice.lost += lost
    by_throw = defaultdict(list)
    for choice in sorted(merged.values(), key=lambda choice: (-choice.turns, choice.play)):
        by_throw[choice.dice].append(choice)
    return by_throw
