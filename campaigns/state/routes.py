"""The ports that a ship has ahead of it, and those that it has visited."""

from collections.abc import Iterable, Sequence
from itertools import dropwhile

from campaigns.models import Event, Jump, PlannedPort
from campaigns.state.campaign import CampaignState
from campaigns.state.ships import JumpState, ShipState
from campaigns.state.stamps import Part

DAYS_AT_FIRST = 7
MOST_VISITED = 12
ROWS_SEARCHED = 100


def ports_visited(state: CampaignState, ship: ShipState) -> list[str]:
    """The ports that the ship has lately been to, the latest first."""

    def read() -> list[str]:
        jumps = Jump.objects.filter(ship_id=ship.id).as_of(state.head).reverse()
        courses = jumps.values_list("destination", "origin")[:ROWS_SEARCHED]
        ports = [port for ends in courses for port in ends if port]
        return list(dict.fromkeys(ports))[:MOST_VISITED]

    return state.cached(("visited", ship.id), read, Part.JUMPS)


def usual_stay(state: CampaignState, ship: ShipState) -> int:
    """The default seconds in port: the same as last time, or a week for the first call."""
    if last := Event.objects.port_calls(ship.id).as_of(state.head).last():
        return last.planned or 0
    return DAYS_AT_FIRST * state.rules.calendar.day


def find_port(ahead: Sequence[PlannedPort], name: str) -> PlannedPort | None:
    return next((port for port in ahead if port.name.casefold() == name.casefold()), None)


def port_on_route(ahead: Sequence[PlannedPort], name: str) -> str:
    """The route's own name for a destination. It is blank for a detour."""
    port = find_port(ahead, name)
    return port.name if port else ""


def planned_port(legs: Iterable[JumpState]) -> str:
    """The first planned port among the legs. Ships that joined in jump may differ."""
    return next((leg.planned_port for leg in legs if leg.planned_port), "")


def ports_after_this_jump(state: CampaignState, ship: ShipState) -> list[PlannedPort]:
    """The ports ahead, without the one that a jump under way is bound for."""
    ahead = state.ports_ahead(ship)
    legs = (each.under_way for each in state.squadron(ship) if each.under_way)
    bound_for = find_port(ahead, planned_port(legs))
    return [port for port in ahead if port != bound_for]


def ports_to_offer(state: CampaignState, ship: ShipState) -> list[str]:
    """The destinations to suggest: the route ahead, skipping the ship's present port."""
    ahead = ports_after_this_jump(state, ship)
    onward = dropwhile(lambda port: port.name.casefold() == ship.port.casefold(), ahead)
    return [port.name for port in onward]


def ports_passed_over(state: CampaignState, ship: ShipState) -> list[PlannedPort]:
    """The ports that the ship skipped, if it has just arrived further along its route."""
    ahead = state.ports_ahead(ship)
    if not ahead or ship.under_way or ship.last is None:
        return []
    reached = port_reached(state, ship)
    return [port for port in ahead if reached and port.pk < reached.pk]


def port_reached(state: CampaignState, ship: ShipState) -> PlannedPort | None:
    """The port on the ship's route that its latest jump reached."""
    if ship.last is None:
        return None
    of_jump = Event.objects.of_jump(ship.id, ship.last.number).as_of(state.head)
    taken = PlannedPort.objects.filter(ship_id=ship.id, taken_by__in=of_jump).order_by("-id")
    return find_port(list(taken), ship.last.planned_port)


def names_ahead(state: CampaignState, ship: ShipState) -> list[str]:
    return [port.name for port in state.ports_ahead(ship)]


def names_before_arrival(state: CampaignState, leader: ShipState) -> list[str]:
    """The route as it would be if the latest jump had reached none of its ports."""
    ports = [*state.ports_ahead(leader), *filter(None, [port_reached(state, leader)])]
    return [port.name for port in sorted(ports, key=lambda port: port.pk)]
