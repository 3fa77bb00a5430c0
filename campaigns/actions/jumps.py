"""A jump: entry, mid-jump checks and exit.

Each action takes one ship, and acts on its whole squadron. Every ship has its own events.
"""

from collections.abc import Sequence
from typing import NamedTuple

from campaigns import limits
from campaigns.actions import clock, modifiers, routes
from campaigns.actions.checks import check_crew
from campaigns.actions.context import NO_NOTE, ActionContext, Note, Refused
from campaigns.actions.crew_input import BLANK, CrewInput, TableInput, typed_line
from campaigns.choices import Step
from campaigns.models import Event, Jump
from campaigns.state import CampaignState, JumpState, ShipState
from campaigns.state.roll_requests import players_dice
from campaigns.state.routes import planned_port, port_on_route, ports_to_offer
from campaigns.state.typed import Typed
from rules import Dice, jump


class Course(NamedTuple):
    """The ports and length of a jump. `plotted` fills in any that are None or blank."""

    origin: str | None = None
    destination: str = ""
    seconds: int | None = None


UNPLOTTED = Course()


def usual_length(state: CampaignState, ship: ShipState) -> int | None:
    """The next jump's length, or None if it will be rolled.

    With Void sickness alone it repeats the last jump's length, unless that rule has changed.
    """
    rules = state.rules
    if rules.rolls_length:
        return None
    if rules.jump_sickness or ship.last is None or _length_rule_changed(state, ship.last):
        return rules.jump_seconds
    return ship.last.end - ship.last.start


def _length_rule_changed(state: CampaignState, leg: JumpState) -> bool:
    """Whether the rule for a jump's length has been changed since this jump began."""
    began = Event.objects.of_jump(leg.ship_id, leg.number).earliest("id")
    changes = [event for event in state.setup.rules_adopted if event > began.pk]
    lengths = {
        (rules.jump_seconds, rules.rolls_length, rules.jump_sickness)
        for rules in map(state.setup.rules_at, [began.pk, *changes])
    }
    return len(lengths) > 1


def plotted(context: ActionContext, ship: ShipState, course: Course = UNPLOTTED) -> Course:
    """The course with its blanks filled in from the jump panel, or else with the defaults."""
    state = context.state
    leader = state.squadron(ship)[0]
    origin, destination, seconds = course
    typed = Typed(context.campaign).for_ship(leader.id)
    origin = origin or typed_line(typed, "origin", limits.NAME) or None
    destination = destination or typed_line(typed, "destination", limits.NAME)
    if seconds is None and "seconds" in typed:
        seconds = state.rules.parse_duration(typed["seconds"])
    if seconds is None:
        seconds = usual_length(state, leader)
    if seconds is None:
        seconds = jump.cepheus_length(Dice(context.rng))
    destination = destination or next(iter(ports_to_offer(state, leader)), "")
    return Course(origin, destination, seconds)


def execute(
    context: ActionContext,
    ship: ShipState,
    course: Course = UNPLOTTED,
    table_input: TableInput = BLANK,
    *,
    arriving: bool = False,
) -> None:
    """Start a jump. With `arriving`, one-check modifiers are kept for the exit that follows."""
    state = context.state
    ships = state.squadron(ship)
    leader = ships[0]
    if leader.under_way:
        raise Refused(f"{ship.name} is in jump already.")
    course = plotted(context, leader, course)
    end = state.clock + (course.seconds or 0)
    kind = Event.Kind.ENTRY
    if not state.rules.jump_sickness:
        kind = Event.Kind.TRANSIT
        if first := due_before(state, end):
            raise Refused(f"{first.name} is due to leave its jump first.")
    legs = [
        JumpState(
            ship_id=each.id,
            number=each.next_number,
            origin=_origin(each, leader, course),
            destination=course.destination,
            start=state.clock,
            end=end,
            under_way=kind == Event.Kind.ENTRY,
            leader_id=each.leader_id,
            planned_port=port_on_route(state.ports_ahead(leader), course.destination),
        )
        for each in ships
    ]
    spared = state.rules.tracks("exit") if arriving and kind == Event.Kind.ENTRY else ()
    _check_squadron(context, kind, legs, table_input, spared)


def _origin(ship: ShipState, leader: ShipState, course: Course) -> str:
    if course.origin is not None:
        return course.origin
    return leader.port or ship.port


