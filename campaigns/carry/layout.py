"""The file's tables. Columns and their types follow the models, so nothing can be left out.

Changing a model therefore changes the format: raise VERSION and keep reading the older ones.
"""

from functools import cache
from types import GenericAlias
from typing import Annotated, Any, Literal

import msgspec
from django.db import models

from campaigns import limits
from campaigns import models as ours

FORMAT, VERSION = "jumpsick-campaign", 1

TABLES: dict[str, type[models.Model]] = {
    "events": ours.Event,
    "sessions": ours.GameSession,
    "ships": ours.Ship,
    "characters": ours.Character,
    "rules": ours.RulesRevision,
    "ship_revisions": ours.ShipRevision,
    "jumps": ours.Jump,
    "character_revisions": ours.CharacterRevision,
    "checks": ours.Check,
    "bouts": ours.Bout,
    "score_changes": ours.ScoreChange,
}
# In the file, a reference is a row's place in its table, counted from 1.
REFERENCES = {
    **dict.fromkeys(("event_id", "occasion", "corrects", "after"), "events"),
    "ship_id": "ships",
    "character_id": "characters",
}
LOCAL = ("id", "campaign_id", "uid")  # Made afresh by each install.
TEXT = r"^[^\x00]*$"
LARGEST = {
    models.SmallIntegerField: 2**14,
    models.BigIntegerField: 2**52,
    models.IntegerField: 2**30,
}


class BadFile(Exception):
    """Why a file was refused, in words for a referee."""


class Table(msgspec.Struct):
    columns: list[str]
    rows: msgspec.Raw


class Label(msgspec.Struct):
    format: str = ""
    version: int = 0


class File(Label, kw_only=True):
    name: Annotated[str, msgspec.Meta(min_length=1, max_length=limits.NAME, pattern=TEXT)]
    show_time_left: bool
    head: int
    hold: int | None
    tables: dict[str, Table]


def columns(table: str) -> dict[str, "models.Field[Any, Any]"]:
    fields = TABLES[table]._meta.concrete_fields
    return {field.attname: field for field in fields if field.attname not in LOCAL}


def reference(table: str, column: str) -> str | None:
    # A jump's origin is a place; a bout's is an event.
    return "events" if (table, column) == ("bouts", "origin") else REFERENCES.get(column)


@cache
def decoder(table: str) -> "msgspec.json.Decoder[Any]":
    typed = [(name, _type(field)) for name, field in columns(table).items()]
    row = msgspec.defstruct(table, typed, array_like=True, forbid_unknown_fields=True, gc=False)
    return msgspec.json.Decoder(GenericAlias(list, row))


def _type(field: "models.Field[Any, Any]") -> Any:
    plain: Any
    if field.choices:
        plain = Literal[(*dict(field.flatchoices), *[""] * field.blank)]
    elif isinstance(field, models.CharField | models.TextField):
        meta = msgspec.Meta(
            min_length=int(not field.blank), max_length=field.max_length, pattern=TEXT
        )
        plain = Annotated[str, meta]
    elif isinstance(field, models.BooleanField):
        plain = bool
    else:
        most = next((most for kind, most in LARGEST.items() if isinstance(field, kind)), 2**30)
        plain = Annotated[int, msgspec.Meta(ge=-most, le=most)]
    return plain | None if field.null else plain
