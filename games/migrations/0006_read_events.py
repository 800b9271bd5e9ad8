from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_readers"),
    ]

    operations = [
        migrations.AddField(
            model_name="desk",
            name="read_event",
            field=models.PositiveIntegerField(default=0),
        ),
    ]
