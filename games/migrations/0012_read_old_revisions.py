from typing import Any

from django.db import migrations

from games.migrations._readings import read_old_revisions


def read(apps: Any, schema_editor: Any) -> None:
    read_old_revisions(apps.get_model("games", "Revision"))


class Migration(migrations.Migration):
    # Each few hundred revisions are saved at once, so a long upgrade can be taken up again.
    atomic = False
    dependencies = [("games", "0011_reading")]

    operations = [migrations.RunPython(read, migrations.RunPython.noop)]
