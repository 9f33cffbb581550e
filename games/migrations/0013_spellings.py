from typing import Any

import django.core.validators
from django.db import migrations, models

from games.migrations._spellings import join_old_spellings


def join(apps: Any, schema_editor: Any) -> None:
    join_old_spellings(apps.get_model("games", "Player"), apps.get_model("games", "Event"))


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_read_old_revisions"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="trous_to_win",
            field=models.PositiveSmallIntegerField(
                blank=True,
                default=12,
                help_text="Write a number below 12 if this event plays shorter games.",
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(12),
                ],
                verbose_name="trous needed to win a game",
            ),
        ),
        migrations.AlterField(
            model_name="source",
            name="facsimile",
            field=models.CharField(
                blank=True,
                help_text="Write {page} in the address where each game’s page number should go.",
                max_length=500,
                validators=[django.core.validators.URLValidator(schemes=["http", "https"])],
                verbose_name="address of the facsimile",
            ),
        ),
        migrations.RunPython(join, migrations.RunPython.noop),
    ]
