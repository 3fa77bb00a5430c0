import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0018_give_waiting_rows_events"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="check",
            name="shared_phone",
        ),
        migrations.RemoveField(
            model_name="playerroll",
            name="dice",
        ),
        migrations.RemoveField(
            model_name="playerroll",
            name="old_character",
        ),
        migrations.RemoveField(
            model_name="rollrequest",
            name="cancelled",
        ),
        migrations.RemoveField(
            model_name="rollrequest",
            name="destination",
        ),
        migrations.RemoveField(
            model_name="rollrequest",
            name="note",
        ),
        migrations.RemoveField(
            model_name="rollrequest",
            name="note_public",
        ),
        migrations.RemoveField(
            model_name="rollrequest",
            name="old_ship",
        ),
        migrations.RemoveField(
            model_name="rollrequest",
            name="origin",
        ),
        migrations.RemoveField(
            model_name="rollrequest",
            name="parted_ids",
        ),
        migrations.RemoveField(
            model_name="rollrequest",
            name="seconds",
        ),
        migrations.AlterField(
            model_name="characterrevision",
            name="change",
            field=models.CharField(
                choices=[
                    ("added", "Added"),
                    ("moved", "Moved"),
                    ("edited", "Edited"),
                    ("retired", "Retired"),
                    ("discarded", "Discarded"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="event",
            name="kind",
            field=models.CharField(
                choices=[
                    ("begin", "The campaign begins"),
                    ("rules", "Change of rules"),
                    ("ship", "Change of ships"),
                    ("squadron", "Change of squadron"),
                    ("roster", "Change of crew"),
                    ("dms", "Personal DMs"),
                    ("ask", "Request to roll"),
                    ("cancel", "Cancelled request"),
                    ("discard", "Discarded dice"),
                    ("entry", "Entry"),
                    ("adjustment", "Mid-jump check"),
                    ("exit", "Exit"),
                    ("transit", "Void jump"),
                    ("close", "Exit without checks"),
                    ("replot", "Change of course"),
                    ("warning", "Misjump"),
                    ("modifier", "Change of modifiers"),
                    ("clock", "Time passes"),
                    ("port", "Port call"),
                    ("skip", "Skip ahead"),
                    ("correction", "Change of result"),
                    ("override", "Referee’s ruling"),
                    ("impose", "Referee’s ruling"),
                    ("treat", "Treatment"),
                    ("score", "Void score adjustment"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="playerroll",
            name="character",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaigns.character",
            ),
        ),
        migrations.AlterField(
            model_name="playerroll",
            name="event",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.event"
            ),
        ),
        migrations.AlterField(
            model_name="playerroll",
            name="phone",
            field=models.CharField(blank=True, default="", max_length=32),
        ),
        migrations.AlterField(
            model_name="rollrequest",
            name="event",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.event"
            ),
        ),
        migrations.AlterField(
            model_name="rollrequest",
            name="ship",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.ship"
            ),
        ),
        migrations.AddIndex(
            model_name="playerroll",
            index=models.Index(fields=["campaign", "ended_by"], name="roll_waiting"),
        ),
        migrations.AddIndex(
            model_name="rollrequest",
            index=models.Index(fields=["campaign", "event"], name="request_in_order"),
        ),
    ]
