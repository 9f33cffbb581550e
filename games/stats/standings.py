"""The standings of any selection of games, from those that have two players and a result."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import Q

from engine.laws.score import Score
from engine.notation.folding import fold
from games.catalogue import entries, spellings
from games.database import snapshot
from games.models import FEATURE_BITS, Player
from games.stats.ratings import Ratings
from games.stats.selection import Selection


class Meeting(NamedTuple):
    """A game as one of its players saw it. A refait is neither won nor lost."""

    game: int
    trous_for: int
    trous_against: int
    won: bool
    lost: bool
    is_forfeit: bool

    @property
    def has_score(self) -> bool:
        """False if only the winner is known."""
        return bool(self.trous_for or self.trous_against) or self.won == self.lost


@dataclass
class Standing:
    """A player's line. `against` has his games by each opponent's id."""

    player: int
    name: str
    rating: int | None
    rating_margin: int | None
    rank: int = 0
    played: int = 0
    won: int = 0
    lost: int = 0
    trous_for: int = 0
    trous_against: int = 0
    against: dict[int, list[Meeting]] = field(default_factory=dict)

    def add(self, opponent: int, meetings: list[Meeting]) -> None:
        self.against[opponent] = meetings
        for meeting in meetings:
            self.played += 1
            self.won += meeting.won
            self.lost += meeting.lost
            self.trous_for += meeting.trous_for
            self.trous_against += meeting.trous_against

    @property
    def merit(self) -> tuple[int, int, int]:
        return self.won, self.trous_for - self.trous_against, self.trous_for

    @property
    def meetings(self) -> Iterator[Meeting]:
        return (meeting for meetings in self.against.values() for meeting in meetings)

    @property
    def refaits(self) -> int:
        return self.played - self.won - self.lost

    @property
    def won_by_forfeit(self) -> int:
        return sum(meeting.won and meeting.is_forfeit for meeting in self.meetings)

    @property
    def lost_by_forfeit(self) -> int:
        return sum(meeting.lost and meeting.is_forfeit for meeting in self.meetings)

    def as_json(self) -> dict[str, Any]:
        """In `against`, a game is its id, the player's trous and his opponent's."""
        return vars(self) | {
            "against": {pk: [each[:3] for each in games] for pk, games in self.against.items()},
            "games_won": sorted(each.game for each in self.meetings if each.won),
            "forfeits": sorted(each.game for each in self.meetings if each.is_forfeit),
        }


class Standings(NamedTuple):
    """`against_himself` are the games that were left out because one player has both sides."""

    lines: list[Standing]
    against_himself: list[int]


def standings(selection: Selection) -> Standings:
    """Rank by games won, then the difference in trous, then trous won. Equals share a rank."""
    with snapshot():
        meetings, against_himself = _meetings(selection)
        visible = entries.seen(Player, selection.viewer).only("name", "alias_of")
        shown = entries.shown_spellings(
            visible.filter(Q(pk__in=meetings) | Q(alias_of__in=meetings))
        )
    ratings, lines = Ratings(), []
    for main, opponents in meetings.items():
        rated = ratings.latest(main)
        rating, margin = (rated.value, rated.margin) if rated else (None, None)
        lines.append(line := Standing(shown[main].pk, shown[main].name, rating, margin))
        for opponent, games in opponents.items():
            line.add(shown[opponent].pk, games)
    lines.sort(key=lambda line: (fold(line.name), line.name))
    lines.sort(key=lambda line: line.merit, reverse=True)
    for n, line in enumerate(lines):
        line.rank = lines[n - 1].rank if n and lines[n - 1].merit == line.merit else n + 1
    return Standings(lines, against_himself)


def _meetings(selection: Selection) -> tuple[dict[int, dict[int, list[Meeting]]], list[int]]:
    """Return the games by player and opponent, in the order played, and those against oneself."""
    mains = dict(Player.objects.exclude(alias_of=None).values_list("pk", "alias_of"))
    games = selection.games.filter(white_player__isnull=False, black_player__isnull=False)
    columns = ("pk", "white_player", "black_player", "result", "score", "features")
    rows = games.exclude(result="").order_by("first_day", "pk").values_list(*columns)
    meetings: dict[int, dict[int, list[Meeting]]] = defaultdict(lambda: defaultdict(list))
    against_himself = []
    for pk, white, black, result, score, features in rows.iterator(2000):
        white, black = mains.get(white, white), mains.get(black, black)
        if white == black:
            against_himself.append(pk)
            continue
        white_trous, black_trous = _trous(score)
        won, lost = result == "white", result == "black"
        is_forfeit = bool(features & FEATURE_BITS["forfeit"])
        meetings[white][black].append(Meeting(pk, white_trous, black_trous, won, lost, is_forfeit))
        meetings[black][white].append(Meeting(pk, black_trous, white_trous, lost, won, is_forfeit))
    return meetings, against_himself


@lru_cache(maxsize=8192)
def _trous(score: str) -> tuple[int, int]:
    white, black = Score.parse(score)
    return white.trous, black.trous


def possible_merges(lines: list[Standing]) -> Iterator[tuple[Standing, Standing]]:
    """Yield pairs of lines that may be one player, the fuller name first.

    Two who have met are two people. So are two whose names fold alike: an editor separated them.
    """
    named = {line.name: line for line in lines[: spellings.MOST_COMPARED]}
    for name, others in spellings.lookalikes(Player, list(named), named).items():
        for other in others:
            are_two = named[other].player in named[name].against or fold(name) == fold(other)
            if not are_two and (len(name), name) > (len(other), other):
                yield named[name], named[other]
