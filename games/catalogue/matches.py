"""The score sheet of a partie à écrire. Its sum is a debt only if all the marqués are there."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.findings import Status
from engine.laws.ecrire import (
    Marque,
    Settlement,
    bredouille_of,
    leaving_ends_marque,
    possible_ends,
    settle,
    settle_marques,
)
from engine.laws.options import OLD_CONSOLATION, Rules
from engine.laws.score import Score
from engine.laws.side import Side
from engine.notation.folding import fold
from engine.notation.record import Record
from engine.referee.game import Replay, replay
from games.catalogue import endings, rounds
from games.models import Game, Player, Revision, Viewer

_AGREED = re.compile(r"0*([1-9][0-9]{0,2})(?: marques?)?")


class Line(NamedTuple):
    """A marqué on the sheet. `score` has the players in the sheet's order.

    `values` are what it may be worth: none if it is unfinished, and two if nobody has said
    whether it was a bredouille. `agreed` and `rules` are what its own tags say of the match.
    """

    game: Game
    round: str
    score: Score
    values: tuple[Marque, ...]
    agreed: int | None
    rules: Rules

    @property
    def marque(self) -> Marque | None:
        """Its value, if that is certain."""
        return self.values[0] if len(self.values) == 1 else None


class Sheet(NamedTuple):
    """`doubts` say what is missing, doubled or unknown."""

    name: str
    players: tuple[str, str]
    lines: list[Line]
    settlement: Settlement
    doubts: list[str]

    @property
    def agreed(self) -> int | None:
        """The number of marqués that the players agreed on, if the records say."""
        return _agreed(self.lines)

    @property
    def has_old_consolation(self) -> bool:
        return any(OLD_CONSOLATION in line.rules for line in self.lines)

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
    def round(self) -> str:
        return rounds.round_of(self.record)

    @cached_property
    def number(self) -> rounds.Number:
        return rounds.number_of(self.round)

    @property
    def label(self) -> str:
        return self.round or f"№ {self.game.pk}"

    @property
    def marques_tag(self) -> str:
        return self.record.tag("Marques") or self.record.tag("Marqués")

    @property
    def agreed(self) -> int | None:
        match = _AGREED.fullmatch(rounds.in_figures(self.marques_tag))
        return int(match[1]) if match else None

    @property
    def is_settled(self) -> bool:
        judged = self.judged
        ended = judged.finished and leaving_ends_marque(judged.score)
        return judged.terms.a_ecrire and ended and judged.status is not Status.INVALID

    @property
    def final_scores(self) -> list[Score]:
        """The scores that it may have ended at. A tag that cannot be true decides nothing."""
        return endings.final_scores(self.judged) or possible_ends(self.judged.score)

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
    lines = _lines(played, _pair(first))
    strays = _strays(played, [each for each in found if each.game.pk not in ours], game)
    doubts = [*_doubled(played), *_missing(played, [s for s in strays if s.game.pk in seen], pair)]
    doubts += [*_miscounted(played), *_unknown_bredouilles(played, viewer)]
    # Another account's private game is not even hinted at.
    owned = {each.game.pk for each in strays if each.game.owner_id == game.owner_id}
    if not doubts and (ours & games.keys() | owned) - seen:
        doubts.append(_("The marqués shown here are not the whole match."))
    name = played[0].judged.record.tag("Match") if played else ""
    return Sheet(name, (first.white, first.black), lines, _settlement(lines), doubts)


def _lines(played: list[_Played], pair: tuple[str, str]) -> list[Line]:
    """Value the marqués in order. A rule that one of them names holds for the whole match."""

    def in_order(each: _Played, score: Score) -> Score:
        return score if _pair(each.game) == pair else Score(score.black, score.white)

    rules = frozenset(rule for each in played for rule in each.judged.terms.rules)
    settled = [each for each in played if each.is_settled]
    cheapest = settle((in_order(each, each.final_scores[0]) for each in settled), rules).marques
    dearest = settle((in_order(each, each.final_scores[-1]) for each in settled), rules).marques
    values = {
        each.game.pk: (low,) if low == high else (low, high)
        for each, low, high in zip(settled, cheapest, dearest, strict=True)
    }
    return [
        Line(
            game=each.game,
            round=each.round,
            score=in_order(each, each.judged.score),
            values=values.get(each.game.pk, ()),
            agreed=each.agreed,
            rules=each.judged.terms.rules,
        )
        for each in played
    ]


def _agreed(lines: list[Line]) -> int | None:
    numbers = {line.agreed for line in lines if line.agreed}
    return numbers.pop() if len(numbers) == 1 else None


def _settlement(lines: list[Line]) -> Settlement:
    """A marqué whose value is unknown counts as lost, but adds nothing to the losses."""
    marques = [line.marque or line.values[0]._replace(value=0) for line in lines if line.values]
    return settle_marques(marques, _agreed(lines))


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
            "This match’s name is used on several dates (%(dates)s). If these are different "
            "matches, give each its own name. If they are one match, give each marqué its own "
            "number."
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
                "Marqué %(round)s names other players (%(players)s). If they are the same "
                "people, ask an editor to merge the spellings of their names."
            )
        yield told % {"round": each.label, "players": each.game}
    if gaps := list(rounds.gaps(each.round for each in played)):
        yield _("These marqués are missing: %(rounds)s.") % {"rounds": ", ".join(gaps)}
    if played and played[-1].is_refait:
        yield _("The last marqué is a refait, and has not been played again.")


def _miscounted(played: list[_Played]) -> Iterator[str]:
    """Compare the marqués with the number that was agreed. A refait does not count as one."""
    for each in played:
        if each.marques_tag and not each.agreed:
            yield _(
                "Marqué %(round)s gives “%(value)s” as the number of marqués agreed. Write a "
                'number, as in [Marques "8"].'
            ) % {"round": each.label, "value": each.marques_tag}
    numbers = sorted({each.agreed for each in played if each.agreed})
    decided = sum(each.is_settled and not each.is_refait for each in played)
    if len(numbers) > 1:
        yield _(
            "The records disagree on the number of marqués agreed (%(numbers)s). Correct their "
            "Marques tags."
        ) % {"numbers": ", ".join(map(str, numbers))}
    elif numbers and decided != numbers[0]:
        yield ngettext(
            "The players agreed on %(agreed)d marqué, but the sheet has %(decided)d, not counting "
            "drawn or unfinished ones.",
            "The players agreed on %(agreed)d marqués, but the sheet has %(decided)d, not counting "
            "drawn or unfinished ones.",
            numbers[0],
        ) % {"agreed": numbers[0], "decided": decided}


def _unknown_bredouilles(played: list[_Played], viewer: Viewer) -> Iterator[str]:
    """Only someone who may edit the marqué is told what to write in it."""
    for each in played:
        if not each.is_settled or len(endings.final_scores(each.judged)) == 1:
            continue
        stated = each.record.tag("Bredouille")
        if not each.game.may_be_edited_by(viewer):
            told = _("The record of marqué %(round)s does not tell whether it was won bredouille.")
        elif stated:
            told = _(
                "Marqué %(round)s gives “%(value)s” as its bredouille, which does not fit its "
                "score. Write %(tags)s."
            )
        else:
            told = _(
                "The score of marqué %(round)s does not tell whether it was won bredouille. Add "
                "%(tags)s to its record."
            )
        tags = [f'[Bredouille "{bredouille_of(end)}"]' for end in each.final_scores]
        yield told % {"round": each.label, "value": stated, "tags": get_text_list(tags, _("or"))}
