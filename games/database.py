"""The few things that SQLite and PostgreSQL do differently."""

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any

from django.db import connection, models, transaction

LARGEST_ID = 2**53
# Before version 3.32, SQLite takes no more than 999 values in a statement.
_ROWS_A_STATEMENT = 80
_GROWN_TABLES = """
    SELECT relname FROM pg_stat_user_tables
    WHERE current_setting('autovacuum') = 'off' AND relname LIKE 'games%'
        AND n_mod_since_analyze > 500 + n_live_tup / 4
"""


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
        while some := list(islice(rest, _ROWS_A_STATEMENT)):
            values = ", ".join([f"({', '.join(['%s'] * len(some[0]))})"] * len(some))
            cursor.execute(sql.format(values=f"VALUES {values}"), list(chain.from_iterable(some)))
            found += cursor.fetchall() if cursor.description else []
    return found


def insert_rows(
    model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    """Insert values that are ready for the database, several times faster than `bulk_create`."""
    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            values = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {target} VALUES ({values})", list(rows))


def update_rows(model: type[models.Model], rows: Mapping[int, Mapping[str, Any]]) -> None:
    """Give the same columns of each row, by id, its own values. `bulk_update` is far slower."""
    if rows:
        quote, columns = connection.ops.quote_name, list(next(iter(rows.values())))
        settings = ", ".join(f"{quote(column)} = %s" for column in columns)
        values = [[*(row[column] for column in columns), pk] for pk, row in rows.items()]
        with connection.cursor() as cursor:
            cursor.executemany(
                f"UPDATE {quote(model._meta.db_table)} SET {settings} WHERE id = %s", values
            )


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the database as it is at one instant, without holding up its writers."""
    if connection.in_atomic_block:
        yield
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


def is_disk_full(error: BaseException) -> bool:
    return any(sign in str(error).lower() for sign in ("disk is full", "no space left", "disk i/o"))
