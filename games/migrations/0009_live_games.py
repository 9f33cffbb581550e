import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_books"),
    ]

    operations = [
        migrations.CreateModel(
            name="LiveGame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=16, unique=True)),
                ("version", models.PositiveIntegerField(default=1)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("changed", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("private", models.BooleanField(default=False)),
                ("host", models.CharField(default="white", max_length=5)),
                ("level", models.PositiveSmallIntegerField(default=0)),
                ("invitation", models.CharField(default="", max_length=32)),
                ("white_name", models.TextField(default="")),
                ("white_secret_hash", models.CharField(db_index=True, default="", max_length=64)),
                ("black_name", models.TextField(default="")),
                ("black_secret_hash", models.CharField(db_index=True, default="", max_length=64)),
                ("state", models.JSONField()),
                ("to_act", models.CharField(default="", max_length=5)),
                ("take_back_asked_by", models.CharField(default="", max_length=5)),
                ("rematch_offered_by", models.CharField(default="", max_length=5)),
                ("rematch_key", models.CharField(default="", max_length=16)),
                ("visitor", models.CharField(db_index=True, default="", max_length=64)),
                ("review", models.JSONField(null=True)),
                (
                    "batch",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.import",
                    ),
                ),
                (
                    "black_user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "white_user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
