"""What becomes of each result of a file, by the archive's results and the sender's choices."""

from collections.abc import Iterable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from django.db.models import Max

from engine.findings import NOTICE, Finding, LawError
from engine.importing.choices import ALL, NONE, Choices
from engine.importing.credits import with_tags
from engine.notation.record import Record
from engine.referee.results import UNFINISHED, unreached_goal
from games.catalogue import spellings
from games.intake import repeats
from games.intake.identity import IDENTITY_TAGS, OUTCOME_TAGS, Result
from games.intake.matching import Comparison, Kind, Match, compare
from games.models import ImportEntry, Revision, Upload

# The notices that tell what became of a row all begin so.
NOTICE_PREFIX = "sent-"


class Action(Enum):
    ADD = auto()
    REVISE = auto()
    LEAVE = auto()


class Decision(NamedTuple):
    """`record` is what is to be stored, unless the archive is left as it is."""

    action: Action
    match: Match
    record: Record
    notices: list[Finding]


class FileResults:
    """The results of one upload, by their places among its games, which count from 0.

    They are compared with the archive all together, since only the whole file shows a rematch.
    `copies` gives, for a result that the file has twice word for word, the place of the first.
    """

    def __init__(self, upload: Upload, records: Iterable[tuple[int, Record]] = ()) -> None:
        self.upload, self._choices = upload, Choices(**upload.choices)
        self._named = {*self._choices.update.split(","), *self._choices.correct.split(",")}
        self._results: dict[int, Result] = {}
        self._first_places: dict[object, int] = {}
        self.copies: dict[int, int] = {}
        self.comparison = Comparison({}, [], set())
        self._goals: dict[str, int] = {}
        self._added_by_import: set[int] = set()
        self._last_revision = 0
        for place, record in records:
            self.add(place, record)

    def add(self, place: int, record: Record) -> None:
        said = tuple(tag[:2] for tag in record.tags), record.comments, len(record.entries)
        if (first := self._first_places.setdefault(said, place)) == place:
            self._results[place] = Result.of(record)
        else:
            self.copies[place] = first

    def compare(self) -> None:
        """Compare the results that are not stored yet with the games that no earlier row took."""
        owner, entries = self.upload.batch.owner, self.upload.entries
        self._last_revision = _last_revision()
        stored_so_far = entries.count()
        waiting = {n: each for n, each in self._results.items() if n >= stored_so_far}
        games = repeats.seen_by(owner).exclude(pk__in=entries.values("game"))
        self.comparison = compare(waiting, games, owner)
        added = ImportEntry.objects.filter(
            upload__batch=self.upload.batch_id, outcome=ImportEntry.Outcome.ADDED
        )
        self._added_by_import = set(added.values_list("game", flat=True))
        self._goals = spellings.trous_to_win({r.tag("Event") for r in waiting.values()}, owner)

    def catch_up(self) -> None:
        """Compare again if anyone else has stored a result since. The caller holds the lock."""
        since = Revision.objects.filter(pk__gt=self._last_revision, game__kind="result")
        if since.exclude(upload=self.upload).exists():
            self.compare()
        self._last_revision = _last_revision()

    def decide(self, place: int, record: Record) -> Decision | None:
        """Return what becomes of the game at this place, or None if it is no result to compare."""
        if not (match := self.comparison.matches.get(place)):
            return None
        action, law = self._action(match)
        notices = [_notice(law, match)] if law else []
        if action is Action.REVISE:
            record = as_correction(record, match)
        if action is not Action.LEAVE:
            if match.sent.meets_himself:
                names = {"white": record.tag("White")[:80], "black": record.tag("Black")[:80]}
                notices.append(_notice("sent-against-self", match, **names))
            goal = self.unreached_goal(match, record)
            if goal and self._choices.short == UNFINISHED:
                record = with_tags(record, {"Termination": UNFINISHED})
            elif goal and not self._choices.short:
                facts = {"recorded": record.tag("Final"), "expected": goal}
                notices.append(_notice("sent-short", match, **facts))
        return Decision(action, match, record, notices)

    def is_known_by_text(self, match: Match, known: repeats.Known | None) -> bool:
        """Return whether a new row is the text of a game that could not be compared with it.

        That game may have been given its moves since, or other players and another date.
        """
        if match.kind is not Kind.NEW or not known or known.game.pk in self.comparison.considered:
            return False
        return not self.upload.entries.filter(game=known.game).exists()

    def unreached_goal(self, match: Match, record: Record) -> int | None:
        """Return the trous that end this game, if its score is new and nobody has them."""
        result = match.sent.result
        if not result.score or (match.kind is not Kind.PROBABLE and match.has_same_outcome):
            return None
        return unreached_goal(record, result.score, self._goals[result.tag("Event")])

    def answer(self, match: Match) -> bool | None:
        """Return whether the sender lets this row change the stored result, or None if unasked.

        An import never changes a game that it has itself added, since nobody has compared the two.
        """
        assert match.stored
        pk = match.stored.game.pk
        said = self._choices.update if match.kind is Kind.CHANGED else self._choices.correct
        if pk in self._added_by_import:
            return None
        if said == ALL or not self._named.isdisjoint((str(pk), version_of(match))):
            return True
        return False if said == NONE or declined(version_of(match)) in self._named else None

    def _action(self, match: Match) -> tuple[Action, str]:
        """Return the action, and the law of its notice if it needs one."""
        if not match.stored:
            return Action.ADD, ""
        if match.kind in (Kind.UNCHANGED, Kind.DELETED):
            return Action.LEAVE, ""
        answer = self.answer(match)
        was_asked = answer is not None
        if not match.stored.game.may_be_edited_by(self.upload.batch.owner):
            if was_asked or not match.may_be_another_game:
                return Action.LEAVE, "sent-not-yours"
        elif answer:
            return Action.REVISE, ""
        if not match.may_be_another_game:
            return Action.LEAVE, "" if was_asked else "sent-not-applied"
        law = "sent-other-score" if match.kind is Kind.CHANGED else "sent-probable-correction"
        return Action.ADD, "" if was_asked else law


