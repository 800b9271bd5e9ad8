"""In 0.1.0 `note` held an error, a reason for ignoring a message, or a stranger's address."""

from django.apps.registry import Apps
from django.db import migrations, models

REASONS = ["auto", "bounce", "reply", "blocked", "size", "depth", "parts"]


def sort_notes(apps: Apps, schema_editor: object) -> None:
    noted = apps.get_model("mailroom", "IncomingMail").objects.exclude(note="")
    noted.filter(status="ignored", note__in=REASONS).update(reason=models.F("note"), note="")
    noted.filter(status="ignored").update(reason="disowned")
    noted.exclude(status="parked").update(stranger=models.F("note"), note="")


class Migration(migrations.Migration):
    dependencies = [("mailroom", "0003_reason_and_stranger")]
    operations = [migrations.RunPython(sort_notes, migrations.RunPython.noop)]
