"""Open the archive, making or upgrading its tables as needed."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from games.database import lock
from games.errors import Refusal
from trictrac_site.data_folder import DATABASE_FILE, folder_named


def open_archive(*, create: bool = True) -> None:
    """Without `create`, a mistyped folder or address is refused, and nothing is made there."""
    if not (create or os.environ.get("DATABASE_URL") or (folder_named() / DATABASE_FILE).exists()):
        raise Refusal(f"There is no archive in {folder_named()}. Check TRICTRAC_DATA_DIR.")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trictrac_site.settings")
    django.setup()
    name = connection.settings_dict["NAME"]
    absent = connection.vendor == "sqlite" and not os.path.exists(name)
    if not create and (absent or "games_game" not in connection.introspection.table_names()):
        raise Refusal(f"There is no archive in the database {name}.")
    _check_encoding()
    with _alone_on_sqlite():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            _migrate()


def prepare_for_threads() -> None:
    """Fit the database's settings to a web process, which has many threads.

    They share a pool of connections to PostgreSQL. On SQLite each has its own, with a small cache.
    Call it before any other thread starts, and never in a process that will fork.
    """
    if connection.vendor == "postgresql":
        connection.close()
        connection.settings_dict["CONN_MAX_AGE"] = 0
        connection.settings_dict["OPTIONS"]["pool"] = settings.WEB_DATABASE_POOL
    else:
        connection.settings_dict["OPTIONS"]["init_command"] += "; PRAGMA cache_size=-4000"


def _check_encoding() -> None:
    if connection.vendor == "postgresql":
        connection.ensure_connection()
        if (encoding := connection.connection.info.parameter_status("server_encoding")) != "UTF8":
            raise Refusal(
                f"The database is in {encoding}, and must be in UTF8. Make one with: "
                "createdb --encoding=UTF8 --template=template0 NAME"
            )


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
