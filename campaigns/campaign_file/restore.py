"""Restoring a campaign file as a new campaign: whole, or not at all."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

import msgspec
from django.contrib.auth.models import User
from django.db import Error, transaction
from django.utils import timezone

from campaigns import limits
from campaigns.actions import deletion
from campaigns.campaign_file import schema, upgrade, validate, values
from campaigns.campaign_file.schema import BadFile
from campaigns.models import Campaign, bulk
from campaigns.models.ashore import mark_who_is_ashore
from campaigns.server import traffic
from campaigns.storage.diagnosis import command

BATCH = 1_000


def restore_campaign(owner: User, content: bytes) -> Campaign:
    """Restore a file that was uploaded."""
    if len(content) > limits.CAMPAIGN_FILE:
        raise BadFile(
            f"The file is over the limit of {limits.CAMPAIGN_FILE // limits.MEGABYTE} MB for an "
            f"upload. Restore it with `{command()} restore_campaign FILE`."
        )
    return restore_any_size(owner, content)


def restore_any_size(owner: User, content: bytes) -> Campaign:
    file = _decode(content)
    _check_columns(file)
    upgrade.upgrade(file)
    tables = {table: schema.read_rows(file, table) for table in schema.TABLES}
    values.check(file, tables)
    validate.check(file, tables)
    # It is stored a little at a time, so that other campaigns can still be played.
    campaign = Campaign.objects.create(
        owner=owner,
        name=file.name,
        link_on=False,
        show_time_left=file.show_time_left,
        phones_roll=file.phones_roll,
        players_may_type=file.players_may_type,
        records=values.count_records(tables),
        played_at=timezone.now(),
    )
    try:
        _store(campaign, file, tables)
    except BaseException:
        # Whatever cannot be removed now is removed when the server next starts.
        with suppress(Error, traffic.Stopped):
            deletion.delete(campaign)
        raise
    return campaign


def _decode(content: bytes) -> schema.File:
    foreign = "This is not a Jumpsick campaign file. Use one made by “Download the campaign”."
    try:
        # As text first: an editor may have saved it again with a byte-order mark.
        text = content.decode("utf-8-sig")
        label = msgspec.json.decode(text, type=schema.Label)
    except (ValueError, RecursionError) as error:
        if schema.FORMAT.encode() in content[:200]:
            raise BadFile(
                f"The file is cut short or damaged: {error}. Download it again."
            ) from error
        raise BadFile(foreign) from error
    if label.format != schema.FORMAT or label.version < 1:
        raise BadFile(foreign)
    if label.version > schema.VERSION:
        raise BadFile("The file is from a newer Jumpsick. Upgrade this one, then try again.")
    try:
        return msgspec.json.decode(text, type=schema.File)
    except msgspec.DecodeError as error:
        raise BadFile(f"The file is damaged: {error}.") from error


def _check_columns(file: schema.File) -> None:
    for table in upgrade.tables_in(file.version):
        expected = sorted(upgrade.columns_in(file.version, table))
        if table not in file.tables or sorted(file.tables[table].columns) != expected:
            raise BadFile(
                f"The file is damaged: its table of {table} is missing or has other columns."
            )


def _last_played(file: schema.File) -> datetime:
    """A file that does not say, or whose computer's clock was ahead, counts from the restore."""
    now = timezone.now()
    if file.played_at is None:
        return now
    return min(file.played_at, now)


def _store(campaign: Campaign, file: schema.File, tables: schema.Tables) -> None:
    ids: dict[str, list[int]] = {}
    for table, rows in tables.items():
        _insert(campaign, table, file.tables[table].columns, rows, ids)
        if table in schema.REFERENCES.values():
            made = schema.TABLES[table]._default_manager.filter(campaign=campaign).order_by("id")
            ids[table] = [0, *made.values_list("id", flat=True)]
    _link_events(tables["events"], ids)
    for batch in _batches(ids["characters"][1:]):
        with transaction.atomic():
            mark_who_is_ashore(batch)
    campaign.head = ids["events"][file.head]
    campaign.redo_head = ids["events"][-1]
    if file.hold:
        campaign.hold = ids["events"][file.hold - 1] + 1
    campaign.link_on = True
    campaign.played_at = _last_played(file)
    campaign.save()


def _link_events(events: list[Any], ids: dict[str, list[int]]) -> None:
    """Events point forward, at the ships and characters that they make, so those are set last."""
    columns = ("ship_id", "character_id", "medic_id", "corrects")
    rows = []
    for place, event in enumerate(events, 1):
        if event.ship_id or event.character_id:
            links = [_id(ids, "events", name, getattr(event, name)) for name in columns]
            rows.append([*links, ids["events"][place]])
    for batch in _batches(rows):
        with transaction.atomic():
            bulk.update(schema.TABLES["events"], columns, batch)


def _batches(rows: list[Any]) -> Iterator[list[Any]]:
    for start in range(0, len(rows), BATCH):
        traffic.give_way()
        yield rows[start : start + BATCH]


def _insert(
    campaign: Campaign, table: str, names: list[str], rows: list[Any], ids: dict[str, list[int]]
) -> None:
    model = schema.TABLES[table]
    local = []
    for field in model._meta.concrete_fields:
        if field.attname in schema.LOCAL and not field.primary_key:
            local.append(field)
    references = [(n, name) for n, name in enumerate(names) if schema.reference(table, name)]

    def stored(row: Any) -> list[Any]:
        cells = list(msgspec.structs.astuple(row))
        for index, name in references:
            cells[index] = _id(ids, table, name, cells[index])
        for field in local:
            if field.name == "campaign":
                cells.append(campaign.pk)
            else:
                cells.append(field.get_default())
        return cells

    columns = [*names, *(field.attname for field in local)]
    for batch in _batches(rows):
        ready = [stored(row) for row in batch]
        with transaction.atomic():
            bulk.insert_values(model, columns, ready)


def _id(ids: dict[str, list[int]], table: str, column: str, place: int | None) -> int | None:
    """The id of the row at a place in the file, or None if its table is not stored yet."""
    target = schema.reference(table, column)
    if place is None or target is None or target not in ids:
        return None
    return ids[target][place]
