import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_member"),
    ]

    operations = [
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("white", models.JSONField()),
                ("black", models.JSONField()),
                ("turns", models.JSONField()),
            ],
        ),
        migrations.AddField(
            model_name="collection",
            name="library_key",
            field=models.CharField(default="", editable=False, max_length=100),
        ),
        migrations.AddField(
            model_name="game",
            name="black_throw",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="computer",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="faults",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="feat_turns",
            field=models.CharField(default="", max_length=80),
        ),
        migrations.AddField(
            model_name="game",
            name="french_title",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="game",
            name="kind",
            field=models.CharField(default="game", max_length=8),
        ),
        migrations.AddField(
            model_name="game",
            name="library_key",
            field=models.CharField(db_index=True, default="", max_length=100),
        ),
        migrations.AddField(
            model_name="game",
            name="title",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="game",
            name="white_throw",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="member",
            name="chapter",
            field=models.CharField(default="", max_length=200),
        ),
        migrations.AddField(
            model_name="member",
            name="place",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="collection",
            name="notes",
            field=models.TextField(blank=True, verbose_name="introduction"),
        ),
        migrations.AlterField(
            model_name="job",
            name="priority",
            field=models.PositiveSmallIntegerField(
                choices=[(0, "Single"), (1, "Bulk"), (2, "Asked"), (3, "Idle"), (4, "Last")]
            ),
        ),
    ]
