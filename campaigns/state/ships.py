"""Every ship in a campaign with its latest jump, as of an event."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db.models import BigIntegerField, Value
from django.db.models.functions import Coalesce

from campaigns.choices import Step
from campaigns.models import Event, Jump, Ship, ShipPlace, ShipRevision, SquadronRevision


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
    announced: str | None = None
    planned_port: str = ""

    @property
    def route(self) -> str:
        if self.origin and self.destination:
            return f"{self.origin} → {self.destination}"
        if self.origin:
            return f"from {self.origin}"
        if self.destination:
            return f"to {self.destination}"
        return ""

    def is_with(self, other: "JumpState") -> bool:
        """Whether they set out together, and nothing has yet shown that they parted."""
        if (self.leader_id, self.start) != (other.leader_id, other.start):
            return False
        if self.under_way or other.under_way:
            return self.under_way == other.under_way
        return (self.end, self.destination) == (other.end, other.destination)


class ShipState(NamedTuple):
    id: int
    uid: str
    name: str
    hidden: bool
    first_jump: int
    leader_id: int | None = None  # The id of its squadron's leader.
    last: JumpState | None = None
    # Its port if no jump took it there, and the id of the event that last set its location.
    place: str = ""
    placed_at: int = 0

    @property
    def under_way(self) -> JumpState | None:
        if self.last and self.last.under_way:
            return self.last
        return None

    @property
    def port(self) -> str:
        """Where it is, or in jump where it is bound."""
        if self.last and not self.place:
            return self.last.destination
        return self.place

    def comes_next(self, step: str) -> bool:
        return bool(self.under_way) != (step == Step.ENTRY)

    @property
    def next_number(self) -> int:
        if self.last is None:
            return self.first_jump
        return max(self.first_jump, self.last.number + 1)


def read_ships(campaign_id: int, as_of: int) -> list[ShipState]:
    """Oldest first, and without their jumps."""
    first_jump = ShipRevision.objects.latest_value("first_jump", per="ship", as_of=as_of)
    leader = SquadronRevision.objects.latest_value("leader_id", per="ship", as_of=as_of)
    ships = Ship.objects.filter(campaign_id=campaign_id, event_id__lte=as_of).order_by("id")
    place = ShipPlace.objects.latest_value("name", per="ship", as_of=as_of)
    placed_at = ShipPlace.objects.latest_value("event_id", per="ship", as_of=as_of)
    rows = ships.values(
        *("id", "uid", "name", "hidden"),
        first_jump=first_jump,
        leader_id=leader,
        place=Coalesce(place, Value("")),
        placed_at=Coalesce(placed_at, "event_id", output_field=BigIntegerField()),
    )
    return [ShipState(**row) for row in rows]


def with_latest_jumps(ships: Mapping[int, ShipState], as_of: int) -> dict[int, ShipState]:
    latest = Jump.objects.latest_value("id", per="ship", as_of=as_of)
    ids = Ship.objects.filter(id__in=ships).values(jump_id=latest)
    by_id = dict(ships)
    for event, *values in Jump.objects.filter(id__in=ids).values_list("event", *JumpState._fields):
        leg = JumpState._make(values)
        ship = by_id[leg.ship_id]._replace(last=leg)
        if event > ship.placed_at:
            ship = ship._replace(place="", placed_at=event)
        by_id[ship.id] = ship
    return by_id


def load_jumps(head: int, numbers: Mapping[int, tuple[int, int]]) -> dict[int, JumpState]:
    """The jumps in a range of numbers for each ship, oldest first, by the event that began each."""
    rows: list[tuple[Any, ...]] = []
    for ship_id, (lowest, highest) in numbers.items():
        events = Event.objects.filter(ship_id=ship_id, jump_number__range=(lowest, highest))
        jumps = Jump.objects.filter(event__in=events)
        rows += jumps.values_list("event_id", "id", *JumpState._fields)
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
