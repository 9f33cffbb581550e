from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0018_summaries"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="game",
            name="game_population",
        ),
        migrations.RemoveIndex(
            model_name="rollup",
            name="rollup_facet",
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=[
                    "baseline",
                    "visibility",
                    "simulated",
                    "status",
                    "owner",
                    "deleted",
                    "kind",
                    "first_day",
                    "last_day",
                    "features",
                    "id",
                ],
                name="game_population",
            ),
        ),
        migrations.AddIndex(
            model_name="rollup",
            index=models.Index(
                fields=["facet", "source", "first_year", "last_year"], name="rollup_facet"
            ),
        ),
    ]
