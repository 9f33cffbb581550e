from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0015_rollout"),
    ]

    operations = [
        migrations.AddField(
            model_name="import",
            name="undone",
            field=models.DateTimeField(null=True),
        ),
        migrations.AlterField(
            model_name="importentry",
            name="outcome",
            field=models.CharField(
                choices=[
                    ("added", "Added"),
                    ("revised", "Corrected"),
                    ("repeat", "Already in the archive"),
                    ("deleted", "Deleted earlier"),
                ],
                max_length=7,
            ),
        ),
    ]
