"""The board: everyone aboard a ship or a squadron, with the crowd folded into counts."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from campaigns.history.latest_checks import LatestChecks
from campaigns.screens.board.paging import Paging, Search, page_in_crowd
from campaigns.screens.board.row import BoardRow, build_row
from campaigns.screens.board.stations import Station, stations
from campaigns.state import ShipState, condition, tally
from campaigns.state.characters import AWAY, LOW_BERTH
from campaigns.state.tally import GROUP_TITLES, Ranked, Tally, grouped
from campaigns.state.visibility import Group, Visibility
from campaigns.wording import lists


class Expanded(NamedTuple):
    """What the viewer has asked to see of the folded groups."""

    group: str = ""
    search: Search = Search()
    people: Set[str] = frozenset()  # Uids that get a row even while their group is folded.


NOTHING_EXPANDED = Expanded()
SITTING_OUT = "sitting-out"
MOST_NAMED = 4


class FoldedGroup(NamedTuple):
    name: str
    size: int
    summary: str
    is_open: bool
    paging: Paging | None


@dataclass
class BoardGroup:
    key: str
    title: str
    fold: FoldedGroup | None = None
    rows: list[BoardRow] = field(default_factory=list)


class ShipLine(NamedTuple):
    name: str
    stations: list[Station]


class Board(NamedTuple):
    tally: Tally
    groups: list[BoardGroup]
    has_scores: bool
    stations: list[Station]  # Every station that sickness or low berths have weakened.
    ship_lines: list[ShipLine]  # Those stations by ship, for a squadron or a folded crew.
    names_ships: bool

    @property
    def rows(self) -> list[BoardRow]:
        return [row for group in self.groups for row in group.rows]


def board(
    visibility: Visibility,
    ship: ShipState,
    expanded: Expanded = NOTHING_EXPANDED,
    together: Sequence[ShipState] = (),
) -> Board:
    state = visibility.state
    ships = [ship, *together]
    people = [person for each in ships for person in state.aboard(each)]
    aboard = tally.ranked(visibility, people)
    lines = [ShipLine(each.name, stations(visibility, _aboard(aboard, each))) for each in ships]
    hit = [station for line in lines for station in line.stations]
    sitting_out = list(filter(_is_folded_away, aboard))
    groups = grouped([each for each in aboard if not _is_folded_away(each)])
    needs_lines = hit and (together or Group.CREW in groups)
    listed = []
    for key, members in groups.items():
        if key in (Group.PARTY, Group.CAST):
            listed.append((BoardGroup(key, GROUP_TITLES[key]), members))
        elif key == Group.PASSENGERS or not together:
            listed.append(_folded(key, GROUP_TITLES[key], members, expanded))
        else:
            listed += [
                _folded(f"{key}-{each.uid}", each.name, theirs, expanded)
                for each in ships
                if (theirs := _aboard(members, each))
            ]
    if sitting_out:
        listed.append(_sitting_out(sitting_out, expanded))
    with_a_row = [each.person for _, shown in listed for each in shown]
    latest = {}
    for one in ships:
        in_rows = [person for person in with_a_row if person.ship_id == one.id]
        latest[one.id] = LatestChecks(visibility, one, in_rows)
    for group, shown in listed:
        for person, visible, *_ in shown:
            group.rows.append(build_row(visibility, person, visible, latest[person.ship_id or 0]))
    return Board(
        tally=tally.tally(aboard),
        groups=[group for group, _ in listed],
        has_scores=state.rules.void_sickness,
        stations=hit,
        ship_lines=lines if needs_lines else [],
        names_ships=bool(together),
    )


def _aboard(people: list[Ranked], ship: ShipState) -> list[Ranked]:
    return [each for each in people if each.person.ship_id == ship.id]


def _is_folded_away(member: Ranked) -> bool:
    """Whether they go under “Sitting out”. Passengers stay in their own folded group."""
    return member.sits_out and not member.is_ill and member.visible.group != Group.PASSENGERS


def _sitting_out(members: list[Ranked], expanded: Expanded) -> tuple[BoardGroup, list[Ranked]]:
    group, rows = _folded(SITTING_OUT, "Sitting out", members, expanded)
    clauses = []
    for reason in (AWAY, LOW_BERTH):
        names = [each.visible.name for each in members if each.resting.casefold() == reason]
        if names:
            verb = "is" if len(names) == 1 else "are"
            where = condition.resting_words(reason, len(names))
            clauses.append(f"{lists.listed(names, MOST_NAMED)} {verb} {where}")
    assert group.fold
    group.fold = group.fold._replace(summary=", and ".join(clauses))
    return group, rows


def _folded(
    key: str, name: str, members: list[Ranked], expanded: Expanded
) -> tuple[BoardGroup, list[Ranked]]:
    """A group without its rows, and the people who are to have one."""
    worst_first = sorted(members, key=lambda each: each.order)
    is_open = expanded.group == key
    wanted = set(expanded.people)
    paging = None
    if is_open:
        page, paging = page_in_crowd(worst_first, expanded.search)
        wanted |= {each.visible.uid for each in page}
    summary = tally.tally(members).summary
    fold = FoldedGroup(name, len(members), summary, is_open, paging)
    rows = [each for each in worst_first if each.visible.uid in wanted]
    return BoardGroup(key, "Everyone else", fold), rows
