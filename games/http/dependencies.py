"""Watch a view draw a page, to learn what the page depends on: which parameters, which rows."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.db import connection
from django.http import HttpRequest, QueryDict


class Query(NamedTuple):
    sql: str
    parameters: Any


# Some queries, each with the rows that were fetched from it.
Answers = list[tuple[Query, list[Any]]]


class Rows(NamedTuple):
    """Some queries, and a digest of the rows that they gave."""

    queries: list[Query]
    digest: bytes

    @classmethod
    def of(cls, answers: Answers) -> "Rows":
        digest = hashlib.sha256(repr([rows for _query, rows in answers]).encode())
        return cls([query for query, _rows in answers], digest.digest())

    def are_unchanged(self) -> bool:
        answers = []
        with connection.cursor() as cursor:
            for query in self.queries:
                cursor.execute(query.sql, query.parameters)
                answers.append((query, cursor.fetchall()))
        return Rows.of(answers).digest == self.digest


@contextmanager
def queries_run() -> Iterator[Answers]:
    """Give a list that collects each SELECT run in the block, with the rows that the ORM took.

    Rows that are fetched in another way are missing, so their query will seem to have changed.
    """
    answers: Answers = []

    def note(execute: Callable[..., Any], sql: str, values: Any, many: bool, context: Any) -> Any:
        if sql.lstrip(" \n(").startswith(("SELECT", "WITH")):
            answers.append((Query(sql, values), _rows_fetched(context["cursor"])))
        return execute(sql, values, many, context)

    with connection.execute_wrapper(note):
        yield answers


def _rows_fetched(wrapper: Any) -> list[Any]:
    """Return a list that is given each row fetched through Django's wrapper of a cursor."""
    rows: list[Any] = []
    cursor = wrapper.cursor

    def fetchmany(size: int) -> list[Any]:
        some: list[Any] = connection.wrap_database_errors(cursor.fetchmany)(size)
        rows.extend(some)
        return some

    wrapper.fetchmany = fetchmany
    wrapper.fetchone = lambda: next(iter(fetchmany(1)), None)
    return rows


@contextmanager
def unread_parameters(request: HttpRequest) -> Iterator[set[str]]:
    """Give the names in the request's query, from which each is removed when it is read."""
    original, unread = request.GET, set(request.GET)
    watched: Any = _WatchedQuery(original.urlencode())
    watched.unread = unread
    request.GET = watched
    try:
        yield unread
    finally:
        request.GET = original


class _WatchedQuery(QueryDict):
    unread: set[str] | None = None

    def _note(self, name: Any) -> None:
        if self.unread:
            self.unread.discard(name)

    def __getitem__(self, name: str) -> Any:
        self._note(name)
        return super().__getitem__(name)

    def __contains__(self, name: object) -> bool:
        self._note(name)
        return super().__contains__(name)

    def getlist(self, key: str, default: Any = None) -> Any:
        self._note(key)
        return super().getlist(key, default)

    def copy(self) -> Any:
        copied: Any = super().copy()
        copied.unread = self.unread
        return copied
