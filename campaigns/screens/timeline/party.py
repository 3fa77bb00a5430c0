"""Timelines for those who are aboard a ship or a squadron, on that ship's jumps."""

from collections.abc import Sequence
from typing import NamedTuple

from campaigns.history import itinerary
from campaigns.history.career import Known
from campaigns.history.itinerary import JumpMade, Page, Stay
from campaigns.history.selection import Selection
from campaigns.screens.timeline.entries import TimelineEntry
from campaigns.screens.timeline.picture import Picture, strips
from campaigns.screens.timeline.sections import Timeline, TimelineSection, timelines
from campaigns.state import CampaignState, ShipState
from campaigns.state.visibility import Group, Visibility
from campaigns.wording.ships import ship_names


class Company(NamedTuple):
    """A ship, or ships that fly together. The first one's jumps stand for them all."""

    ships: list[ShipState]

    @property
    def name(self) -> str:
        return ship_names(self.ships)

    @property
    def uid(self) -> str:
        return self.ships[0].uid

    def stays(self, last_event: int) -> list[Stay]:
        return [Stay(self.ships[0].id, 0, last_event)]


def companies(state: CampaignState) -> list[Company]:
    distinct = {tuple(state.in_company(ship)): None for ship in state.ships.values()}
    return [Company(list(ships)) for ships in distinct]


def aboard(visibility: Visibility, company: Company) -> dict[Group, list[Known]]:
    """Passengers are left out, unless they are in the cast group."""
    people = [person for ship in company.ships for person in visibility.state.aboard(ship)]
    groups: dict[Group, list[Known]] = {Group.PARTY: [], Group.CREW: [], Group.CAST: []}
    for person, who in visibility.characters(people):
        if who.group in groups:
            groups[who.group].append((person, who))
    return groups


def on_its_jumps(
    visibility: Visibility, company: Company, people: Sequence[Known], page: Page
) -> list[Timeline]:
    theirs = timelines(visibility, people, company.stays(page.last_event), page)
    everyones = itinerary.stays_of(visibility, [person for person, _ in people])
    for timeline in theirs:
        stays = everyones[timeline.person.id]
        for section, made in zip(timeline.sections, [None, *page.jumps], strict=True):
            section.was_aboard = _was_aboard(company, stays, made)
            _leave_out_other_jumps(company, stays, section)
    return theirs


def for_paper(visibility: Visibility, selection: Selection) -> list[tuple[str, list[Picture]]]:
    """The party's timelines for a game session, or for another short part of the log."""
    then = selection.at_the_end(visibility)
    pictures = []
    for company in companies(then.state):
        is_wanted = selection.ship_id in (None, *(ship.id for ship in company.ships))
        party = aboard(then, company)[Group.PARTY]
        if selection.person_id or not (party and is_wanted):
            continue
        page = itinerary.page(company.stays(selection.last), selection.last, 0)
        jumps = [made for made in page.jumps if made.last_event >= selection.first]
        is_whole = len(jumps) < len(page.jumps) or not page.has_earlier
        if jumps and (is_whole or selection.session_id):
            page = page._replace(jumps=jumps, first_event=jumps[0].first_event)
            parts = strips(then, on_its_jumps(then, company, party, page))
            pictures.append((company.name, list(parts)))
    return pictures


def _was_aboard(company: Company, stays: list[Stay], made: JumpMade | None) -> bool:
    ship_ids = {ship.id for ship in company.ships}
    return made is None or any(
        stay.first_event <= made.last_event and made.first_event <= stay.last_event
        for stay in stays
        if stay.ship_id in ship_ids
    )


def _leave_out_other_jumps(company: Company, stays: list[Stay], section: TimelineSection) -> None:
    """Drop entries from jumps aboard other ships, but keep their changes of score."""
    ship_ids = [ship.id for ship in company.ships]

    def kept(entry: TimelineEntry, ships: list[int]) -> TimelineEntry | None:
        ship_id = next((stay.ship_id for stay in stays if stay.has(entry.occasion)), None)
        is_a_ruling = entry.adjusts_score or (entry.roll and not entry.explanation)
        if not ship_id or ship_id in ships or is_a_ruling:
            return entry
        if not entry.score:
            return None
        title = "On another ship"
        return TimelineEntry(
            entry.occasion,
            entry.time,
            title,
            phase=entry.phase,
            score=entry.score,
            change=entry.change,
            when=entry.when,
        )

    section.during = list(filter(None, (kept(each, ship_ids) for each in section.during)))
    # A check in this gap aboard any ship but the first belongs to a jump it made alone.
    section.after = list(
        filter(
            None, (kept(each, ship_ids[:1] if each.phase else ship_ids) for each in section.after)
        )
    )
