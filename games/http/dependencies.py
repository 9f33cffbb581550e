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


class Rows(NamedTuple):
    """Some queries, and a digest of the rows that they gave."""

    queries: list[Query]
    digest: bytes

    @classmethod
    def given_by(cls, queries: list[Query]) -> "Rows":
        digest = hashlib.sha256()
        with connection.cursor() as cursor:
            for query in queries:
                cursor.execute(query.sql, query.parameters)
                digest.update(repr(cursor.fetchall()).encode())
        return cls(queries, digest.digest())

    def are_unchanged(self) -> bool:
        return Rows.given_by(self.queries).digest == self.digest


@contextmanager
def queries_run() -> Iterator[list[Query]]:
    """Give a list that collects each SELECT run in the block."""
    queries: list[Query] = []

    def note(execute: Callable[..., Any], sql: str, parameters: Any, *rest: Any) -> Any:
        if sql.lstrip(" \n(").startswith(("SELECT", "WITH")):
            queries.append(Query(sql, parameters))
        return execute(sql, parameters, *rest)

    with connection.execute_wrapper(note):
        yield queries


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
