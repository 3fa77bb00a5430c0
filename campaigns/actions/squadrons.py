"""Ships that act as one. They are always in port together, or in jump with the same exit."""

from collections.abc import Sequence

from campaigns.actions import routes
from campaigns.actions.context import ActionContext, Refused
from campaigns.actions.hidden_ships import show_first
from campaigns.models import Event, ShipPlace, SquadronRevision
from campaigns.state import CampaignState, ShipState
from campaigns.state.routes import names_ahead


def can_join(ship: ShipState, other: ShipState) -> bool:
    if ship.under_way and other.under_way:
        return ship.under_way.end == other.under_way.end and ship.port == other.port
    return not ship.under_way and not other.under_way


def joinable(state: CampaignState, ship: ShipState) -> list[list[ShipState]]:
    """The other squadrons, and lone ships, that could join this one."""
    own = state.squadron(ship)
    return [other for other in state.squadrons() if other != own and can_join(own[0], other[0])]


def join(context: ActionContext, ship: ShipState, others: Sequence[ShipState]) -> None:
    """Join `others` to this ship's squadron, each with the rest of its own squadron."""
    state = context.state
    leader, *followers = state.squadron(ship)
    joining = {each.id: each for other in others for each in state.squadron(other)}
    for member in (leader, *followers):
        joining.pop(member.id, None)
    if not joining:
        raise Refused("Tick a ship to join.")
    for other in joining.values():
        if not can_join(leader, other):
            raise Refused(f"{other.name} is not with {leader.name}. Ships can join in port.")
        if other.hidden != leader.hidden:
            hidden = other if other.hidden else leader
            raise Refused(f"The players do not know of {hidden.name}. {show_first(hidden)}")
    event = _record(context, dict.fromkeys([leader.id, *joining], leader.id))
    if not leader.under_way:
        everyone = [leader, *followers, *joining.values()]
        gather(context, everyone, meeting_place(everyone), event)
    with_a_route = next(filter(state.ports_ahead, [leader, *joining.values()]), leader)
    if with_a_route != leader:
        routes.replace(context, with_a_route, [], event)
        routes.replace(context, leader, names_ahead(state, with_a_route), event)


def meeting_place(ships: Sequence[ShipState]) -> str:
    """The first port that any of the ships has. List the leader first, so that its port wins."""
    return next((ship.port for ship in ships if ship.port), "")


def gather(context: ActionContext, ships: Sequence[ShipState], port: str, event: Event) -> None:
    """Put ships that are in port at the same one."""
    context.write(
        ShipPlace(event=event, ship_id=ship.id, name=port)
        for ship in ships
        if port and ship.port != port
    )


def part(context: ActionContext, ship: ShipState) -> None:
    """Take a ship out of its squadron. If the squadron has a route, both sides keep it."""
    route = names_ahead(context.state, ship)
    leader, *followers = context.state.squadron(ship)
    if not followers:
        raise Refused(f"{ship.name} is in no squadron.")
    rest = [each for each in (leader, *followers) if each.id != ship.id]
    new_leader_id = rest[0].id if len(rest) > 1 else None
    event = _record(context, {ship.id: None} | {each.id: new_leader_id for each in rest})
    if route:
        routes.replace(context, rest[0] if ship.id == leader.id else ship, route, event)


def _record(context: ActionContext, leaders: dict[int, int | None]) -> Event:
    """The event is about the first ship: the one that is joined, or that parts."""
    event = context.append(Event.Kind.SQUADRON, ship_id=next(iter(leaders)))
    context.write(
        SquadronRevision(event=event, ship_id=ship_id, leader_id=leader_id)
        for ship_id, leader_id in leaders.items()
    )
    return event
