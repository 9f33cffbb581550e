"""Open the archive, making or upgrading its tables as needed."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.core.files import locks
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from games.database import lock


def open_archive() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trictrac_site.settings")
    django.setup()
    with _alone_on_sqlite():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            _migrate()


@contextmanager
def _alone_on_sqlite() -> Iterator[None]:
    """Open the file one process at a time, and let its pages be read while a worker writes.

    SQLite does not wait for the switch to its write-ahead log, nor make it in a transaction.
    """
    if connection.vendor != "sqlite":
        yield
        return
    with open(f"{connection.settings_dict['NAME']}-opening", "wb") as turnstile:
        locks.lock(turnstile, locks.LOCK_EX)
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA journal_mode=WAL")
        yield


def _migrate() -> None:
    """Migrate in one transaction, one process at a time.

    Django records some migrations only after committing them, so a process killed in between
    would leave tables that the next start trips over.
    """
    with connection.constraint_checks_disabled(), transaction.atomic():
        lock("migrate")
        call_command("migrate", verbosity=0, interactive=False)
