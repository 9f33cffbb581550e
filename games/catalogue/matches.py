"""The score sheet of a partie à écrire. Its sum is a debt only if the match is whole."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from engine.findings import Status
from engine.laws.ecrire import Marque, Settlement, settle
from engine.laws.score import Score
from engine.laws.side import Side
from engine.notation.folding import fold
from engine.notation.record import Record
from engine.referee.game import Replay, replay
from games.catalogue import rounds
from games.models import Game, Player, Revision, Viewer


class Line(NamedTuple):
    """`score` has the players in the sheet's order. An unsettled marqué has no `marque`."""

    game: Game
    round: str
    score: Score
    marque: Marque | None


class Sheet(NamedTuple):
    """`doubts` say what is missing or doubled."""

    name: str
    players: tuple[str, str]
    lines: list[Line]
    settlement: Settlement
    doubts: list[str]

    @property
    def balance(self) -> int:
        """What the second player owes the first; negative if it is the other way round."""
        return self.settlement.total(Side.BLACK) - self.settlement.total(Side.WHITE)


@dataclass
class _Played:
    game: Game
    record: Record

    @cached_property
    def judged(self) -> Replay:
        return replay(self.record)

    @cached_property
    def number(self) -> rounds.Number:
        return rounds.number_of(self.record.tag("Round"))

    @property
    def label(self) -> str:
        return self.record.tag("Round") or f"№ {self.game.pk}"

    @property
    def is_settled(self) -> bool:
        judged = self.judged
        return judged.terms.a_ecrire and judged.finished and judged.status is not Status.INVALID

    @property
    def is_refait(self) -> bool:
        return self.is_settled and not self.judged.winner


def _person(player: Player | None, name: str) -> str:
    """A player goes by his main spelling, whatever its case and accents."""
    return fold((player.alias_of or player).name if player else name)


def _pair(game: Game) -> tuple[str, str]:
    return _person(game.white_player, game.white), _person(game.black_player, game.black)


def score_sheet(game: Game, viewer: Viewer) -> Sheet:
    """The marqués with this one's Match tag, owner and players, ordered by their Round tags."""
    same_name = Game.objects.live().filter(
        **({"match": game.match} if game.match else {"pk": game.pk})
    )
    pair = set(_pair(game))
    near = list(same_name.select_related("white_player__alias_of", "black_player__alias_of"))
    seen = set(same_name.visible_to(viewer).values_list("pk", flat=True))
    ours = {g.pk for g in near if g.owner_id == game.owner_id and set(_pair(g)) == pair}
    # Of games that are linked as copies, the sheet has one.
    near.sort(key=lambda g: (g.pk in seen, g.pk in ours, g.copy_of_id is None, -g.pk))
    games = {g.pk: g for g in {g.copy_of_id or g.pk: g for g in near}.values()}
    found = [
        _Played(games[revision.game_id], revision.record())
        for revision in Revision.objects.current().filter(game__in=games)
    ]
    played = [each for each in found if each.game.pk in ours & seen]
    played.sort(key=lambda each: (each.number, not each.is_refait, each.game.pk))
    first = played[0].game if played else game
    lines = []
    for each in played:
        score = each.judged.score
        score = score if _pair(each.game) == _pair(first) else Score(*score[::-1])
        lines.append(Line(each.game, each.judged.record.tag("Round"), score, None))
    settled = [n for n, each in enumerate(played) if each.is_settled]
    settlement = settle(lines[n].score for n in settled)
    for n, value in zip(settled, settlement.marques, strict=True):
        lines[n] = lines[n]._replace(marque=value)
    strays = _strays(played, [each for each in found if each.game.pk not in ours], game)
    doubts = [*_doubled(played), *_missing(played, [s for s in strays if s.game.pk in seen], pair)]
    # Another account's private game is not even hinted at.
    owned = {each.game.pk for each in strays if each.game.owner_id == game.owner_id}
    if not doubts and (ours & games.keys() | owned) - seen:
        doubts.append(_("The marqués shown here are not the whole match."))
    name = played[0].judged.record.tag("Match") if played else ""
    return Sheet(name, (first.white, first.black), lines, settlement, doubts)


def _strays(played: list[_Played], others: list[_Played], game: Game) -> list[_Played]:
    """Those of the other games of this name that may belong to the match.

    Two other players who have a Round in common with it are playing a match of their own.
    """
    numbers, pair = {each.number for each in played}, set(_pair(game))
    apart = {frozenset(_pair(each.game)) for each in others if each.number in numbers}

    def may_belong(each: _Played) -> bool:
        names, same_owner = frozenset(_pair(each.game)), each.game.owner_id == game.owner_id
        if names == pair or (names & pair and same_owner):
            return not (each.number and each.number in numbers)
        return bool(names & pair or same_owner) and names not in apart

    return sorted(filter(may_belong, others), key=lambda each: (each.number, each.game.pk))


def _doubled(played: list[_Played]) -> Iterator[str]:
    """A refait is played again, and may be so under the same number."""
    numbered = all(each.number for each in played)
    same_number = [(a, b) for a, b in pairwise(played) if a.number == b.number and not a.is_refait]
    if any(a.game.date != b.game.date for a, b in same_number):
        dates = ", ".join(sorted({each.game.date or "?" for each in played}))
        yield _(
            "This name is used on several dates (%(dates)s). Give each match a name of its own "
            "or, if it is one match, each marqué a Round of its own."
        ) % {"dates": dates}
        return
    doubles = [b for _a, b in same_number if b.number]
    if not numbered:
        alike = defaultdict(list)
        for each in played:
            alike[each.judged.start, *(turn[1:4] for turn in each.judged.record.turns)].append(each)
        doubles += [again for _first, *more in alike.values() for again in more]
    for label in dict.fromkeys(each.label for each in doubles):
        yield _("Marqué %(round)s is here twice. Link the two as copies, or delete one.") % {
            "round": label
        }


def _missing(played: list[_Played], strays: list[_Played], pair: set[str]) -> Iterator[str]:
    for each in played:
        if not each.is_settled:
            yield _("Marqué %(round)s is unfinished or invalid.") % {"round": each.label}
    for each in strays:
        if set(_pair(each.game)) == pair:
            told = _("Marqué %(round)s was added by another account, and is not counted.")
        else:
            told = _(
                "Marqué %(round)s names other players (%(players)s). If they are the same, have "
                "their spellings merged."
            )
        yield told % {"round": each.label, "players": each.game}
    if gaps := list(rounds.gaps(each.record.tag("Round") for each in played)):
        yield _("These marqués are missing: %(rounds)s.") % {"rounds": ", ".join(gaps)}
    if played and played[-1].is_refait:
        yield _("The last marqué is a refait, and has not been played again.")
