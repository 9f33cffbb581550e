"""What the archive knows about a position."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F, Max, Q, QuerySet, Sum

from engine.importing.turns import read_play
from engine.laws.board import Board
from engine.laws.position import Position
from engine.laws.side import Side
from engine.notation.numbering import OWN, Numbering
from engine.notation.order import next_thrower
from engine.notation.writer import write_play
from games.derived.openings import is_opening
from games.labels.turns import in_readers_words, turn_label
from games.models import Game, Opening, Turn, counted

POPULATIONS = {"exclude": [False], "include": [False, True], "only": [True]}
_MOSTLY = 10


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


def population(simulated: str, through: str = "") -> Q:
    kinds = Q(**{f"{through}simulated__in": POPULATIONS[simulated]})
    return counted("simulated", through=through) & kinds


def turns_at(board: Board, simulated: str) -> QuerySet[Turn]:
    """The turns thrown in this position, with either colour, the latest games first."""
    turns = Turn.objects.filter(before=board.key).order_by("-game_block", "-game_id")
    last = Game.objects.aggregate(id=Max("pk"))["id"] or 0
    turns = turns.filter(game_block__in=range(last // Turn.GAMES_A_BLOCK + 1))
    if simulated == "exclude" and _is_mostly_simulated(board):
        # The latest turns would nearly all be passed over, so the search starts from the games.
        return turns.filter(game__in=Game.objects.filter(population(simulated)).values("pk"))
    return turns.filter(population(simulated, "game__"))


def _is_mostly_simulated(board: Board) -> bool:
    """Whether this is an opening position that few games reach, but for simulated ones."""
    if not is_opening(board):
        return False
    sums = Opening.objects.filter(position=board.key).values_list("simulated")
    turns = Counter(dict(sums.annotate(Sum("turns"))))
    return turns[True] > _MOSTLY * turns[False]


def _grouped(board: Board, simulated: str) -> Any:
    if is_opening(board):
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
        follower = next_thrower(thrower, read_play(play, OWN, thrower), sum(board.mine))
        key = dice, after
        position = Position.of(Board.from_key(after), thrower)
        choice = merged.setdefault(key, Choice(dice, play, after, position, follower))
        choice.turns += turns
        choice.won += won
        choice.lost += lost
    by_throw = defaultdict(list)
    for choice in sorted(merged.values(), key=lambda choice: (-choice.turns, choice.play)):
        by_throw[choice.dice].append(choice)
    return by_throw


def spelt(stored: str, side: Side, numbering: Numbering) -> str:
    return in_readers_words(write_play(read_play(stored, OWN, side), side, numbering))


def occurrences(turns: Sequence[Turn], numbering: Numbering) -> list[tuple[Turn, str, str]]:
    """Each turn with its label in the replay's address, and its play as the reader would
    write it.
    """
    alike = Turn.objects.filter(
        game__in={t.game_id for t in turns}, number__in={t.number for t in turns}
    )
    places = list(alike.values_list("game", "number", "index"))

    def label(turn: Turn) -> str:
        nth = sum(
            place[:2] == (turn.game_id, turn.number) and place[2] <= turn.index for place in places
        )
        return turn_label(turn.number, nth)

    return [(turn, label(turn), spelt(turn.play, Side(turn.side), numbering)) for turn in turns]