def version_of(match: Match) -> str:
    """Return `41.2` for revision 2 of game 41. The preview's answers hold for what it showed."""
    assert match.stored
    return f"{match.stored.game.pk}.{match.stored.revision}"


def declined(version: str) -> str:
    """Return how the choices note that a stored result is not to be changed."""
    return f"-{version}"


def as_correction(record: Record, match: Match) -> Record:
    """Return a result with what still holds of the stored one: other tags, and its comments."""
    assert match.stored
    if not match.sent.result.remarks:
        comments = dict.fromkeys((*match.stored.known.result.remarks, *record.comments))
        record = record._replace(comments=tuple(comments))
    return with_tags(record, _kept_tags(match))


def _kept_tags(match: Match) -> Mapping[str, str]:
    """Return the tags of the stored result that still hold where the row does not give them."""
    assert match.stored
    sent, stored = match.sent, match.stored.known
    outdated = {*IDENTITY_TAGS, "Final", "Result", "Loser"}
    if not match.has_same_outcome:
        outdated.update(OUTCOME_TAGS)
    tags = {name: value for name, value in stored.result.tags.items() if name not in outdated}
    if match.has_same_outcome and not sent.result.score and (score := stored.result.score):
        sides = score if sent.first is stored.first else reversed(score)
        tags["Final"] = "-".join(str(side.trous) for side in sides)
    return tags


def _notice(law: str, match: Match, **facts: object) -> Finding:
    line = match.sent.result.line
    if match.stored:
        facts |= {"game": match.stored.game.pk, "stored": str(match.stored.known.result)}
    return LawError(law, row=line, **facts).at(NOTICE, line)


def _last_revision() -> int:
    return int(Revision.objects.aggregate(last=Max("pk"))["last"] or 0)
