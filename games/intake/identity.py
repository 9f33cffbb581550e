"""What a result says, in a form that can be compared with another's."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from django.utils.translation import gettext_lazy as _

from engine.findings import LawError
from engine.importing.choices import DATE_ORDERS
from engine.importing.dates import settle_date
from engine.laws.ecrire import leader
from engine.laws.score import Score
from engine.laws.side import BLACK, WHITE, Side
from engine.notation.dates import read_date
from engine.notation.folding import fold
from engine.notation.record import Record, Use
from engine.referee.claims import final_score
from engine.referee.results import FORFEIT, UNFINISHED
from engine.referee.state import Terms
from games.catalogue import rounds, spellings
from games.catalogue.endings import is_forfeit
from games.labels.titles import TAG_TITLES
from games.models import Event, Player

IDENTITY_TAGS = ("White", "Black", "Event", "Match", "Round", "Date")
OUTCOME_TAGS = ("Final", "Result", "Loser", "Termination", "Bredouille")
# These tags are no details of the game. The last ones head a column that numbers a sheet's rows.
_NO_DETAILS = frozenset(
    {*map(fold, IDENTITY_TAGS), "kind", "final", "result", "loser", "numbering"}
    | {"n", "no", "nr", "num", "numero", "id", "partie", "game", "ligne"}
)
VALUE_TITLES = {
    ("Variant", "a-ecrire"): _("Marqué of a partie à écrire"),
    ("Bredouille", "none"): _("No bredouille"),
    ("Bredouille", "petite"): _("Petite bredouille"),
    ("Bredouille", "grande"): _("Grande bredouille"),
    ("Termination", FORFEIT): _("Forfeit"),
    ("Termination", UNFINISHED): _("Unfinished"),
}
_ROW_NUMBER = re.compile("(?:№ )?[0-9]+")


class Outcome(NamedTuple):
    """How a game ended for one of its players. What the record does not say is None."""

    trous_for: int | None
    trous_against: int | None
    has_won: bool | None
    is_forfeit: bool

    @property
    def gist(self) -> tuple[object, ...]:
        """The winner and the two figures. Rows that share these tell of one game.

        Earlier releases read no forfeit, and left a score as it was typed, winner first.
        """
        return self.has_won, frozenset((self.trous_for, self.trous_against))


@dataclass(frozen=True)
class Result:
    """A game without moves. `remarks` are its own comments, without the titles of its sheet."""

    tags: dict[str, str]
    remarks: tuple[str, ...]
    line: int
    is_forfeit: bool

    @classmethod
    def of(cls, record: Record) -> Self:
        comment_rows = (piece for piece in record.source if piece.use is Use.COMMENT)
        titles = {piece.text.replace(" | ", " ") for piece in comment_rows if record.from_sheet}
        remarks = (c for c in record.comments if c not in titles and not _ROW_NUMBER.fullmatch(c))
        tags = {tag.name: tag.value for tag in record.tags if tag.value}
        return cls(tags, tuple(remarks), record.line, is_forfeit(record))

    def __str__(self) -> str:
        """Return the result in names and figures alone, so that it suits any language."""
        where = (self.tag(name) for name in ("Date", "Event", "Match", "Round"))
        score = self.figures or {WHITE: "1-0", BLACK: "0-1", None: "?"}[self.winner]
        return ", ".join([f"{self.white} {score} {self.black}"[:120], *filter(None, where)])[:240]

    def tag(self, name: str) -> str:
        return self.tags.get(name, "")

    @property
    def white(self) -> str:
        return self.tag("White")

    @property
    def black(self) -> str:
        return self.tag("Black")

    @cached_property
    def score(self) -> Score | None:
        with suppress(LawError):
            return final_score(self.tag("Final"), Terms(a_ecrire=True))
        return None

    @property
    def figures(self) -> str:
        return f"{self.score.white.trous}–{self.score.black.trous}" if self.score else ""

    @property
    def winner(self) -> Side | None:
        if self.tag("Result") in ("White", "Black"):
            return Side(self.tag("Result").lower())
        return leader(self.score) if self.score else None

    def outcome_for(self, side: Side) -> Outcome:
        has_won = self.winner is side if self.winner else None
        if not self.score:
            return Outcome(None, None, has_won, self.is_forfeit)
        own, other = self.score.of(side), self.score.of(side.other)
        return Outcome(own.trous, other.trous, has_won, self.is_forfeit)

    @property
    def in_words(self) -> list[str]:
        """What a list shows after the players and the score, in the reader's language."""
        tags = {n: v for n, v in self.tags.items() if n in self.details or n in ("Match", "Round")}
        words = [self.tag("Date"), self.tag("Event")]
        if self.winner and (self.is_forfeit or not self.score):
            won = _("%(player)s won by forfeit") if self.is_forfeit else _("%(player)s won")
            words.insert(0, won % {"player": self.tag(self.winner.title())})
            tags.pop("Termination", None)
        for name, value in tags.items():
            title, shown = TAG_TITLES.get(name, name), VALUE_TITLES.get((name, value))
            words.append(str(shown or _("%(tag)s: %(value)s") % {"tag": title, "value": value}))
        return [each for each in words if each]

    @cached_property
    def days(self) -> tuple[str, ...]:
        """The days that the date may mean: two for 07/03/2026, and none for a month or a year."""
        periods = (read_date(settle_date(self.tag("Date"), order).text) for order in DATE_ORDERS)
        return tuple({each.text: None for each in periods if each.first == each.last is not None})

    @property
    def details(self) -> dict[str, str]:
        """The tags that are neither its identity nor its score, with their values folded."""
        tags = {name: fold(v) for name, v in self.tags.items() if fold(name) not in _NO_DETAILS}
        return {name: v for name, v in tags.items() if (name, v) != ("Variant", "ordinaire")}


