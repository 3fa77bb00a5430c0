"""Writing a campaign file."""

from typing import Any

import msgspec
from django.db import transaction

from campaigns.campaign_file import schema
from campaigns.models import Campaign


@transaction.atomic
def export_campaign(campaign: Campaign) -> bytes:
    # Locked, so that no action lands between one table and the next.
    campaign = Campaign.objects.select_for_update().get(pk=campaign.pk)
    places: dict[str, dict[int | None, int | None]] = {}
    for table in set(schema.REFERENCES.values()):
        ids = _rows(campaign, table).values_list("id", flat=True)
        places[table] = {None: None, 0: 0}
        for place, row_id in enumerate(ids, 1):
            places[table][row_id] = place
    file = schema.File(
        schema.FORMAT,
        schema.VERSION,
        name=campaign.name,
        show_time_left=campaign.show_time_left,
        phones_roll=campaign.phones_roll,
        players_may_type=campaign.players_may_type,
        played_at=campaign.played_at,
        head=places["events"][campaign.head] or 0,
        hold=places["events"][campaign.hold],
        tables={table: _table(campaign, table, places) for table in schema.TABLES},
    )
    return msgspec.json.encode(file)


def _rows(campaign: Campaign, table: str) -> Any:
    rows = schema.TABLES[table]._default_manager.order_by("id")
    if table in ("events", *schema.OUTSIDE_LOG):
        return rows.filter(campaign=campaign)
    return rows.filter(event__campaign=campaign)


def _table(
    campaign: Campaign, table: str, places: dict[str, dict[int | None, int | None]]
) -> schema.Table:
    names = list(schema.columns(table))
    references = []
    for index, name in enumerate(names):
        target = schema.reference(table, name)
        if target:
            references.append((index, places[target]))
    lines = []
    for values in _rows(campaign, table).values_list(*names).iterator():
        row = list(values)
        for index, place in references:
            row[index] = place[row[index]]
        lines.append(msgspec.json.encode(row))
    return schema.Table(names, msgspec.Raw(b"[\n" + b",\n".join(lines) + b"\n]"))
