from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_gists"),
    ]

    operations = [
        migrations.AlterField(
            model_name="seat",
            name="parting",
            field=models.CharField(
                blank=True,
                choices=[
                    ("withdrawn", "Withdrawn"),
                    ("removed", "Removed"),
                    ("replaced", "Replaced"),
                    ("left_out", "Left Out"),
                ],
                max_length=9,
            ),
        ),
    ]
