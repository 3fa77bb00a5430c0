"""What the table screen shows. It is built through the players' visibility alone."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.text import Truncator

from campaigns.history.news import News
from campaigns.log.read_aloud import read_aloud
from campaigns.log.story_lines import HEAVIEST, StoryLine
from campaigns.screens.board.stations import Station, stations
from campaigns.screens.party.card import Card, checks_so_far, player_cards
from campaigns.screens.party.request_progress import Progress, progress
from campaigns.screens.table.header import TableHeader, header
from campaigns.state import ShipState, tally
from campaigns.state.tally import Ranked
from campaigns.state.visibility import Group, Visibility, for_players
from campaigns.wording.lists import head_count

if TYPE_CHECKING:
    from campaigns.models import Campaign

MOST_CARDS = 12
MOST_STATIONS = 5
MOST_WORDS = 70


class Screen(NamedTuple):
    header: TableHeader
    cards: list[Card]
    turns: dict[str, int]  # The order in which each character's dice land, by uid.
    ship_uid: str
    stations: list[tuple[str, Station]]  # In a squadron, each has its ship's name.
    more_stations: int
    crowds: list[str]
    story: list[StoryLine]
    checks: dict[str, int]  # By the ship's uid.
    request: Progress


def html(campaign: Campaign) -> SafeString:
    return _cached_html(campaign, campaign.page_stamp)


@lru_cache(maxsize=16)
def _cached_html(campaign: Campaign, page_stamp: str) -> SafeString:
    shown = screen(for_players(campaign), progress(campaign))
    return SafeString(render_to_string("table/screen.html", {"screen": shown}))


def screen(players: Visibility, request: Progress) -> Screen:
    state = players.state
    everyone = player_cards(players, request)
    theirs = _partys_ship(players, everyone)
    ships = state.in_company(theirs)
    party = [each for each in tally.ranked(players, state.party) if each.person.ship_id]
    playing = [each for each in party if not each.sits_out]
    worst_first = sorted(playing, key=lambda each: each.order)
    with_a_card = [each.visible.uid for each in worst_first[:MOST_CARDS]]
    aboard = {ship: tally.ranked(players, state.aboard(ship)) for ship in ships}
    hit = _stations(players, aboard)
    uids = {ship.uid for ship in ships} | {card.ship_uid for card in everyone}
    followed = [ship for ship in state.ships.values() if ship.uid in uids]
    return Screen(
        header=header(players, theirs, len(ships)),
        cards=[card for card in everyone if _uid(card) in with_a_card],
        turns={uid: turn for turn, uid in enumerate(reversed(with_a_card))},
        ship_uid=theirs.uid,
        stations=hit[:MOST_STATIONS],
        more_stations=len(hit[MOST_STATIONS:]),
        crowds=_crowds(
            worst_first[MOST_CARDS:] + [each for each in party if each.sits_out], aboard
        ),
        story=_shortened(_story(players, ships, aboard)),
        checks={ship.uid: checks_so_far(state, ship) for ship in followed},
        request=request,
    )


def _uid(card: Card) -> str:
    return card.row.condition.who.uid


def _partys_ship(players: Visibility, cards: list[Card]) -> ShipState:
    aboard = Counter(card.ship_uid for card in cards)
    return max(players.state.ships.values(), key=lambda ship: aboard[ship.uid])


def _stations(
    players: Visibility, aboard: dict[ShipState, list[Ranked]]
) -> list[tuple[str, Station]]:
    named = []
    for ship, people in aboard.items():
        name = ship.name if len(aboard) > 1 else ""
        named += [(name, station) for station in stations(players, people, name)]
    return sorted(named, key=lambda pair: not pair[1].is_empty)


def _crowds(without_a_card: list[Ranked], aboard: dict[ShipState, list[Ranked]]) -> list[str]:
    others = [each for people in aboard.values() for each in people if not each.person.is_pc]
    passengers = [each for each in others if each.visible.group == Group.PASSENGERS]
    crew = [each for each in others if each.visible.group != Group.PASSENGERS]
    groups = [
        (f"{len(without_a_card):,} more of the party", without_a_card),
        (f"{len(crew):,} crew", crew),
        (head_count(len(passengers), "passenger", "passengers"), passengers),
    ]
    return [f"{title}: {tally.tally(people).summary}" for title, people in groups if people]


def _story(
    players: Visibility, ships: list[ShipState], aboard: dict[ShipState, list[Ranked]]
) -> list[StoryLine]:
    """The latest narration. It is in the present tense, so later it omits bouts that are over."""
    state = players.state
    scenes = read_aloud(players, News(state, ships))
    checks = [scene for scene in scenes if scene.is_check]
    if not checks:  # Before the first jump, the only news is the crew being added.
        return []
    told = [line for scene in scenes for line in scene.lines]
    if checks[-1].time == state.clock:
        return told
    since = [line for scene in scenes[scenes.index(checks[-1]) + 1 :] for line in scene.lines]
    ill = [line for scene in checks for line in scene.lines if not (line.is_over or line.style)]
    if not any(each.is_ill for people in aboard.values() for each in people):
        return [StoryLine(["Everyone is well."]), *(line for line in since if line.style)]
    ago = state.rules.calendar.format_elapsed(state.clock - checks[-1].time)
    opening = [StoryLine([f"The last check was {ago} ago."], "opening", weight=HEAVIEST)]
    return opening + ill + [line for line in since if not line.is_over]


def _shortened(story: list[StoryLine]) -> list[StoryLine]:
    """Drop the least important lines until the story fits, as a television cannot scroll."""
    kept = [_clipped(line) for line in story]
    heaviest_first = sorted(kept, key=lambda line: -line.weight)
    while len(kept) > 1 and sum(len(str(line).split()) for line in kept) > MOST_WORDS:
        kept.remove(heaviest_first.pop())
    return kept


def _clipped(line: StoryLine) -> StoryLine:
    if line.style != "note":
        return line
    return line._replace(parts=[Truncator(str(line)).words(MOST_WORDS // 3)])
