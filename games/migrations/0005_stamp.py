from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_safekeeping"),
    ]

    operations = [
        migrations.CreateModel(
            name="Stamp",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("edits", models.BigIntegerField(default=0)),
                ("additions", models.BigIntegerField(default=0)),
                ("extras", models.BigIntegerField(default=0)),
            ],
        ),
    ]
