"""Open the archive, making or upgrading its tables as needed."""

import os
import time

import django
from django.core.management import call_command
from django.db import OperationalError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from games.database import lock


def open_archive() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trictrac_site.settings")
    django.setup()
    if connection.vendor == "sqlite":
        _use_write_ahead_log()
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        _migrate()


def _use_write_ahead_log() -> None:
    """Let pages be read while a worker writes. SQLite does not wait for this switch, so we do."""
    for tries_left in range(100, -1, -1):
        try:
            with connection.cursor() as cursor:
                cursor.execute("PRAGMA journal_mode=WAL")
            return
        except OperationalError as error:
            if "locked" not in str(error) or not tries_left:
                raise
            time.sleep(0.1)


def _migrate() -> None:
    """Migrate in one transaction, one process at a time.

    Django records some migrations only after committing them, so a process killed in between
    would leave tables that the next start trips over.
    """
    with connection.constraint_checks_disabled(), transaction.atomic():
        lock("migrate")
        call_command("migrate", verbosity=0, interactive=False)
