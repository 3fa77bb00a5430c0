"""Changing a ship's latest jump: a misjump, or a port that was mistyped."""

from difflib import SequenceMatcher

from campaigns.actions import jumps, modifiers, routes, squadrons
from campaigns.actions.context import NO_NOTE, ActionContext, Note, Refused
from campaigns.actions.jumps import Course
from campaigns.actions.modifiers import Lasts, NewModifier
from campaigns.choices import Track
from campaigns.models import Event, Modifier
from campaigns.state import CampaignState, JumpState, ShipState
from campaigns.state.modifiers import MOST_EACH
from campaigns.state.routes import names_before_arrival, planned_port, port_on_route

# Names this alike are one port spelt two ways, such as Roup and Ruop.
RESPELT = 0.75


def replot(
    context: ActionContext,
    ship: ShipState,
    course: Course,
    note: Note = NO_NOTE,
    *,
    alone: bool = False,
    told: bool = False,
    easier: int | None = None,
) -> None:
    """Change the jump's ports and, while it is under way, its length and its exit modifier.

    With `alone`, only this ship changes and it leaves its squadron. Unless `told`, players
    see the old destination until the exit. `easier` replaces any earlier misjump's modifier.
    """
    state = context.state
    if ship.last is None:
        raise Refused(f"{ship.name} has not jumped yet.")
    squadron = state.squadron(ship)
    legs = [ship.last]
    if not alone:
        # Leave out any ship that joined the squadron after that jump.
        legs = [each.last for each in squadron if each.last and each.last.end == ship.last.end]
    bound_for = _port_on_route(state, squadron[0], legs, course.destination)
    end = _exit_time(state, ship.last, course)
    changed = [
        _replotted(leg, course, told)._replace(planned_port=bound_for, end=end) for leg in legs
    ]
    adding, removing = _exit_modifiers(state, legs, easier, told)
    warns = told and ship.under_way is not None
    if changed == legs and not (note.text or adding or removing or warns):
        return
    route = names_before_arrival(state, squadron[0])
    [event, *_] = jumps.record(context, Event.Kind.REPLOT, changed, note)
    if alone and len(squadron) > 1 and _paths(changed) != _paths(legs):
        squadrons.part(context, ship)
    if adding or removing:
        modifiers.change(context, adding, removing)
    if warns:
        jumps.record(context, Event.Kind.WARNING, changed, NO_NOTE)
    if ship.under_way:
        return
    squadron = context.state.squadron(ship)
    if bound_for != planned_port(legs):
        routes.replace(context, squadron[0], route, event)
        routes.arrive(context, context.state.ports_ahead(squadron[0]), bound_for, event)
    port = ship.port if course.destination == ship.last.destination else course.destination
    squadrons.gather(context, squadron, port, context.state.last_event)


def _port_on_route(
    state: CampaignState, leader: ShipState, legs: list[JumpState], destination: str
) -> str:
    """The route's port that the jump now heads for, or "". Fixing a typo keeps the old one."""
    planned = planned_port(legs)
    if destination == legs[0].destination:
        return planned
    if port := port_on_route(state.ports_ahead(leader), destination):
        return port
    likeness = SequenceMatcher(None, planned.casefold(), destination.casefold()).ratio()
    return planned if likeness >= RESPELT else ""


def on_the_exit(state: CampaignState, ship_id: int) -> list[Modifier]:
    """The modifiers that misjumps have put on a ship's exit check."""
    its = (each for each in state.setup.modifiers if each.ship_id == ship_id)
    return [each for each in its if each.lasts == Lasts.EXIT]


def _exit_modifiers(
    state: CampaignState, legs: list[JumpState], easier: int | None, tell_players: bool
) -> tuple[list[NewModifier], list[Modifier]]:
    """The exit modifiers to add and to remove. A secret change leaves the public ones alone."""
    adding = []
    removing = []
    for leg in legs:
        old = on_the_exit(state, leg.ship_id)
        secret = [each for each in old if not each.public]
        wanted = total(old) if easier is None else easier
        if wanted == total(old) and not (tell_players and secret):
            continue
        replaced = old if tell_players else secret
        rest = wanted - total(old) + total(replaced)
        if abs(rest) > MOST_EACH[Track.JUMP]:
            raise Refused("Too big a change to hide. Tick “Tell the players now”.")
        removing += replaced
        if rest:
            ship = state.ships[leg.ship_id]
            adding.append(NewModifier(ship, Track.JUMP, rest, Lasts.EXIT, "Misjump", tell_players))
    return adding, removing


def total(exit_modifiers: list[Modifier]) -> int:
    return sum(each.easier for each in exit_modifiers)


def _paths(legs: list[JumpState]) -> list[tuple[str, int]]:
    return [(leg.destination, leg.end) for leg in legs]


def _exit_time(state: CampaignState, leg: JumpState, course: Course) -> int:
    """One time for the whole squadron, whose ships may have entered jump at different times."""
    if not leg.under_way or course.seconds is None:
        return leg.end
    if leg.start + course.seconds < state.clock:
        gone = state.rules.calendar.format_duration(state.clock - leg.start)
        raise Refused(f"The ship has been in jump for {gone} already.")
    return leg.start + course.seconds


def _replotted(leg: JumpState, course: Course, tell_players: bool) -> JumpState:
    changed = leg._replace(destination=course.destination, announced=None)
    if course.origin is not None:
        changed = changed._replace(origin=course.origin)
    if not leg.under_way:
        return changed
    known = leg.destination if leg.announced is None else leg.announced
    if not tell_players and known != course.destination:
        changed = changed._replace(announced=known)
    return changed
