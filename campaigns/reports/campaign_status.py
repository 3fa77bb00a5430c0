"""How the whole campaign stands: the phones' front page, and "where we stopped" on paper."""

from typing import NamedTuple

from campaigns.models import Event
from campaigns.reports import log, paging
from campaigns.reports.log.story import Passage, Story
from campaigns.reports.status import Status, status
from campaigns.reports.visibility import Visibility
from campaigns.state import CharacterState, ShipState

LATEST_ENTRIES = 4


class Company(NamedTuple):
    """The people aboard one ship, or those ashore."""

    name: str
    uid: str
    jump: int | None
    state: str
    crew: list[Status]
    paging: paging.Paging | None


class CampaignStatus(NamedTuple):
    date: str
    weekday: str
    companies: list[Company]


def campaign_status(
    visibility: Visibility, search: paging.Search | None = None, only: log.Selection | None = None
) -> CampaignStatus:
    """With a search, crowds are paged; with none, everyone is listed."""
    state, rules = visibility.state, visibility.state.rules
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
    companies = [_company(visibility, ship, people, search) for ship in [*ships, None]]
    return CampaignStatus(
        rules.date(state.clock),
        rules.calendar.weekday(rules.start + state.clock),
        [company for company in companies if company.uid or company.crew],
    )


def latest(visibility: Visibility) -> list[Passage]:
    """The last crew check and what has followed it, newest first."""
    state = visibility.state
    selection = log.Selection(state.campaign_id, state.head)
    check = selection.events().filter(kind__in=Event.PHASES).last()
    if check is None:
        return []
    selection = selection.within(check.pk, state.head)
    passages = [Story(visibility).passage(entry) for entry in log.entries(visibility, selection)]
    return [each for n, each in enumerate(passages[::-1]) if n < LATEST_ENTRIES or each.is_step]


def whereabouts(ship: ShipState) -> str:
    leg = ship.last
    if leg is None:
        return "in port"
    if not leg.under_way:
        return (
            f"{f'at {leg.destination}' if leg.destination else 'in port'}, after jump {leg.number}"
        )
    return ", ".join(filter(None, (f"in jump {leg.number}", leg.route)))


def _company(
    visibility: Visibility,
    ship: ShipState | None,
    people: list[CharacterState],
    search: paging.Search | None,
) -> Company:
    state = visibility.state
    here = [person for person in people if person.ship_id == (ship.id if ship else None)]
    shown, pages = (
        paging.page_of(visibility, here, search) if search else (visibility.characters(here), None)
    )
    crew = [status(visibility, person, visible) for person, visible in shown]
    if ship is None:
        return Company("Ashore", "", None, "", crew, pages)
    words = whereabouts(ship)
    if (leg := ship.under_way) and visibility.sees_exit_time:
        words += f", since {state.rules.date(leg.start)}, due out {state.rules.date(leg.end)}"
    return Company(ship.name, ship.uid, ship.last.number if ship.last else None, words, crew, pages)
