from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def _id() -> "models.Field[Any, Any]":
    return models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


def _owner(model: str, *, null: bool = False, related_name: str = "+") -> "models.Field[Any, Any]":
    return models.ForeignKey(
        f"campaigns.{model}",
        django.db.models.deletion.CASCADE,
        related_name=related_name,
        null=null,
    )


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0016_who_was_asked"),
    ]

    operations = [
        migrations.RenameField("campaign", "player_writes", "side_stamp"),
        migrations.RemoveIndex("rollrequest", "request_unanswered"),
        migrations.RemoveIndex("playerroll", "roll_unused"),
        migrations.RenameField("rollrequest", "answered_by", "ended_by"),
        migrations.RenameField("playerroll", "used_by", "ended_by"),
        migrations.RenameField("rollrequest", "ship_id", "old_ship"),
        migrations.RenameField("playerroll", "character_id", "old_character"),
        migrations.AddField("rollrequest", "event", _owner("event", null=True)),
        migrations.AddField("rollrequest", "ship", _owner("ship", null=True)),
        migrations.AddField("playerroll", "event", _owner("event", null=True)),
        migrations.AddField("playerroll", "character", _owner("character", null=True)),
        migrations.AddField("playerroll", "friend_id", models.BigIntegerField(null=True)),
        migrations.AddField("playerroll", "jump_dice", models.TextField(blank=True)),
        migrations.AddField("playerroll", "void_dice", models.TextField(blank=True)),
        migrations.AddField("check", "by_a_friend", models.BooleanField(default=False)),
        migrations.AddField("check", "friend_id", models.BigIntegerField(null=True)),
        migrations.AddField("jump", "planned_port", models.CharField(blank=True, max_length=80)),
        migrations.CreateModel(
            name="ShipPlace",
            fields=[
                ("id", _id()),
                ("event", _owner("event")),
                ("ship", _owner("ship")),
                ("name", models.CharField(max_length=80)),
            ],
            options={"abstract": False},
        ),
        migrations.CreateModel(
            name="TypedValue",
            fields=[
                ("id", _id()),
                ("event", _owner("event")),
                (
                    "ended_by",
                    models.ForeignKey(
                        "campaigns.event",
                        django.db.models.deletion.SET_NULL,
                        related_name="+",
                        null=True,
                    ),
                ),
                ("campaign", _owner("campaign", related_name="typed_values")),
                ("ship", _owner("ship", null=True)),
                ("character", _owner("character", null=True)),
                ("name", models.CharField(max_length=20)),
                ("text", models.CharField(max_length=1000)),
            ],
            options={
                "indexes": [models.Index(fields=["campaign", "ended_by"], name="typed_waiting")]
            },
        ),
    ]
