"""A campaign on the first page: where its ships are, and who is ill."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from campaigns.state import CampaignState, tally
from campaigns.state.condition import Condition, condition
from campaigns.state.tally import Ranked, Tally
from campaigns.state.visibility import Visibility
from campaigns.wording.ships import whereabouts

if TYPE_CHECKING:
    from campaigns.models import Campaign

MOST_NAMED = 3


class PlaceOverview(NamedTuple):
    """A ship, or everywhere ashore."""

    name: str
    whereabouts: str
    in_jump: bool
    tally: Tally
    ill: list[Condition]
    more_ill: int


class Overview(NamedTuple):
    game: str
    date: str
    places: list[PlaceOverview]


def overview(campaign: Campaign) -> Overview:
    return _cached_overview(campaign.pk, campaign.head, campaign.stamp)


@lru_cache(maxsize=1024)
def _cached_overview(campaign_id: int, head: int, stamp: str) -> Overview:
    """The stamp is only part of the cache's key. Every write replaces it."""
    # Not `state_of`: a long list of campaigns would push those in play out of its small cache.
    state = CampaignState(campaign_id, head)
    visibility = Visibility(state)
    places = []
    for ship in state.ships.values():
        aboard = tally.ranked(visibility, state.aboard(ship))
        in_jump = ship.under_way is not None
        places.append(_place(visibility, aboard, ship.name, whereabouts(ship), in_jump=in_jump))
    ill_ashore = _ill_ashore(visibility)
    if ill_ashore:
        places.append(_place(visibility, ill_ashore, "Ashore", "", in_jump=False))
    return Overview(state.rules.edition.name, state.rules.date(state.clock), places)


def _ill_ashore(visibility: Visibility) -> list[Ranked]:
    return _ill(tally.ranked(visibility, visibility.state.ashore_with_recent_bouts()))


def _ill(people: list[Ranked]) -> list[Ranked]:
    """Player characters first, and then the worst."""
    ill = [each for each in people if each.is_ill]
    return sorted(ill, key=lambda each: (not each.person.is_pc, each.order))


def _place(
    visibility: Visibility, people: list[Ranked], name: str, where: str, *, in_jump: bool
) -> PlaceOverview:
    ill = _ill(people)
    named = [condition(visibility, each.person, each.visible) for each in ill[:MOST_NAMED]]
    return PlaceOverview(name, where, in_jump, tally.tally(people), named, len(ill) - len(named))
