import hashlib
from typing import Any

from django.db import migrations, models


def add_digests(apps: Any, schema_editor: Any) -> None:
    uploads, chunks = (apps.get_model("games", name).objects for name in ("Upload", "UploadChunk"))
    for pk in list(uploads.values_list("pk", flat=True)):
        digest = hashlib.sha256()
        for data in (
            chunks.filter(upload_id=pk).order_by("index").values_list("data", flat=True).iterator(4)
        ):
            digest.update(data)
        uploads.filter(pk=pk).update(digest=digest.hexdigest())


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_derivations"),
    ]

    operations = [
        migrations.AddField(
            model_name="import",
            name="held",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="upload",
            name="choices",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="upload",
            name="digest",
            field=models.CharField(db_index=True, default="", max_length=64),
        ),
        migrations.AddField(
            model_name="upload",
            name="remarks",
            field=models.JSONField(default=list),
        ),
        migrations.RunPython(add_digests, migrations.RunPython.noop),
    ]
