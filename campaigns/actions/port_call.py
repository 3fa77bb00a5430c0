"""A stay in port: passengers leave, time passes, and new ones board."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, cycle, islice

from campaigns.actions import clock, crew, jumps, passengers
from campaigns.actions.context import ActionContext, Refused
from campaigns.actions.revisions import revision
from campaigns.choices import Kind
from campaigns.models import CharacterRevision, Event
from campaigns.state import CampaignState, CharacterState, ShipState
from campaigns.state.characters import LOW_BERTH
from campaigns.state.routes import usual_stay


def may_leave(state: CampaignState, ship: ShipState) -> list[CharacterState]:
    """The squadron's passengers, except hidden ones, who stay aboard."""
    aboard = (person for each in state.squadron(ship) for person in state.aboard(each))
    return [each for each in aboard if each.kind == Kind.PASSENGER and not each.hidden]


def longest_aboard(state: CampaignState, people: Sequence[CharacterState]) -> list[CharacterState]:
    """These people, in the order in which they came aboard."""
    moves = CharacterRevision.objects.filter(character__in=[each.id for each in people])
    moves = moves.as_of(state.head).filter(change__in=CharacterRevision.MOVES)
    boarded = dict(moves.values_list("character_id", "event_id"))
    return sorted(people, key=lambda person: boarded[person.id])


def port_call(
    context: ActionContext,
    ship: ShipState,
    seconds: int,
    leaving: Sequence[CharacterState],
    awake: int | None = None,
    asleep: int | None = None,
) -> None:
    """Unless a number is given, as many board as leave."""
    state = context.state
    ships = state.squadron(ship)
    if ships[0].under_way:
        raise Refused(f"{ship.name} is in jump. Exit that jump first.")
    if not (seconds or leaving or awake or asleep):
        raise Refused("No time passes, and nobody leaves or boards, so nothing was done.")
    if jumps.due_before(state, state.clock + seconds):
        raise Refused(f"{time_available(state)} Shorten the stay, or exit that jump first.")
    planned = seconds
    if jumps.due_before(state, state.clock + seconds + state.rules.calendar.day):
        # Another ship's exit cut this stay short, so don't let it shorten the next default.
        planned = max(seconds, usual_stay(state, ships[0]))
    event = context.append(Event.Kind.PORT, ship_id=ships[0].id, planned=planned)
    for each in ships:
        theirs = [person for person in leaving if person.ship_id == each.id]
        if theirs and each != ships[0]:
            event = context.append(Event.Kind.ROSTER, ship_id=each.id)
        moved = CharacterRevision.Change.MOVED
        context.write(revision(event, _disembarked(person), moved) for person in theirs)
    if seconds:
        clock.advance(context, seconds)
    waking = _share(ships, [each for each in leaving if not each.in_low_berth], awake)
    sleeping = _share(ships, [each for each in leaving if each.in_low_berth], asleep)
    for each in ships:
        _board(context, each, waking[each.id], sleeping[each.id])


def time_available(state: CampaignState) -> str:
    """A sentence, if another ship's exit limits a stay in port."""
    due = state.next_exit
    if due is None:
        return ""
    name = state.ships[due.ship_id].name
    if due.end == state.clock:
        return f"{name} is due to leave jump now."
    wait = state.rules.calendar.format_brief(due.end - state.clock, in_days=True)
    return f"{name} leaves jump in {wait}."


def _share(
    ships: Sequence[ShipState], leavers: Sequence[CharacterState], boarding: int | None
) -> Counter[int | None]:
    """How many board each ship. They take the leavers' places, and any more are spread evenly."""
    places = [person.ship_id for person in leavers]
    if boarding is not None:
        places = list(islice(chain(places, cycle(ship.id for ship in ships)), boarding))
    return Counter(places)


def _board(context: ActionContext, ship: ShipState, awake: int, asleep: int) -> None:
    if not (awake or asleep):
        return
    crew.make_room(context, ship, awake + asleep)
    newcomers = passengers.generate(context, awake + asleep)
    for sleeper in newcomers[awake:]:
        sleeper.fields["exempt"] = LOW_BERTH
    crew.add(context, ship, newcomers)


def _disembarked(person: CharacterState) -> CharacterState:
    if person.in_low_berth:
        person = person._replace(exempt="")
    return person._replace(ship_id=None, disembarked=True)
