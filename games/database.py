"""The few things that SQLite and PostgreSQL do differently."""

import errno
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import chain, islice
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db import connection, models, transaction

LARGEST_ID = 2**53
WORD_INDEX = "games_description_index"
# Before version 3.32, SQLite takes no more than 999 values in a statement.
_VALUES_A_STATEMENT = 999
_ROWS_AT_ONCE = 100
# Where a quota or a cap on size stops a write, SQLite reports it as one that failed.
_DISK_FULL = {
    *("ENOSPC", "EDQUOT", "EFBIG"),
    *("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE"),
    "53100",
}
# PostgreSQL's are a failure to serialise, a deadlock, and a lock that timed out.
_LOCK_CONFLICTS = {
    *("SQLITE_BUSY", "SQLITE_BUSY_SNAPSHOT", "SQLITE_BUSY_RECOVERY", "SQLITE_LOCKED"),
    *("40001", "40P01", "55P03"),
}
_GROWN_TABLES = """
    SELECT relname FROM pg_stat_user_tables
    WHERE current_setting('autovacuum') = 'off' AND relname LIKE 'games%'
        AND n_mod_since_analyze > 500 + n_live_tup / 2
"""


def release_connection() -> None:
    """Hand this thread's connection back to the pool before a wait, unless in a transaction."""
    if connection.settings_dict["OPTIONS"].get("pool") and not connection.in_atomic_block:
        connection.close()


def lock(name: str, *, shared: bool = False) -> None:
    """Hold a named lock until the transaction ends. In SQLite a transaction already locks all."""
    if connection.vendor == "postgresql":
        take = "pg_advisory_xact_lock_shared" if shared else "pg_advisory_xact_lock"
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {take}(%s)", [zlib.crc32(name.encode())])


def lock_games(*, judging: bool = False) -> None:
    """Take this before changing any game. Workers share it, and an edit has it to itself.

    An edit may touch games in any order, so beside a worker it could deadlock.
    """
    lock("games", shared=judging)


def lock_sums() -> None:
    """Take this before changing a sum over several games."""
    lock("rollups")


def analyse_grown_tables() -> None:
    """Stand in for autovacuum where it is off: without figures, PostgreSQL scans every turn."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(_GROWN_TABLES)
            for (table,) in cursor.fetchall():
                cursor.execute(f"ANALYZE (SKIP_LOCKED) {connection.ops.quote_name(table)}")


def execute_values(sql: str, rows: Iterable[Sequence[Any]]) -> list[tuple[Any, ...]]:
    """Run a statement with many rows in place of `{values}`, and return any rows that it gives.

    A statement for each row would spend most of its time on the way to the server.
    """
    found: list[tuple[Any, ...]] = []
    rest = iter(rows)
    with connection.cursor() as cursor:
        for first in rest:
            some = [first, *islice(rest, _VALUES_A_STATEMENT // len(first) - 1)]
            values = ", ".join([f"({', '.join(['%s'] * len(some[0]))})"] * len(some))
            cursor.execute(sql.format(values=f"VALUES {values}"), list(chain.from_iterable(some)))
            found += cursor.fetchall() if cursor.description else []
    return found


def insert_rows(
    model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    """Insert values that are ready for the database, several times faster than `bulk_create`."""
    quote = connection.ops.quote_name
    names = {field.attname: field.column or "" for field in model._meta.concrete_fields}
    target = f"{quote(model._meta.db_table)} ({', '.join(quote(names[c]) for c in columns)})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            values = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {target} VALUES ({values})", list(rows))


def update_rows(model: type[models.Model], rows: Mapping[int, Mapping[str, Any]]) -> None:
    """Give each row, by id, its own values. `bulk_update` is far slower."""
    quote, alike = connection.ops.quote_name, defaultdict(list)
    for pk, row in rows.items():
        alike[tuple(row)].append([*row.values(), pk])
    target, key = quote(model._meta.db_table), quote(model._meta.pk.column or "")
    with connection.cursor() as cursor:
        for columns, values in alike.items():
            settings = ", ".join(f"{quote(column)} = %s" for column in columns)
            cursor.executemany(f"UPDATE {target} SET {settings} WHERE {key} = %s", values)


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the database as it is at one instant, without holding up its writers."""
    connection.ensure_connection()
    if connection.in_atomic_block or getattr(connection.connection, "in_transaction", False):
        yield  # This is inside a transaction, or inside another snapshot on SQLite.
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")


def streamed(rows: models.QuerySet[Any, Any]) -> Iterator[Any]:
    """Rows that need not all fit in memory.

    Behind PgBouncer a cursor lasts only in a transaction.
    """
    with snapshot():
        yield from rows.iterator(1000)


def binary_rows(rows: models.QuerySet[Any, Any]) -> Iterator[Any]:
    """Like `streamed`, for a `values_list` with large binary columns and no dates or JSON.

    Django has PostgreSQL send bytes as hexadecimal text, which takes several times as long.
    Run no other query until the last row has come.
    """
    if connection.vendor != "postgresql":
        yield from rows.iterator(_ROWS_AT_ONCE)
        return
    try:
        sql = connection.ops.compose_sql(*rows.query.sql_with_params())  # type: ignore[attr-defined]
    except EmptyResultSet:
        return
    import psycopg  # An archive on SQLite is spared the time that this takes.

    connection.ensure_connection()
    with connection.wrap_database_errors, psycopg.Cursor(connection.connection) as cursor:
        yield from cursor.stream(sql, binary=True, size=_ROWS_AT_ONCE)


@cache
def has_word_index(database: str) -> bool:
    """SQLite before 3.34 has no trigrams. PostgreSQL uses its index without being asked."""
    return connection.vendor == "sqlite" and WORD_INDEX in connection.introspection.table_names()


def is_disk_full(error: BaseException) -> bool:
    return not _DISK_FULL.isdisjoint(_codes(error))


def is_lock_conflict(error: BaseException) -> bool:
    """Whether another transaction was in the way, so that trying again is enough."""
    return not _LOCK_CONFLICTS.isdisjoint(_codes(error))


def _codes(error: BaseException | None) -> Iterator[str]:
    """The codes of an error and of those behind it. Their words depend on the server's language."""
    while error:
        if isinstance(error, OSError) and error.errno:
            yield errno.errorcode.get(error.errno, "")
        yield getattr(error, "sqlstate", None) or getattr(error, "sqlite_errorname", "")
        error = error.__cause__ or error.__context__
