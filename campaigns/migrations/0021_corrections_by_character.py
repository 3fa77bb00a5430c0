from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0020_part_stamps"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("corrects__isnull", False)),
                fields=["character_id"],
                name="correction_of_character",
            ),
        ),
    ]