class Identity(NamedTuple):
    """What a result is known by. The players come in a fixed order, whatever their colours."""

    players: tuple[str, str]
    event: str
    match: str
    round: str
    date: str


class Identified(NamedTuple):
    """A result with its identity. `first` is the colour of the identity's first player."""

    result: Result
    identity: Identity
    first: Side

    @property
    def is_complete(self) -> bool:
        """Whether the identity tells this game from any other but a rematch."""
        identity = self.identity
        return all(identity.players) and bool(
            self.result.days or (identity.event and identity.round)
        )

    @property
    def meets_himself(self) -> bool:
        one, other = self.identity.players
        return one == other != ""

    @property
    def outcome(self) -> Outcome:
        return self.result.outcome_for(self.first)


class Names:
    """The players and events of some results, each known under all its spellings."""

    def __init__(self, results: Iterable[Result]) -> None:
        players, events = set[str](), set[str]()
        for result in results:
            players.update((result.white, result.black))
            events.add(result.tag("Event"))
        self._players, self._events = spellings.keys(Player, players), spellings.keys(Event, events)

    def identify(self, result: Result) -> Identified:
        white, black = self._players[result.white], self._players[result.black]
        identity = Identity(
            players=(min(white, black), max(white, black)),
            event=self._events[result.tag("Event")],
            match=fold(result.tag("Match")),
            round=_round(result.tag("Round")),
            date=result.days[0] if len(result.days) == 1 else fold(result.tag("Date")),
        )
        return Identified(result, identity, WHITE if white <= black else BLACK)


def _round(typed: str) -> str:
    """`3`, `III`, `3e` and `Ronde 3` are one round. `Poule A 3` is not `Poule B 3`."""
    words = re.sub(r"\b(?:round|ronde|tour|manche|marque|r)\b", "", rounds.in_figures(typed))
    if re.fullmatch(r"r?[0-9]+(?:e|er|re|ere|eme|st|nd|rd|th)?|[ivx]+", words.strip()):
        return str(rounds.number_of(words) or words)
    return fold(typed)
