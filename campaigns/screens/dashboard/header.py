"""The dashboard's header: the ship, its place on its route, the clock and the other ships."""

from typing import NamedTuple

from campaigns.choices import Kind, Track
from campaigns.state import CampaignState, ShipState
from campaigns.state.routes import ports_to_offer
from campaigns.wording.lists import listed
from campaigns.wording.ships import squadron_name, whereabouts
from rules.calendars import HOUR

MOST_LATER_PORTS = 3
MOST_LETTERS = 30  # The total for the later ports' names. Long names wrap, so fewer fit.


class ShipTab(NamedTuple):
    uid: str
    name: str
    state: str
    is_due: bool
    is_hidden: bool


class Header(NamedTuple):
    name: str
    whereabouts: str
    percent_gone: int
    exit_in: str
    exit_due: bool
    date: str
    weekday: str
    round_length: str
    until_recovery: str  # "Until Dex is well". Blank if nobody is waiting to recover.
    recovery_is_next: bool  # Makes that the primary button, so that nobody skips past the illness.
    exit_ahead: bool
    ships: list[ShipTab]
    next_port: str
    later_ports: list[str]  # As many as the header has room for.
    more_ports: int
    stopped_by: ShipTab | None  # Another ship, whose exit the clock is waiting for.


def header(state: CampaignState, ship: ShipState) -> Header:
    """`ship` is alone, or leads its squadron."""
    ahead = ports_to_offer(state, ship)
    next_port = ""
    if ahead and not ship.under_way:
        next_port, *ahead = ahead
    later_ports = _with_room(ahead)
    rules = state.rules
    tabs = [_tab(state, leader) for leader, *_ in state.squadrons()]
    others_due = (tab for tab in tabs if tab.is_due and tab.uid != ship.uid)
    return Header(
        name=squadron_name(state, ship),
        whereabouts=_progress(state, ship),
        percent_gone=_percent_gone(state, ship),
        exit_in=_exit_in(state, ship),
        exit_due=_tab(state, ship).is_due,
        date=rules.date(state.clock),
        weekday=rules.calendar.weekday(rules.start + state.clock),
        round_length=rules.calendar.format_duration(rules.round_length),
        until_recovery=_until_recovery(state, ship),
        recovery_is_next=_recovery_is_next(state, ship),
        exit_ahead=state.next_exit is not None and state.next_exit.end > state.clock,
        ships=tabs,
        next_port=next_port,
        later_ports=later_ports,
        more_ports=len(ahead) - len(later_ports),
        stopped_by=next(others_due, None),
    )


def _with_room(ports: list[str]) -> list[str]:
    shown = ports[:MOST_LATER_PORTS]
    while len(shown) > 1 and sum(map(len, shown)) > MOST_LETTERS:
        shown.pop()
    return shown


def _until_recovery(state: CampaignState, ship: ShipState) -> str:
    recovery = state.next_recovery(ship)
    if recovery is None:
        return ""
    outcome = "well" if recovery.is_full else "better"
    if recovery.people[0].kind == Kind.PASSENGER:
        return f"Until a passenger is {outcome}"
    verb = "is" if len(recovery.people) == 1 else "are"
    return f"Until {listed([person.name for person in recovery.people], 1)} {verb} {outcome}"


def _recovery_is_next(state: CampaignState, ship: ShipState) -> bool:
    if ship.under_way is None or ship.under_way.end == state.clock:
        return False
    party = (each for each in state.checking_in_squadron(ship) if each.may_roll_by_phone)
    return any(state.bout(person, track) for person in party for track in Track.values)


def _progress(state: CampaignState, ship: ShipState) -> str:
    leg = ship.under_way
    if leg is None:
        return whereabouts(ship)
    hour = (state.clock - leg.start) // HOUR
    return f"In jump {leg.number}, hour {hour:,} of {(leg.end - leg.start) // HOUR:,}"


def _percent_gone(state: CampaignState, ship: ShipState) -> int:
    leg = ship.under_way
    if leg is None or leg.end == leg.start:
        return 100
    return 100 * (state.clock - leg.start) // (leg.end - leg.start)


def _exit_in(state: CampaignState, ship: ShipState) -> str:
    leg = ship.under_way
    if leg is None:
        return ""
    if leg.end == state.clock:
        return "exit due now"
    return f"exit in {state.rules.calendar.format_brief(leg.end - state.clock, in_days=True)}"


def _tab(state: CampaignState, ship: ShipState) -> ShipTab:
    is_due = ship.under_way is not None and ship.under_way.end == state.clock
    return ShipTab(
        ship.uid,
        squadron_name(state, ship),
        _exit_in(state, ship) or "in port",
        is_due,
        ship.hidden,
    )
