"""The score sheet of a partie à écrire. Its sum is a debt only if the match is whole."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from engine.findings import Status
from engine.laws.ecrire import Marque, Settlement, settle
from engine.laws.score import Score
from engine.laws.side import Side
from engine.notation.folding import fold
from engine.referee.game import Replay, replay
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


class _Played(NamedTuple):
    game: Game
    judged: Replay
    number: tuple[int, ...]

    @property
    def label(self) -> str:
        return self.judged.record.tag("Round") or f"№ {self.game.pk}"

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
    near = [
        g
        for g in same_name.select_related("white_player__alias_of", "black_player__alias_of")
        if pair & set(_pair(g))
    ]
    seen = set(same_name.visible_to(viewer).values_list("pk", flat=True))
    ours = {g.pk for g in near if g.owner_id == game.owner_id and set(_pair(g)) == pair}
    # Of games that are linked as copies, the sheet has one.
    near.sort(key=lambda g: (g.pk in seen, g.pk in ours, g.copy_of_id is None, -g.pk))
    games = {g.pk: g for g in {g.copy_of_id or g.pk: g for g in near}.values()}
    found = [
        _Played(games[revision.game_id], judged, _figures(judged.record.tag("Round")))
        for revision in Revision.objects.current().filter(game__in=seen & games.keys())
        for judged in [replay(revision.record())]
    ]
    found.sort(key=lambda each: (each.number, not each.is_refait, each.game.pk))
    played = [each for each in found if each.game.pk in ours]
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
    strays = [each for each in found if each.game.pk not in ours]
    doubts = [*_doubled(played), *_missing(played, strays, pair)]
    if not doubts and (ours & games.keys()) - seen:
        doubts.append(_("The marqués shown here are not the whole match."))
    name = played[0].judged.record.tag("Match") if played else ""
    return Sheet(name, (first.white, first.black), lines, settlement, doubts)


def _figures(text: str) -> tuple[int, ...]:
    return tuple(int(figure) for figure in re.findall(r"[0-9]{1,9}", text))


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
    numbers = {each.number for each in played}
    for each in played:
        if not each.is_settled:
            yield _("Marqué %(round)s is unfinished or invalid.") % {"round": each.label}
    for each in strays:
        if each.number in numbers and each.number:
            continue
        facts = {"round": each.label, "players": each.game}
        if set(_pair(each.game)) == pair:
            yield _("Marqué %(round)s was added by another account, and is not counted.") % facts
        elif played and each.game.owner_id == played[0].game.owner_id:
            yield (
                _(
                    "Marqué %(round)s names other players (%(players)s). If they are the "
                    "same, have "
                    "their spellings merged."
                )
                % facts
            )
    if numbers and all(len(number) == 1 for number in numbers):
        present = sorted({0, *(number for (number,) in numbers)})
        gaps = [
            f"{a + 1}" if b == a + 2 else f"{a + 1}–{b - 1}"
            for a, b in pairwise(present)
            if b > a + 1
        ]
        if gaps:
            yield _("These marqués are missing: %(rounds)s.") % {"rounds": ", ".join(gaps)}
    if played and played[-1].is_refait:
        yield _("The last marqué is a refait, and has not been played again.")
