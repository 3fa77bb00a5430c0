"""The Crew page's list: the campaign's people, filtered, sorted and paged.

Disembarked passengers can number thousands, so they are loaded only for their own tab or a search.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator
from django.utils.functional import cached_property

from campaigns.history import ledger
from campaigns.screens.board.paging import Paging, Search
from campaigns.state import CampaignState, CharacterState, chances, tally
from campaigns.state.condition import Condition, condition, running_spans
from campaigns.state.setup import Setup
from campaigns.state.visibility import KINDS, Group, Visibility, as_referee_knows
from campaigns.text_input import alphabetical
from rules.table import TableRules

PAGE_SIZE = 50
ASHORE = "ashore"
DISEMBARKED = "disembarked"
ARCHIVED = "archived"
OFF_SHIP = {ASHORE: "Ashore", DISEMBARKED: "Disembarked", ARCHIVED: "Archived"}
GROUP_ORDER = {group: position for position, group in enumerate(Group)}


class CrewColumn(NamedTuple):
    key: str
    title: str
    descends: bool  # Whether it sorts high to low by default, to put the worst on top.


class CrewQuery(NamedTuple):
    """Which people to list, and in what order."""

    place: str = ""  # A key of `place_names`. Blank is all of them.
    sort: str = ""  # A column's key. Blank is by place, with the player characters first.
    reverse: bool = False
    search: Search = Search()

    @property
    def reaches_disembarked(self) -> bool:
        if self.place:
            return self.place == DISEMBARKED
        return bool(self.search.words)


class PlaceTab(NamedTuple):
    key: str
    name: str
    size: int
    is_hidden: bool = False


class CrewRow(NamedTuple):
    condition: Condition
    has_plot_role: bool
    is_in_bulk: bool
    jump_risk: str
    start: int | None
    lost: int | None

    @property
    def gained(self) -> int:
        return max(-(self.lost or 0), 0)


class CrewList:
    """The referee's list. Scores are read only for those on the page, or to sort by them."""

    def __init__(self, visibility: Visibility, query: CrewQuery) -> None:
        self.visibility = visibility
        self.query = query

    @cached_property
    def places(self) -> list[PlaceTab]:
        setup = self.visibility.state.setup
        sizes = Counter(_place_key(setup, person) for person in setup.not_disembarked.values())
        sizes[DISEMBARKED] = setup.head_count - sizes.total()
        first = PlaceTab("", "Everyone", setup.head_count)
        if sizes[DISEMBARKED] and not self.query.search.words:
            first = PlaceTab("", "All but disembarked", len(setup.not_disembarked))
        hidden = {ship.uid for ship in setup.ships.values() if ship.hidden}
        places = [first]
        for key, name in place_names(setup).items():
            if sizes[key] or key != DISEMBARKED:  # Only a campaign with port calls needs that tab.
                places.append(PlaceTab(key, name, sizes[key], key in hidden))
        return places

    def is_in_bulk(self, person: CharacterState) -> bool:
        """Whether “select all” includes them. It skips the disembarked, except on their own tab."""
        return not person.disembarked or self.query.place == DISEMBARKED

    @property
    def matching_uids(self) -> list[str]:
        return [person.uid for person in self._matching if self.is_in_bulk(person)]

    def everyone_matching(self) -> list[CharacterState]:
        return self._with_scores(self._matching)

    @cached_property
    def on_page(self) -> list[CharacterState]:
        return self._with_scores(self._page)

    @property
    def paging(self) -> Paging:
        pages = self._page.paginator.num_pages
        words = self.query.search.words
        return Paging(words, self._page.number, pages, len(self._matching))

    @cached_property
    def _matching(self) -> list[CharacterState]:
        """Everyone who fits the query, in order. Scores are loaded only to sort by a column."""
        query = self.query
        setup = self.visibility.state.setup
        known = setup.characters if query.reaches_disembarked else setup.not_disembarked
        people = list(known.values())
        if query.place:
            people = [each for each in people if _place_key(setup, each) == query.place]
        for word in alphabetical(query.search.words).split():
            people = [each for each in people if word in _searched_text(self.visibility, each)]
        people.sort(key=lambda each: alphabetical(each.name))
        if query.sort:
            return _ordered(self.visibility, self._with_scores(people), query)
        return sorted(people, key=_usual_order)

    @cached_property
    def _page(self) -> "Page[CharacterState]":
        return Paginator(self._matching, PAGE_SIZE).get_page(self.query.search.page)

    def _with_scores(self, people: Iterable[CharacterState]) -> list[CharacterState]:
        return self.visibility.state.people.with_ids([person.id for person in people])

    def rows(self) -> list[CrewRow]:
        starts = ledger.starting_scores(
            [each.id for each in self.on_page], self.visibility.state.head
        )
        return [self._row(person, starts) for person in self.on_page]

    def _row(self, person: CharacterState, starts: dict[int, int]) -> CrewRow:
        return CrewRow(
            condition=condition(self.visibility, person, as_referee_knows(person)),
            has_plot_role=bool(person.plot),
            is_in_bulk=self.is_in_bulk(person),
            jump_risk=_percent(_jump_risk(self.visibility, person)),
            start=starts.get(person.id),
            lost=_points_lost(person, starts),
        )


