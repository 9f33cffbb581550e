"""What a derivation is: something computed from a game's text, kept in rows of its own."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db.models import JSONField, Model
from django.utils.functional import Promise

from engine.notation.record import Record
from engine.referee.game import Replay, replay
from games.database import insert_rows
from games.models import Game, Job, Revision

Result = TypeVar("Result")
Row = Sequence[Any]


class Text:
    """A revision, read and replayed at most once for all the derivations that run together."""

    def __init__(self, revision: Revision) -> None:
        self.revision = revision

    @cached_property
    def record(self) -> Record:
        return self.revision.record()

    @cached_property
    def game(self) -> Replay:
        return replay(self.record)


class Derivation(Generic[Result]):
    """Raise `version` whenever the same text would give another result.

    `needs` names the derivations whose change makes this one stale too. Those of priority
    SINGLE are stored together with the verdict. Any other has jobs of its own, afterwards.

    Most derivations only need `compute`, and `columns` or `tables` with `rows`. `results`
    are always by game id.
    """

    name: str
    title: str | Promise
    version: int
    needs: tuple[str, ...] = ()
    priority: int = Job.Priority.SINGLE
    # One that is very slow is verified on only one game in so many.
    verified_every = 1
    # Each table that is this derivation's, and its columns after `game_id`.
    tables: Mapping[type[Model], Sequence[str]] = {}

    def compute(self, text: Text) -> Result:
        """The slow part, which must not touch the database."""
        raise NotImplementedError

    def columns(self, results: Mapping[int, Result]) -> Mapping[int, Mapping[str, Any]]:
        """Values for the games' own columns, which are written once for all derivations."""
        return {}

    def rows(self, table: type[Model], pk: int, result: Result) -> Iterable[Row]:
        """A game's rows of one table, each after its `game_id`, with JSON as text."""
        return ()

    def store(self, results: Mapping[int, Result]) -> None:
        for table, columns in self.tables.items():
            rows = (row for pk, result in results.items() for row in self.rows(table, pk, result))
            insert_rows(table, ("game_id", *columns), rows)

    def clear(self, ids: Sequence[int]) -> None:
        for table in self.tables:
            table._default_manager.filter(game_id__in=ids).delete()

    def verify(self, results: Mapping[int, Result], games: Mapping[int, Game]) -> set[int]:
        """The games of which something else is stored."""
        wrong = {
            pk
            for pk, values in self.columns(results).items()
            if any(getattr(games[pk], name) != value for name, value in values.items())
        }
        for table, columns in self.tables.items():
            stored = defaultdict(list)
            found = table._default_manager.filter(game_id__in=results).order_by("pk")
            for pk, *values in found.values_list("game_id", *columns):
                stored[pk].append(values)
            packed = [isinstance(table._meta.get_field(name), JSONField) for name in columns]
            for pk, result in results.items():
                fresh = [
                    [
                        json.loads(v) if is_json else v
                        for v, is_json in zip(row[1:], packed, strict=True)
                    ]
                    for row in self.rows(table, pk, result)
                ]
                if fresh != stored[pk]:
                    wrong.add(pk)
        return wrong


class Sum(Derivation[Result]):
    """A derivation that also adds up the games that count. Callers hold the lock on sums."""

    def recount(self, games: Sequence[Game]) -> None:
        """Put these games into the sums, or take them out, as they now deserve."""
        raise NotImplementedError

    def adds_up(self) -> bool:
        """Whether the sums are those of the games that they are said to hold."""
        raise NotImplementedError

    def empty(self) -> None:
        """Forget the sums, and that any game is in them."""
        raise NotImplementedError
