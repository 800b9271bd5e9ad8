from django.apps.registry import Apps
from django.db import migrations

# Release 0.1.0 stored these sentences, and translated them when it showed them.
CODES = {
    "The framing was refused.": "sent_back",
    "Your other words are held, unposted.": "withheld",
    "You put this aside.": "put_aside",
}


def give_codes(apps: Apps, schema_editor: object) -> None:
    for sentence, code in CODES.items():
        apps.get_model("games", "Draft").objects.filter(reason=sentence).update(
            code=code, reason=""
        )


class Migration(migrations.Migration):
    dependencies = [("games", "0003_drafts_as_fields")]
    operations = [migrations.RunPython(give_codes, migrations.RunPython.noop)]