def columns(rules: TableRules) -> list[CrewColumn]:
    shown = [
        CrewColumn("name", "Name", descends=False),
        CrewColumn("ship", "Ship", descends=False),
        CrewColumn("fitness", "Fitness now", descends=False),
    ]
    if rules.jump_sickness:
        shown.append(CrewColumn("jump-risk", "Jump risk", descends=True))
    if rules.void_sickness:
        shown.append(CrewColumn("score", "Void score", descends=False))
        shown.append(CrewColumn("lost", "Points lost", descends=True))
    return shown


def place_names(setup: Setup) -> dict[str, str]:
    names = {ship.uid: ship.name for ship in setup.ships.values()}
    return names | OFF_SHIP


def _searched_text(visibility: Visibility, person: CharacterState) -> str:
    secrets = visibility.secrets(person)
    text = f"{person.name} {person.station} {KINDS[person.kind]} {person.exempt} {secrets}"
    return alphabetical(text)


def _place_key(setup: Setup, person: CharacterState) -> str:
    if person.ship_id:
        return setup.ships[person.ship_id].uid
    if person.archived:
        return ARCHIVED
    if person.disembarked:
        return DISEMBARKED
    return ASHORE


def _ordered(
    visibility: Visibility, by_name: list[CharacterState], query: CrewQuery
) -> list[CharacterState]:
    """Ties go by name. Those to whom a column does not apply come last in either direction."""
    sort = query.sort
    sort_key = _sort_key(visibility, sort, by_name)
    keys = {person.id: sort_key(person) for person in by_name}
    with_a_value = [person for person in by_name if keys[person.id] is not None]
    without = [person for person in by_name if keys[person.id] is None]
    descends = any(each.descends for each in columns(visibility.state.rules) if each.key == sort)
    with_a_value.sort(key=lambda person: keys[person.id], reverse=descends != query.reverse)
    return with_a_value + without


def _sort_key(
    visibility: Visibility, sort: str, people: list[CharacterState]
) -> Callable[[CharacterState], Any]:
    state = visibility.state
    match sort:
        case "name":
            return lambda person: alphabetical(person.name)
        case "ship":
            return lambda person: _place_order(state, person)
        case "fitness":
            return lambda person: _fitness_order(visibility, person)
        case "jump-risk":
            return lambda person: _jump_risk(visibility, person)
        case "score":
            return lambda person: person.score
        case _:  # Points lost.
            starts = ledger.starting_scores([each.id for each in people], state.head)
            return lambda person: _points_lost(person, starts)


def _usual_order(person: CharacterState) -> tuple[object, ...]:
    group = GROUP_ORDER[as_referee_knows(person).group]
    return person.archived, person.disembarked, person.ship_id is None, person.ship_id or 0, group


def _place_order(state: CampaignState, person: CharacterState) -> tuple[object, ...]:
    """Ships by name, then ashore, then the archive."""
    ship_name = ""
    if person.ship_id:
        ship_name = alphabetical(state.ships[person.ship_id].name)
    return person.archived, person.disembarked, person.ship_id is None, ship_name


def _fitness_order(visibility: Visibility, person: CharacterState) -> tuple[Any, int]:
    """The board's order, and among equals whoever has longest to go."""
    [ranked] = tally.ranked(visibility, [person])
    running = running_spans(visibility, person, ranked.visible)
    return ranked.order, -max((span.end for span in running), default=0)


def _jump_risk(visibility: Visibility, person: CharacterState) -> float | None:
    if person.exempt or not visibility.state.rules.jump_sickness:
        return None
    return chances.next_jump_odds(visibility, person).sick


def _percent(chance: float | None) -> str:
    if chance is None:
        return ""
    return chances.percent(chance)


def _points_lost(person: CharacterState, starts: dict[int, int]) -> int | None:
    if person.score is None or person.id not in starts:
        return None
    return starts[person.id] - person.score
