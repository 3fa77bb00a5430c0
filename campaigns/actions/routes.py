"""Editing a squadron's route. Edits append no event; a port records the event that reached it."""

from collections.abc import Sequence

from campaigns.actions.context import ActionContext, Refused
from campaigns.models import Event, PlannedPort, ShipPlace
from campaigns.state import ShipState
from campaigns.state.routes import find_port, port_reached, ports_after_this_jump, ports_passed_over


def plan(context: ActionContext, ship: ShipState, names: Sequence[str], start: str = "") -> None:
    """Replace the ports ahead. `start`, if given, also sets the squadron's present port."""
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
    # Keep the rows of unchanged ports, so that redoing a jump marks its port as reached again.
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
    """Drop a first name that is `here`: people often begin a route with the present port."""
    if names and names[0].casefold() == here.casefold():
        return names[1:]
    return names


def arrive(context: ActionContext, ahead: Sequence[PlannedPort], where: str, event: Event) -> None:
    """Mark the route's port called `where` as reached. For a detour, `where` is blank."""
    if port := find_port(ahead, where):
        context.campaign.ports.filter(pk=port.pk).update(taken_by=event)


def replace(context: ActionContext, ship: ShipState, names: Sequence[str], event: Event) -> None:
    """Replace a ship's route as part of `event`, so that undoing it restores the old route."""
    campaign = context.campaign
    campaign.ports.filter(ship_id=ship.id).ahead(campaign.head).update(taken_by=event)
    context.count(len(names))
    PlannedPort.objects.bulk_create(
        PlannedPort(campaign=campaign, ship_id=ship.id, name=name, copied_by=event)
        for name in names
    )


def drop_ports_passed_over(context: ActionContext, ship: ShipState) -> None:
    """Drop the ports that the last jump skipped. Undoing its arrival brings them back."""
    state = context.state
    leader = state.squadron(ship)[0]
    reached = port_reached(state, leader)
    passed = ports_passed_over(state, leader)
    if reached is None or not passed:
        raise Refused("There is no skipped port to drop.")
    ports = context.campaign.ports.filter(pk__in=[port.pk for port in passed])
    ports.update(taken_by=reached.taken_by_id)
