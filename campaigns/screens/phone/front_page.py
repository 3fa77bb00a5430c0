"""The phones' front page: a card for each player character, and each ship's people.

Every phone gets the same page, and picks out its own card.
"""

from collections.abc import Sequence
from typing import NamedTuple

from campaigns.history.event_entries import WARNING
from campaigns.history.latest_checks import LatestChecks, has_been_warned
from campaigns.screens.board import board
from campaigns.screens.board.paging import Paging, Search, page_in_crowd
from campaigns.screens.board.row import BoardRow, build_row
from campaigns.screens.board.stations import Station
from campaigns.screens.party.card import Card, checks_so_far, player_cards
from campaigns.screens.party.request_progress import Progress
from campaigns.state import ShipState, tally
from campaigns.state.visibility import Group, Visibility
from campaigns.wording.lists import head_count
from campaigns.wording.ships import whereabouts

ASHORE = "ashore"
FLEET = "fleet"
MOST_OTHER_SHIPS = 3  # More ships than this without the party fold into one line.


class FrontQuery(NamedTuple):
    """Which folded group of people the reader has opened, and any search in it."""

    place: str = ""
    group: str = ""
    search: Search = Search()


class FoldedPeople(NamedTuple):
    """Some people who are not player characters. They have rows only while they are open."""

    key: str
    title: str
    summary: str
    is_open: bool
    rows: list[BoardRow]
    paging: Paging | None = None


class Place(NamedTuple):
    """A ship, or the shore."""

    uid: str
    name: str
    party: list[BoardRow]
    others: list[FoldedPeople]
    whereabouts: str = ""
    in_jump: bool = False
    warning: str = ""
    checks: int = 0
    stations: Sequence[Station] = ()


class Fleet(NamedTuple):
    """The ships that have none of the party aboard, when there are many."""

    size: int
    in_jump: int
    is_open: bool
    ships: list[tuple[str, str, str]]  # While it is open, each one's uid, name and whereabouts.


class FrontPage(NamedTuple):
    date: str
    cards: list[Card]
    places: list[Place]
    fleet: Fleet | None
    request: Progress


def front_page(visibility: Visibility, query: FrontQuery, request: Progress) -> FrontPage:
    state = visibility.state
    cards = player_cards(visibility, request)
    with_the_party = {card.ship_uid for card in cards}
    known = map(visibility.ship, state.ships.values())
    ships = sorted(known, key=lambda ship: ship.uid not in with_the_party)
    others = [ship for ship in ships[1:] if ship.uid not in with_the_party]
    fleet = None
    if len(others) > MOST_OTHER_SHIPS:
        fleet = _fleet(others, is_open=query.place == FLEET)
        folded = {ship.uid for ship in others} - {query.place}
        ships = [ship for ship in ships if ship.uid not in folded]
    places = [_ship(visibility, ship, query) for ship in ships]
    ashore = _ashore(visibility, cards, query)
    if ashore.party or ashore.others:
        places.append(ashore)
    for place in places:
        place.party[:] = map(request.beside, place.party)
    return FrontPage(state.rules.date(state.clock), cards, places, fleet, request)


def _fleet(ships: list[ShipState], *, is_open: bool) -> Fleet:
    listed = []
    if is_open:
        listed = [(ship.uid, ship.name, whereabouts(ship)) for ship in ships]
    return Fleet(len(ships), sum(1 for ship in ships if ship.under_way), is_open, listed)


def _ship(visibility: Visibility, ship: ShipState, query: FrontQuery) -> Place:
    expanded = board.NOTHING_EXPANDED
    if query.place == ship.uid:
        expanded = board.Expanded(query.group, query.search)
    party = []
    others = []
    shown = board.board(visibility, ship, expanded)
    for group in shown.groups:
        if group.key == Group.PARTY:
            party = group.rows
        elif group.fold:
            fold = group.fold
            title = _title(group.key, fold.size)
            others.append(
                FoldedPeople(group.key, title, fold.summary, fold.is_open, group.rows, fold.paging)
            )
        else:
            others.append(_small_crew(visibility, ship, group.rows, expanded.group == Group.CREW))
    return Place(
        uid=ship.uid,
        name=ship.name,
        party=party,
        others=others,
        whereabouts=whereabouts(ship),
        in_jump=ship.under_way is not None,
        warning=WARNING if has_been_warned(visibility.state, ship) else "",
        # The party's own rows already show the other weakened stations.
        stations=[each for each in shown.stations if each.is_empty or each.hits_folded_crew],
        checks=checks_so_far(visibility.state, ship),
    )


def _small_crew(
    visibility: Visibility, ship: ShipState, rows: list[BoardRow], is_open: bool
) -> FoldedPeople:
    """The board lists a small crew by name. A phone has less room, so it counts them too."""
    uids = {row.condition.who.uid for row in rows}
    crew = [person for person in visibility.state.aboard(ship) if person.uid in uids]
    summary = tally.tally(tally.ranked(visibility, crew)).summary
    title = _title(Group.CREW, len(rows))
    return FoldedPeople(Group.CREW.value, title, summary, is_open, rows if is_open else [])


def _ashore(visibility: Visibility, cards: list[Card], query: FrontQuery) -> Place:
    state = visibility.state
    party = [card.row for card in cards if not card.ship_uid]
    landed = sorted(each for each in state.ashore_with_recent_bouts() if not each.is_pc)
    ill = [each for each in tally.ranked(visibility, landed) if each.is_ill]
    if not ill:
        return Place(ASHORE, "Ashore", party, [])
    is_open = query.place == ASHORE
    others = FoldedPeople("ill", f"{len(ill):,} still ill", tally.tally(ill).summary, is_open, [])
    if is_open:
        page, paging = page_in_crowd(sorted(ill, key=lambda each: each.order), query.search)
        no_checks = LatestChecks(visibility, next(iter(state.ships.values())), [])
        rows = [build_row(visibility, each.person, each.visible, no_checks) for each in page]
        others = others._replace(rows=rows, paging=paging)
    return Place(ASHORE, "Ashore", party, [others])


def _title(group: str, size: int) -> str:
    if group == board.SITTING_OUT:
        return f"{size:,} sitting out"
    if group == Group.CREW:
        return f"{size:,} crew"
    return head_count(size, "passenger", "passengers")
