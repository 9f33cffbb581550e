from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0010_account_player")]

    operations = [
        migrations.AddField(
            model_name="revision", name="reading", field=models.JSONField(default=dict)
        ),
    ]
