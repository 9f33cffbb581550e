"""Index the games' words by trigrams, where the database can. Searches work without it too."""

from contextlib import suppress
from typing import Any

from django.db import DatabaseError, migrations, transaction

_INDEX = "games_description_index"
_ADD = (
    f"INSERT INTO {_INDEX} (rowid, words, comments) VALUES (new.game_id, new.words, new.comments);"
)
_DROP = f"INSERT INTO {_INDEX} ({_INDEX}, rowid, words, comments) VALUES ('delete', old.game_id, old.words, old.comments);"
# To alter a table, Django makes it anew on SQLite, and its triggers must then be made again.
_STATEMENTS = {
    "sqlite": [
        f"CREATE VIRTUAL TABLE {_INDEX} USING fts5(words, comments, content=games_description, content_rowid=game_id, tokenize='trigram case_sensitive 1')",
        f"CREATE TRIGGER description_added AFTER INSERT ON games_description BEGIN {_ADD} END",
        f"CREATE TRIGGER description_dropped AFTER DELETE ON games_description BEGIN {_DROP} END",
        f"CREATE TRIGGER description_changed AFTER UPDATE ON games_description BEGIN {_DROP} {_ADD} END",
        f"INSERT INTO {_INDEX} ({_INDEX}) VALUES ('rebuild')",
    ],
    "postgresql": [
        "CREATE EXTENSION IF NOT EXISTS pg_trgm",
        f"CREATE INDEX {_INDEX} ON games_description USING gin (words gin_trgm_ops, comments gin_trgm_ops)",
    ],
}


def add_index(apps: Any, schema_editor: Any) -> None:
    connection = schema_editor.connection
    with suppress(DatabaseError), transaction.atomic(), connection.cursor() as cursor:
        for statement in _STATEMENTS[connection.vendor]:
            cursor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("games", "0005_stamp")]

    operations = [migrations.RunPython(add_index)]
