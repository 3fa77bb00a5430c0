from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0019_require_events"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="campaign",
            name="setup_head",
        ),
        migrations.RemoveField(
            model_name="campaign",
            name="setup_stamp",
        ),
        migrations.RemoveField(
            model_name="campaign",
            name="side_stamp",
        ),
        migrations.AddField(
            model_name="campaign",
            name="part_stamps",
            field=models.JSONField(default=dict),
        ),
    ]
