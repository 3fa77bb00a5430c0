"""Store how many dice each Jump sickness check threw, and work it out for the older ones.

Also let the referee star a character and write free notes, index the public notes for the phones,
and give some fields the names that the log uses.
"""

import json
from typing import Any

from django.db import migrations, models

# The editions as the first release had them. Every other Traveller game throws two dice.
THREE_DICE = ("gurps", "t20")

COUNT_OF_FACES = {
    "sqlite": "json_array_length(dice, '$.check[1]')",
    "postgresql": "json_array_length(dice::json -> 'check' -> 1)",
}

# A correction keeps the dice of the first row for its occasion. Most rows are that first row.
FIRST_EVENT = """
    CASE WHEN checked.event_id = checked.occasion THEN checked.event_id ELSE (
        SELECT MIN(earlier.event_id) FROM campaigns_check earlier
        WHERE earlier.character_id = checked.character_id
            AND earlier.track = 'jump'
            AND earlier.event_id BETWEEN checked.occasion AND checked.event_id
            AND earlier.occasion = checked.occasion
    ) END
"""

CHARACTERS_OWN_DICE = f"""(
    SELECT revision.dice_count FROM campaigns_characterrevision revision
    WHERE revision.character_id = checked.character_id AND revision.event_id <= {FIRST_EVENT}
    ORDER BY revision.event_id DESC, revision.id DESC LIMIT 1
)"""


def count_dice(apps: Any, schema_editor: Any) -> None:
    """One UPDATE for each campaign, because a campaign can hold a million checks."""
    faces = COUNT_OF_FACES[schema_editor.connection.vendor]
    revisions = apps.get_model("campaigns", "RulesRevision").objects.order_by("id")
    # The game cannot change after a jump, so every check was made in the latest one.
    latest_rules = dict(revisions.values_list("campaign_id", "values"))
    for campaign_id, rules in latest_rules.items():
        game = json.loads(rules)["game"]
        if game == "t5":
            without_faces = CHARACTERS_OWN_DICE
        elif game in THREE_DICE:
            without_faces = "3"
        else:
            without_faces = "2"
        schema_editor.execute(
            f"""
            UPDATE campaigns_check AS checked
            SET dice_count = COALESCE(NULLIF({faces}, 0), {without_faces}, 2)
            WHERE track = 'jump'
                AND character_id IN (SELECT id FROM campaigns_character WHERE campaign_id = %s)
            """,
            [campaign_id],
        )


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="check",
            name="dice_count",
            field=models.SmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="character",
            name="starred",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="characterrevision",
            name="dice_count",
            field=models.SmallIntegerField(null=True, verbose_name="dice"),
        ),
        migrations.AlterField(
            model_name="characterrevision",
            name="dm",
            field=models.SmallIntegerField(null=True, verbose_name="personal DM"),
        ),
        migrations.AlterField(
            model_name="characterrevision",
            name="factor",
            field=models.SmallIntegerField(null=True, verbose_name="Void factor"),
        ),
        migrations.AlterField(
            model_name="characterrevision",
            name="jumps_before",
            field=models.IntegerField(default=0, verbose_name="jumps played on paper"),
        ),
        migrations.CreateModel(
            name="LogNote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("after", models.BigIntegerField()),
                ("text", models.CharField(max_length=500)),
                ("public", models.BooleanField(default=False)),
                ("opens_session", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=models.CASCADE, related_name="notes", to="campaigns.campaign"
                    ),
                ),
            ],
        ),
        migrations.RemoveField(model_name="campaign", name="public_edits"),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                fields=["campaign", "id"],
                condition=models.Q(note_public=True),
                name="event_with_public_note",
            ),
        ),
        migrations.RunPython(count_dice, migrations.RunPython.noop),
    ]
