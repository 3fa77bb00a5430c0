"""“Where we stopped”: how everyone was at the end of a selection."""

from collections.abc import Sequence
from typing import NamedTuple

from campaigns.history.itinerary import leg_as_now_known
from campaigns.history.selection import Selection
from campaigns.state import CampaignState, CharacterState, ShipState, tally
from campaigns.state.condition import Condition, condition, resting_words
from campaigns.state.routes import names_ahead
from campaigns.state.tally import GROUP_TITLES, grouped
from campaigns.state.visibility import Group, Visibility


class PeopleAtPlace(NamedTuple):
    """The people aboard one ship, or those ashore."""

    name: str
    place: str
    named: list[Condition]
    counts: list[str]
    ports_ahead: Sequence[str] = ()


class WhereWeStopped(NamedTuple):
    date: str
    groups: list[PeopleAtPlace]


def where_we_stopped(
    visibility: Visibility, selection: Selection, only: Sequence[ShipState] = ()
) -> WhereWeStopped:
    """Everywhere that the selection covers, or `only` aboard some ships."""
    now = visibility
    visibility = selection.at_the_end(visibility)
    state = visibility.state
    wanted = {ship.id for ship in only}
    if selection.ship_id:
        wanted = {selection.ship_id}
    groups = []
    for ship in state.ships.values():
        if not wanted or ship.id in wanted:
            group = _people_at_place(visibility, selection, state.aboard(ship))
            if group.named or group.counts or len(state.ships) == 1:
                ahead = names_ahead(state, ship) if visibility.sees_ahead else []
                place = _place(now, ship)
                groups.append(group._replace(name=ship.name, place=place, ports_ahead=ahead))
    if not wanted:
        group = _people_at_place(visibility, selection, _waiting_ashore(state, selection))
        if group.named:
            groups.append(group._replace(name="Ashore"))
    return WhereWeStopped(state.rules.date(state.clock), groups)


def _waiting_ashore(state: CampaignState, selection: Selection) -> list[CharacterState]:
    """Passengers pile up ashore, so only the party is followed there."""
    followed = state.party
    if selection.person_id and selection.person_id in state.people:
        followed = [state.people[selection.person_id]]
    return [person for person in followed if not person.ship_id]


def _people_at_place(
    visibility: Visibility, selection: Selection, people: list[CharacterState]
) -> PeopleAtPlace:
    wanted = [person for person in people if selection.person_id in (None, person.id)]
    named = []
    counts = []
    for group, members in grouped(tally.ranked(visibility, wanted)).items():
        if selection.person_id or group in (Group.PARTY, Group.CAST):
            named += [condition(visibility, each.person, each.visible) for each in members]
        else:
            counts.append(
                f"{GROUP_TITLES[group]} ({len(members):,}): {tally.tally(members).summary}."
            )
    return PeopleAtPlace("", "", named, counts)


def _place(visibility: Visibility, ship: ShipState) -> str:
    """Where the ship was. If it was in jump, any later change of course is shown, as in the log."""
    if ship.under_way is None:
        return f"at {ship.port}" if ship.port else "in port"
    leg = leg_as_now_known(visibility, ship.id, ship.under_way.number)
    words = "in jump"
    if leg.destination:
        words += f" to {leg.destination}"
    if visibility.sees_exit_time:
        words += f", due out {visibility.state.rules.date(leg.end)}"
    return words


def in_words(person: Condition) -> str:
    """Such as "Dizziness (DM −1), 5 h left"."""
    parts = []
    for symptom in person.symptoms:
        words = f"{symptom.label} ({symptom.effect})"
        if symptom.left:
            words += f", {symptom.remaining}"
        parts.append(words)
    if parts and person.exempt:
        parts.append(resting_words(person.exempt, 1))
    return "; ".join(parts) or person.state
