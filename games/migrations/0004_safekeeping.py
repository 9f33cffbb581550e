import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_upload_choices"),
    ]

    operations = [
        migrations.AddField(
            model_name="draft",
            name="batch",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, to="games.import"
            ),
        ),
        migrations.AddField(
            model_name="draft",
            name="closed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="draft",
            name="form",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="event",
            name="alias_of",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="aliases",
                to="games.event",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="deleted_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="importentry",
            name="revision",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="source",
            name="alias_of",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="aliases",
                to="games.source",
            ),
        ),
    ]
