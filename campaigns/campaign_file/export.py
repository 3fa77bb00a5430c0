"""Writing a campaign file."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

import msgspec

from campaigns.campaign_file import schema
from campaigns.models import Campaign
from campaigns.storage import database

ROWS_AT_ONCE = 200
# Stands in for each table's rows. JSON has no such byte, so the outline can be cut at it.
ROWS = b"\0"


def file_pieces(campaign: Campaign) -> Iterator[bytes]:
    # So that no action lands between one table and the next.
    with database.snapshot():
        campaign = Campaign.objects.get(pk=campaign.pk)
        places = {table: RowNumbers(campaign, table) for table in set(schema.REFERENCES.values())}
        *openings, ending = _outline(campaign, places["events"]).split(ROWS)
        for table, opening in zip(schema.TABLES, openings, strict=True):
            yield opening + b"[\n"
            yield from _lines(campaign, table, places)
            yield b"\n]"
        yield ending


class RowNumbers:
    """Where each row of a table comes in the file, counted from 1."""

    def __init__(self, campaign: Campaign, table: str) -> None:
        ids = schema.rows_of(campaign, table).values_list("id", flat=True)
        self._ids = array("q", ids.iterator())  # A tenth of the memory of a dictionary.

    def of(self, row_id: int | None) -> int | None:
        if not row_id:
            return row_id
        return bisect_left(self._ids, row_id) + 1


def _outline(campaign: Campaign, events: RowNumbers) -> bytes:
    tables = {
        table: schema.Table(list(schema.columns(table)), msgspec.Raw(ROWS))
        for table in schema.TABLES
    }
    file = schema.File(
        schema.FORMAT,
        schema.VERSION,
        name=campaign.name,
        show_time_left=campaign.show_time_left,
        phones_roll=campaign.phones_roll,
        players_may_type=campaign.players_may_type,
        played_at=campaign.played_at,
        head=events.of(campaign.head) or 0,
        hold=events.of(campaign.hold),
        tables=tables,
    )
    return msgspec.json.encode(file)


def _lines(campaign: Campaign, table: str, places: dict[str, RowNumbers]) -> Iterator[bytes]:
    columns = schema.columns(table)
    names = [field.attname for field in columns.values()]
    references = []
    for index, name in enumerate(columns):
        target = schema.reference(table, name)
        if target:
            references.append((index, places[target]))
    separator = b""
    for values in schema.rows_of(campaign, table).values_list(*names).iterator(ROWS_AT_ONCE):
        row: list[Any] = list(values)
        for index, target_places in references:
            row[index] = target_places.of(row[index])
        yield separator + msgspec.json.encode(row)
        separator = b",\n"
