"""Pair the results that were sent with those that the archive has."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from enum import StrEnum
from itertools import product
from typing import NamedTuple

from django.db.models import Q

from games.catalogue import spellings
from games.intake.identity import Identified, Identity, Names, Result
from games.models import Game, GameQuerySet, Player, Revision, User, Verdict

_GAMES_AT_ONCE = 500
# A stored result may have these tags although its row had no such cell.
_ADDED_LATER = ("Transcription", "Licence", "Termination")


class Kind(StrEnum):
    """How a result that was sent stands to the archive."""

    NEW = "new"
    UNCHANGED = "unchanged"
    CHANGED = "changed"
    # It has the score of a stored result, and differs from it in one part of its identity.
    PROBABLE = "probable"
    DELETED = "deleted"


class Stored(NamedTuple):
    """A stored result, as one of its revisions has it."""

    game: Game
    revision: int
    upload_id: int | None
    known: Identified

    @property
    def is_current(self) -> bool:
        return self.revision == self.game.revision


class Match(NamedTuple):
    """`stored` is the archive's result as it now stands, unless the one `sent` is new.

    `is_outdated` says that an earlier revision of it had just what was sent.
    """

    kind: Kind
    sent: Identified
    stored: Stored | None = None
    is_outdated: bool = False

    @property
    def has_same_outcome(self) -> bool:
        """A row that names only the winner agrees with any score that he won by."""
        if not self.stored:
            return False
        sent, stored = self.sent, self.stored.known
        if self.kind is Kind.PROBABLE:
            return not self.is_outdated
        if sent.result.tag("Final") or sent.outcome.has_won is None:
            return sent.outcome == stored.outcome
        return sent.outcome == stored.outcome._replace(trous_for=None, trous_against=None)

    @property
    def may_be_another_game(self) -> bool:
        if self.kind is Kind.CHANGED and self.stored:
            has_same_gist = self.sent.outcome.gist == self.stored.known.outcome.gist
            return not (self.is_outdated or has_same_gist or self.has_same_outcome)
        return not self.is_outdated


class Comparison(NamedTuple):
    """A match for each result sent, and the stored results of the same days that none matched."""

    matches: dict[int, Match]
    unmatched: list[Stored]
    considered: set[int]


def compare(sent: Mapping[int, Result], games: GameQuerySet, sender: User | None) -> Comparison:
    """Pair each result that was sent with at most one of these games."""
    revisions = list(_revisions_to_consider(list(sent.values()), games))
    names = Names([*sent.values(), *(each.result for each in revisions)])
    rows = {place: names.identify(result) for place, result in sent.items()}
    stored = [Stored(e.game, e.number, e.upload_id, names.identify(e.result)) for e in revisions]
    stored.sort(key=lambda each: (not each.game.may_be_edited_by(sender), each.game.pk))
    live = [each for each in stored if each.is_current and not each.game.deleted]
    own = [each for each in live if each.game.may_be_edited_by(sender)]

    pairs = _Pairs(rows)
    matches = _sure_matches(pairs, stored, live)
    for place, found in pairs.find(own, _one_part_differs):
        matches[place] = Match(Kind.PROBABLE, rows[place], found)
    for place, row in pairs.waiting.items():
        matches[place] = Match(Kind.NEW, row)
    unmatched = _of_same_days([each for each in own if each.game.pk not in pairs.taken], rows)
    return Comparison(dict(sorted(matches.items())), unmatched, {e.game.pk for e in stored})


def _sure_matches(pairs: "_Pairs", stored: list[Stored], live: list[Stored]) -> dict[int, Match]:
    """Equal scores are paired first, and then what is left of each identity, in order."""
    rows, matches = dict(pairs.waiting), dict[int, Match]()
    for place, found in pairs.find(live, _same_result):
        matches[place] = _of_one_identity(rows[place], found)

    current = {each.game.pk: each for each in live}
    earlier = (each for each in stored if not each.is_current and each.game.pk in current)
    for place, found in pairs.find(earlier, _same_result):
        now = current[found.game.pk]
        kind = Kind.CHANGED if now.known.identity == found.known.identity else Kind.PROBABLE
        matches[place] = Match(kind, rows[place], now, is_outdated=True)

    same_sheets = {match.stored.upload_id for match in matches.values() if match.stored} - {None}
    for place, found in pairs.find((e for e in live if e.upload_id in same_sheets), _filled_in):
        matches[place] = Match(Kind.CHANGED, rows[place], found)
    for place, found in pairs.find(live, _same_identity):
        matches[place] = _of_one_identity(rows[place], found)
    for place, found in pairs.find((e for e in stored if e.game.deleted), _same_result):
        matches[place] = Match(Kind.DELETED, rows[place], found)
    return matches


def _of_one_identity(sent: Identified, stored: Stored) -> Match:
    """A row that says less than the archive changes nothing."""
    row, kept = sent.result, stored.known.result
    match = Match(Kind.CHANGED, sent, stored)
    says_more = (
        not row.details.items() <= kept.details.items()
        or (row.tag("Variant") == "ordinaire" and "Variant" in kept.details)
        or not set(row.remarks) <= set(kept.remarks)
        or len(row.days) < len(kept.days)
    )
    return match if says_more or not match.has_same_outcome else match._replace(kind=Kind.UNCHANGED)


def _of_same_days(stored: list[Stored], rows: Mapping[int, Identified]) -> list[Stored]:
    days = {(row.identity.event, row.identity.date) for row in rows.values() if row.result.days}
    return [s for s in stored if (s.known.identity.event, s.known.identity.date) in days]


# Gives the keys under which a stored result is filed, or by which one that was sent is looked up.
_Keys = Callable[[Identified, bool], Iterable[Hashable]]


class _Pairs:
    """Pairs rows with stored results, in order, and neither of them twice."""

    def __init__(self, rows: Mapping[int, Identified]) -> None:
        self.waiting, self.taken = dict(rows), set[int]()

    def find(self, stored: Iterable[Stored], keys: _Keys) -> Iterator[tuple[int, Stored]]:
        filed = defaultdict[Hashable, deque[Stored]](deque)
        for each in stored if self.waiting else ():
            for key in keys(each.known, True) if each.game.pk not in self.taken else ():
                filed[key].append(each)
        for place, row in list(self.waiting.items()) if filed else ():
            free = (self._first_free(filed[key]) for key in keys(row, False) if key in filed)
            if found := next(filter(None, free), None):
                self.taken.add(found.game.pk)
                del self.waiting[place]
                yield place, found

    def _first_free(self, queue: deque[Stored]) -> Stored | None:
        while queue and queue[0].game.pk in self.taken:
            queue.popleft()
        return queue[0] if queue else None


def _identities(known: Identified, is_stored: bool) -> list[Identity]:
    """A date such as 07/03/2026 fits its own text, and either day where the other is sure."""
    identity, days = known.identity, known.result.days
    is_sure = len(days) == 1
    if is_sure:
        others = [] if is_stored else [f"perhaps {days[0]}"]
    else:
        others = [f"perhaps {day}" if is_stored else day for day in days]
    return [identity, *(identity._replace(date=date) for date in others)]


def _same_identity(known: Identified, is_stored: bool) -> Iterable[Hashable]:
    return _identities(known, is_stored) if known.is_complete else []


def _same_result(known: Identified, is_stored: bool) -> Iterable[Hashable]:
    """Without a complete identity, the whole row must be the same."""
    if known.is_complete:
        return [(identity, known.outcome.gist) for identity in _identities(known, is_stored)]
    result = known.result
    details = frozenset(item for item in result.details.items() if item[0] not in _ADDED_LATER)
    # A stored result cannot tell its own remarks from the titles of the sheet that it came from.
    remarks = ["", *result.remarks] if is_stored else result.remarks[:1] or [""]
    return [(known.identity, known.outcome.gist, known.first, details, each) for each in remarks]


def _filled_in(known: Identified, is_stored: bool) -> Iterator[Hashable]:
    """Earlier releases left a tag empty where a sheet gave it once for several rows."""
    players, *parts = known.identity
    for emptied in product(*(dict.fromkeys([part, ""]) for part in parts)):
        identity = (players, *emptied)
        if is_stored == (identity == known.identity):
            yield identity, known.outcome.gist


def _one_part_differs(known: Identified, is_stored: bool) -> Iterator[Hashable]:
    """Yield a key for each part of the identity that may be the one that was corrected."""
    for part in ("date", "event", "round", "match"):
        for identity in _identities(known, is_stored):
            yield part, identity._replace(**{part: ""}), known.outcome  # type: ignore[arg-type]
    yield from _filled_in(known, is_stored)
    for identity in _identities(known, is_stored) if known.is_complete else ():
        sides = (known.first, known.first.other)
        for player, side in zip(identity.players, sides, strict=True):
            outcome = known.result.outcome_for(side)
            yield "opponent", identity._replace(players=(player, "")), outcome


class _Read(NamedTuple):
    game: Game
    number: int
    upload_id: int | None
    result: Result


def _revisions_to_consider(sent: list[Result], games: GameQuerySet) -> Iterator[_Read]:
    """Yield the revisions of the results that have the players or the date of one that was sent."""
    wanted = _games_to_consider(sent, games)
    for start in range(0, len(wanted), _GAMES_AT_ONCE):
        ids = wanted[start : start + _GAMES_AT_ONCE]
        found = Game.objects.in_bulk(ids)
        revisions = Revision.objects.filter(game__in=ids).only(
            "game", "number", "upload", "reading"
        )
        for revision in revisions:
            game = found[revision.game_id]
            if revision.number <= game.revision:
                yield _Read(game, revision.number, revision.upload_id, Result.of(revision.record()))


def _games_to_consider(sent: list[Result], games: GameQuerySet) -> list[int]:
    """A game that waits for its verdict is linked to no player yet, or still to its former ones."""
    typed = {name for each in sent for name in (each.white, each.black)}
    dates = {date for each in sent for date in (each.tag("Date"), *each.days) if date}
    ids = spellings.entry_ids(Player, typed)
    unlinked = Q(white_player=None) | Q(black_player=None) | Q(status=Verdict.WAITING)
    near = games.filter(
        Q(white_player__in=ids, black_player__in=ids) | Q(date__in=dates) | unlinked, kind="result"
    )
    rows = near.values_list("pk", "white", "black", "date", "status", "revision")
    stored = {name for _pk, white, black, *_rest in rows for name in (white, black)}
    keys = spellings.keys(Player, typed | stored)
    pairs = {frozenset((keys[each.white], keys[each.black])) for each in sent}
    return [
        pk
        for pk, white, black, date, status, revision in rows
        if frozenset((keys[white], keys[black])) in pairs
        or date in dates
        or (status == Verdict.WAITING and revision > 1)
    ]
