"""How the whole campaign stands: the phones' front page, and "where we stopped" on paper."""

from typing import NamedTuple

from campaigns.models import Event
from campaigns.reports import log, paging
from campaigns.reports.lens import Lens
from campaigns.reports.status import Status, status
from campaigns.state import Person, Vessel

LATEST_ENTRIES = 4


class Company(NamedTuple):
    """The people aboard one ship, or those ashore."""

    name: str
    uid: str
    jump: int | None
    state: str
    crew: list[Status]
    paging: paging.Paging | None


class Standing(NamedTuple):
    date: str
    weekday: str
    companies: list[Company]


def standing(
    lens: Lens, search: paging.Search | None = None, only: log.Selection | None = None
) -> Standing:
    """With a search, crowds are paged; with none, everyone is listed."""
    state, rules = lens.state, lens.state.rules
    # Passengers pile up ashore; only those who still matter are listed.
    people = [
        person
        for person in state.people.values()
        if not person.archived
        and (person.ship_id or person.is_pc or state.bout(person) or state.bout(person, "void"))
    ]
    ships = list(state.ships.values())
    if only and only.person_id:
        people = [person for person in state.people.values() if person.id == only.person_id]
        ships = [ship for ship in ships if any(person.ship_id == ship.id for person in people)]
    elif only and only.ship_id:
        people = [person for person in people if person.ship_id == only.ship_id]
        ships = [ship for ship in ships if ship.id == only.ship_id]
    companies = [_company(lens, ship, people, search) for ship in [*ships, None]]
    return Standing(
        rules.date(state.clock),
        rules.calendar.weekday(rules.start + state.clock),
        [company for company in companies if company.uid or company.crew],
    )


def latest(lens: Lens) -> list[log.Entry]:
    """The last crew check and what has followed it, newest first."""
    state = lens.state
    selection = log.Selection(state.campaign_id, state.head)
    check = selection.events().filter(kind__in=Event.PHASES).last()
    if check is None:
        return []
    selection = selection.within(check.pk, state.head)
    entries = log.entries(lens, selection, paging.CROWD)[::-1]
    return [entry for n, entry in enumerate(entries) if n < LATEST_ENTRIES or entry.is_check]


def whereabouts(ship: Vessel) -> str:
    leg = ship.last
    if leg is None:
        return "in port"
    if not leg.under_way:
        return (
            f"{f'at {leg.destination}' if leg.destination else 'in port'}, after jump {leg.number}"
        )
    return ", ".join(filter(None, (f"in jump {leg.number}", leg.route)))


def _company(
    lens: Lens, ship: Vessel | None, people: list[Person], search: paging.Search | None
) -> Company:
    state = lens.state
    here = [person for person in people if person.ship_id == (ship.id if ship else None)]
    shown, pages = paging.page_of(lens, here, search) if search else (lens.faces(here), None)
    crew = [status(lens, person, face) for person, face in shown]
    if ship is None:
        return Company("Ashore", "", None, "", crew, pages)
    words = whereabouts(ship)
    if (leg := ship.under_way) and not lens.for_players:
        words += f", since {state.rules.date(leg.start)}, due out {state.rules.date(leg.end)}"
    return Company(ship.name, ship.uid, ship.last.number if ship.last else None, words, crew, pages)