def execute_and_arrive(
    context: ActionContext,
    ship: ShipState,
    course: Course = UNPLOTTED,
    table_input: TableInput = BLANK,
) -> None:
    """Typed dice are for the entry, and the exit is rolled."""
    execute(context, ship, course, table_input, arriving=True)
    leg = context.state.ships[ship.id].under_way
    if leg is None:
        return
    first = due_before(context.state, leg.end)
    if first is None:
        exit_jump(context, ship)
    elif first.last and first.last.end > context.state.clock:
        clock.to_next_exit(context)


def adjust(context: ActionContext, ship: ShipState, table_input: TableInput = BLANK) -> None:
    _check_squadron(context, Event.Kind.ADJUSTMENT, _under_way(context, ship), table_input)


def exit_jump(context: ActionContext, ship: ShipState, table_input: TableInput = BLANK) -> None:
    legs = _under_way(context, ship)
    first = due_before(context.state, legs[0].end)
    if first:
        if table_input != BLANK:
            raise Refused(f"{first.name} leaves its jump first. Run that exit, then this one.")
        clock.to_next_exit(context)
        return
    ended = [leg._replace(under_way=False, announced=None) for leg in legs]
    _check_squadron(context, Event.Kind.EXIT, ended, table_input)


def _check_squadron(
    context: ActionContext,
    kind: Event.Kind,
    legs: list[JumpState],
    table_input: TableInput,
    spared: Sequence[str] = (),
) -> None:
    """Every crew check passes through here, and so uses the dice that players have rolled.

    One-check modifiers on the tracks in `spared` stay in force afterwards.
    """
    before = context.state
    leader = before.ships[legs[0].ship_id]
    given = CrewInput(context, leader, kind.spec.phase, table_input)
    events = record(context, kind, legs, given.note, given)
    given.use_up(events[0])
    checked = [track for track in before.rules.tracks(kind.spec.phase) if track not in spared]
    for event in events:
        modifiers.expire(context, before, event, checked)


def close(context: ActionContext, ship: ShipState, *, now: bool, note: Note = NO_NOTE) -> None:
    """End a jump with no checks, at once or at its exit time."""
    state = context.state
    legs = _under_way(context, ship)
    end = legs[0].end
    if now:
        end = state.clock
    first = due_before(state, end)
    if first:
        raise Refused(
            f"{first.name} leaves its jump first. Exit that one, or choose “Now” for this one."
        )
    dice = players_dice(context.campaign)
    for person in state.checking_in_squadron(ship):
        roller = dice.rolled.get(person.id)
        if roller and roller.step != Step.ENTRY:
            raise Refused(f"{person.name} has rolled. Make that check, or discard their dice.")
    ended = [leg._replace(end=end, under_way=False, announced=None) for leg in legs]
    events = record(context, Event.Kind.CLOSE, ended, note)
    for event in events:
        modifiers.expire(context, state, event, checked=())
    if request := dice.unanswered_for(ship):
        context.end([request], events[0])


def record(
    context: ActionContext,
    kind: Event.Kind,
    legs: list[JumpState],
    note: Note,
    given: CrewInput | None = None,
) -> list[Event]:
    """Append one step of a jump for each ship. If `given` is passed, the crews check too."""
    before = context.state
    elapsed = 0
    ahead = []
    if kind.spec.moves_clock:  # Then the ships arrive.
        elapsed = legs[0].end - before.clock
        ahead = before.ports_ahead(before.ships[legs[0].ship_id])
    events = []
    for leg in legs:
        about = {"ship_id": leg.ship_id, "jump_number": leg.number}
        event = context.append(kind, note=note, elapsed=elapsed, **about)
        if kind.spec.owns:
            context.write([Jump(event=event, **leg._asdict())])
        if given:
            check_crew(context, before, event, before.ships[leg.ship_id], given)
        events.append(event)
        # The first ship's event carries the note, and moves the clock.
        note = NO_NOTE
        elapsed = 0
    routes.arrive(context, ahead, planned_port(legs), events[0])
    return events


def _under_way(context: ActionContext, ship: ShipState) -> list[JumpState]:
    legs = [each.under_way for each in context.state.squadron(ship) if each.under_way]
    if not legs:
        raise Refused(f"{ship.name} is not in jump.")
    return legs


def due_before(state: CampaignState, moment: int) -> ShipState | None:
    due = state.next_exit
    if due and due.end < moment:
        return state.ships[due.ship_id]
    return None
