"""The table that Django made for a game's collections gets a model, so that it can hold more."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0006_word_index")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Member",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        ("game", models.ForeignKey(on_delete=models.CASCADE, to="games.game")),
                        (
                            "collection",
                            models.ForeignKey(on_delete=models.CASCADE, to="games.collection"),
                        ),
                    ],
                    options={
                        "db_table": "games_game_collections",
                        "unique_together": {("game", "collection")},
                    },
                ),
                migrations.AlterField(
                    model_name="game",
                    name="collections",
                    field=models.ManyToManyField(
                        blank=True,
                        related_name="games",
                        through="games.Member",
                        to="games.collection",
                    ),
                ),
            ]
        ),
    ]
