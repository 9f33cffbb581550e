from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_spellings"),
    ]

    operations = [
        migrations.CreateModel(
            name="PatternBlock",
            fields=[
                ("number", models.IntegerField(primary_key=True, serialize=False)),
                ("played", models.BinaryField()),
                ("simulated", models.BinaryField()),
                ("patterns", models.BinaryField()),
                ("bitmaps", models.BinaryField()),
            ],
        ),
    ]
