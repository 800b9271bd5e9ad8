from django.apps.registry import Apps
from django.db import migrations, models


def keep_repliers_language(apps: Apps, schema_editor: object) -> None:
    """Nothing says whether a reply of theirs chose it, so assume that one did."""
    apps.get_model("accounts", "Player").objects.filter(replies__gt=0).update(chose_language=True)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_readers"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="chose_language",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(keep_repliers_language, migrations.RunPython.noop),
    ]
