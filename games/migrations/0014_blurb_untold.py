from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_left_out"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="blurb_untold",
            field=models.BooleanField(default=False),
        ),
    ]
