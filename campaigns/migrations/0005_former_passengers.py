import django.db.models.deletion
from django.db import migrations, models

MARK_ASHORE = """
    UPDATE campaigns_character AS c SET ashore_since_id = (
        SELECT CASE WHEN ship_id IS NULL THEN event_id END
        FROM campaigns_characterrevision
        WHERE character_id = c.id ORDER BY event_id DESC, id DESC LIMIT 1
    )
    WHERE kind = 'passenger' AND NOT opened
"""


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0004_player_rolls"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="public_edits",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="character",
            name="ashore_since",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.event",
            ),
        ),
        migrations.AddIndex(
            model_name="character",
            index=models.Index(fields=["campaign", "ashore_since"], name="character_ashore"),
        ),
        migrations.RunSQL(MARK_ASHORE, migrations.RunSQL.noop),
    ]
