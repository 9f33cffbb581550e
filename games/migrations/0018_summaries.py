from typing import Any

from django.db import migrations, models

_PACKED_COLUMNS = [
    ("games_summaryblock", "summaries"),
    ("games_patternblock", "patterns"),
    ("games_patternblock", "bitmaps"),
]


def store_blocks_as_they_are(apps: Any, schema_editor: Any) -> None:
    """PostgreSQL would compress them, and a page that reads them all would wait for that."""
    if schema_editor.connection.vendor == "postgresql":
        for table, column in _PACKED_COLUMNS:
            schema_editor.execute(f"ALTER TABLE {table} ALTER {column} SET STORAGE EXTERNAL")


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0017_attempts"),
    ]

    operations = [
        migrations.CreateModel(
            name="Rating",
            fields=[
                ("player", models.BigIntegerField(primary_key=True, serialize=False)),
                ("value", models.IntegerField()),
                ("margin", models.IntegerField()),
                ("history", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="SummaryBlock",
            fields=[
                ("number", models.IntegerField(primary_key=True, serialize=False)),
                ("summaries", models.BinaryField()),
            ],
        ),
        migrations.AddField(
            model_name="stamp",
            name="rated_additions",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="stamp",
            name="rated_edits",
            field=models.BigIntegerField(default=0),
        ),
        migrations.RunPython(store_blocks_as_they_are),
    ]
