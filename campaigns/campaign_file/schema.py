"""The file's tables. Columns and their types follow the models, so nothing can be left out.

Changing a model therefore changes the format: raise VERSION, and add a step in upgrade.py.
"""

from datetime import datetime
from types import GenericAlias
from typing import Annotated, Any, Literal

import msgspec
from django.db import models

from campaigns import models as ours

FORMAT = "jumpsick-campaign"
VERSION = 4

TABLES: dict[str, type[models.Model]] = {
    "events": ours.Event,
    "sessions": ours.GameSession,
    "ships": ours.Ship,
    "characters": ours.Character,
    "rules": ours.RulesRevision,
    "ship_revisions": ours.ShipRevision,
    "squadrons": ours.SquadronRevision,
    "jumps": ours.Jump,
    "character_revisions": ours.CharacterRevision,
    "checks": ours.Check,
    "bouts": ours.Bout,
    "score_changes": ours.ScoreChange,
    "modifiers": ours.Modifier,
    "notes": ours.LogNote,
    "ports": ours.PlannedPort,
    "places": ours.ShipPlace,
    "requests": ours.RollRequest,
    "player_rolls": ours.PlayerRoll,
    "typed": ours.TypedValue,
}
# The tables whose rows belong to the campaign, and to no event.
OUTSIDE_LOG = ("sessions", "notes", "ports")
# Tables whose rows can be added to an earlier event, and so are not in their events' order.
ADDED_LATER = ("places", "requests", "player_rolls", "typed")
# In the file, a reference is a row's place in its table, counted from 1.
REFERENCES = {
    "event_id": "events",
    "occasion": "events",
    "corrects": "events",
    "after": "events",
    "taken_by_id": "events",
    "copied_by_id": "events",
    "ended_by_id": "events",
    "ship_id": "ships",
    "leader_id": "ships",
    "character_id": "characters",
    "medic_id": "characters",
    "friend_id": "characters",
    "session_id": "sessions",
}
# Columns that are left out of the file, and made afresh by a restore.
LOCAL = ("id", "campaign_id", "uid", "ashore_since_id", "phone")

# Columns that only older files have, for upgrade.py to read.
DROPPED: dict[str, dict[str, "models.Field[Any, Any]"]] = {
    "notes": {"opens_session": models.BooleanField()},
    "checks": {"shared_phone": models.SmallIntegerField(null=True)},
}
# What a column can store. The narrower limits of play are in values.py.
LARGEST: dict[type, int] = {
    models.SmallIntegerField: 2**14,
    models.BigIntegerField: 2**52,
    models.IntegerField: 2**30,
}

Tables = dict[str, list[Any]]


class BadFile(Exception):
    """Why a file was refused, in words for a referee."""


def inconsistent(table: str, place: int, fault: str) -> BadFile:
    return BadFile(f"The file is inconsistent: row {place} of its {table} {fault}.")


class Table(msgspec.Struct):
    columns: list[str]
    rows: msgspec.Raw


class Label(msgspec.Struct):
    format: str = ""
    version: int = 0


class File(Label, kw_only=True):
    name: str
    show_time_left: bool
    phones_roll: bool = False
    players_may_type: bool = True
    played_at: Annotated[datetime, msgspec.Meta(tz=True)] | None = None
    head: int
    hold: int | None
    tables: dict[str, Table]


def columns(table: str) -> dict[str, "models.Field[Any, Any]"]:
    """A table's fields, by database column name, which survives a field being renamed."""
    fields = TABLES[table]._meta.concrete_fields
    return {str(field.column): field for field in fields if field.column not in LOCAL}


def rows_of(campaign: ours.Campaign, table: str) -> "models.QuerySet[Any]":
    rows = TABLES[table]._default_manager.order_by("id")
    if table in ("events", *OUTSIDE_LOG):
        return rows.filter(campaign=campaign)
    return rows.filter(event__campaign=campaign)


def reference(table: str, column: str) -> str | None:
    # A jump's origin is a port's name, but a bout's is an event.
    if table == "bouts" and column == "origin":
        return "events"
    return REFERENCES.get(column)


def read_rows(file: File, table: str) -> list[Any]:
    """A table's rows, with an attribute for each column that the file names."""
    fields = columns(table) | DROPPED.get(table, {})
    typed = [(name, _type(fields[name])) for name in file.tables[table].columns]
    row = msgspec.defstruct(table, typed, array_like=True, forbid_unknown_fields=True, gc=False)
    decoder: msgspec.json.Decoder[list[Any]] = msgspec.json.Decoder(GenericAlias(list, row))
    try:
        return decoder.decode(file.tables[table].rows)
    except msgspec.DecodeError as error:
        raise BadFile(f"The file is damaged, in its {table}: {error}.") from error


def _type(field: "models.Field[Any, Any]") -> Any:
    plain: Any
    if field.choices:
        choices = list(dict(field.flatchoices))
        if field.blank:
            choices.append("")
        plain = Literal[tuple(choices)]
    elif isinstance(field, models.CharField | models.TextField):
        plain = str
    elif isinstance(field, models.BooleanField):
        plain = bool
    else:
        most = LARGEST.get(type(field), LARGEST[models.IntegerField])
        plain = Annotated[int, msgspec.Meta(ge=-most, le=most)]
    if field.null:
        return plain | None
    return plain
