"""A squadron's route. It stands outside the log, and a port remembers the arrival that took it."""

from collections.abc import Sequence

from campaigns.actions.context import ActionContext, Refused
from campaigns.models import Event, PlannedPort, ShipPlace
from campaigns.state import ShipState
from campaigns.state.routes import find_port, port_reached, ports_after_this_jump, ports_passed_over


def plan(context: ActionContext, ship: ShipState, names: Sequence[str], start: str = "") -> None:
    """Replace the ports ahead. With a `start`, say where the squadron lies too."""
    campaign = context.campaign
    ships = context.state.squadron(ship)
    ship = ships[0]
    names = without_present_port(start or ship.port, names)
    ahead = ports_after_this_jump(context.state, ship)
    if start:
        context.write(
            ShipPlace(event_id=each.placed_at, ship_id=each.id, name=start)
            for each in ships
            if each.port != start
        )
    # Ports that stay as they were keep their rows, so that a redone jump takes its port again.
    kept = 0
    for port, name in zip(ahead, names, strict=False):
        if port.name != name:
            break
        kept += 1
    deleted, _ = campaign.ports.filter(pk__in=[port.pk for port in ahead[kept:]]).delete()
    added = [PlannedPort(campaign=campaign, ship_id=ship.id, name=name) for name in names[kept:]]
    context.count(len(added) - deleted)
    PlannedPort.objects.bulk_create(added)


def without_present_port(here: str, names: Sequence[str]) -> Sequence[str]:
    """People often begin a route with the port where the ship lies, or is bound."""
    if names and names[0].casefold() == here.casefold():
        return names[1:]
    return names


def arrive(context: ActionContext, ahead: Sequence[PlannedPort], where: str, event: Event) -> None:
    """`where` is the port of the route that the jump set out for. A detour has none."""
    if port := find_port(ahead, where):
        context.campaign.ports.filter(pk=port.pk).update(taken_by=event)


def replace(context: ActionContext, ship: ShipState, names: Sequence[str], event: Event) -> None:
    """As part of an action, so that undoing it brings back the ship's own route."""
    campaign = context.campaign
    campaign.ports.filter(ship_id=ship.id).ahead(campaign.head).update(taken_by=event)
    context.count(len(names))
    PlannedPort.objects.bulk_create(
        PlannedPort(campaign=campaign, ship_id=ship.id, name=name, copied_by=event)
        for name in names
    )


def drop_ports_passed_over(context: ActionContext, ship: ShipState) -> None:
    """They count as taken by the arrival, so undoing it brings them back."""
    state = context.state
    leader = state.squadron(ship)[0]
    reached = port_reached(state, leader)
    passed = ports_passed_over(state, leader)
    if reached is None or not passed:
        raise Refused("No port was passed over.")
    ports = context.campaign.ports.filter(pk__in=[port.pk for port in passed])
    ports.update(taken_by=reached.taken_by_id)
