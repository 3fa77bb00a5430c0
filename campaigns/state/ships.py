"""Every ship in a campaign with its latest jump, as of an event."""

from collections.abc import Mapping
from typing import NamedTuple

from django.db import connection
from django.db.models import QuerySet

from campaigns.models import Event, Jump, prepared
from campaigns.models.prepared import Row


class JumpState(NamedTuple):
    """A jump, as its latest row has it."""

    ship_id: int
    number: int
    origin: str
    destination: str
    start: int
    end: int
    under_way: bool
    leader_id: int | None = None

    @property
    def route(self) -> str:
        if self.origin and self.destination:
            return f"{self.origin} → {self.destination}"
        if self.origin:
            return f"from {self.origin}"
        if self.destination:
            return f"to {self.destination}"
        return ""


class ShipState(NamedTuple):
    id: int
    uid: str
    name: str
    first_jump: int
    last: JumpState | None

    @property
    def under_way(self) -> JumpState | None:
        if self.last and self.last.under_way:
            return self.last
        return None

    def jumped_with(self, other: "ShipState") -> bool:
        """Whether two ships' latest jump was made together, and they have not parted since."""
        if not (self.last and other.last and self.last.leader_id) or other.id == self.id:
            return False
        same_jump = other.last._replace(ship_id=self.id, number=self.last.number)
        return same_jump._replace(origin=self.last.origin) == self.last

    @property
    def next_number(self) -> int:
        if self.last is None:
            return self.first_jump
        return max(self.first_jump, self.last.number + 1)


_LATEST = "ship_id = s.id AND event_id <= %(head)s ORDER BY event_id DESC, id DESC LIMIT 1"
_SHIPS = f"""
    SELECT s.id, s.uid, s.name, (SELECT first_jump FROM campaigns_shiprevision WHERE {_LATEST}),
        {", ".join(f'j."{column}"' for column in JumpState._fields)}
    FROM campaigns_ship s
    LEFT JOIN campaigns_jump j ON j.id = (SELECT id FROM campaigns_jump WHERE {_LATEST})
    WHERE s.campaign_id = %(campaign)s AND s.event_id <= %(head)s
    ORDER BY s.id
"""


def load_ships(campaign_id: int, head: int) -> dict[int, ShipState]:
    with connection.cursor() as cursor:
        cursor.execute(_SHIPS, {"campaign": campaign_id, "head": head})
        rows = cursor.fetchall()
    ships = {}
    for ship_id, uid, name, first_jump, *jump_columns in rows:
        last = None
        has_jumped = jump_columns[0] is not None
        if has_jumped:
            last = JumpState._make(jump_columns)
        ships[ship_id] = ShipState(ship_id, uid, name, first_jump, last)
    return ships


def load_jumps(head: int, numbers: Mapping[int, tuple[int, int]]) -> dict[int, JumpState]:
    """The jumps in a range of numbers for each ship, oldest first, by the event that began each."""
    rows = []
    for ship_id, (lowest, highest) in numbers.items():
        rows += _jump_rows(ship_id, lowest, highest)
    first_events: dict[tuple[int, int], int] = {}
    legs = {}
    for event, _, *values in sorted(rows):
        if event > head:
            break
        leg = JumpState._make(values)
        # A later row of the same jump replaces the earlier one, under the same key.
        first_event = first_events.setdefault((leg.ship_id, leg.number), event)
        legs[first_event] = leg
    return legs


@prepared.tuples
def _jump_rows(ship_id: int, lowest: int, highest: int) -> QuerySet[Jump, Row]:
    events = Event.objects.filter(ship_id=ship_id, jump_number__range=(lowest, highest))
    return Jump.objects.filter(event__in=events).values_list("event_id", "id", *JumpState._fields)
