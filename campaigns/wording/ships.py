"""Ships in words."""

from collections.abc import Sequence

from campaigns.state import CampaignState, ShipState
from campaigns.wording.lists import listed


def whereabouts(ship: ShipState) -> str:
    """Such as "At Regina, after jump 3". It has no exit time, so players may be shown it."""
    leg = ship.last
    if leg and leg.under_way:
        return ", ".join(filter(None, (f"In jump {leg.number}", leg.route)))
    where = f"At {ship.port}" if ship.port else "In port"
    return f"{where}, after jump {leg.number}" if leg else where


def squadron_name(state: CampaignState, ship: ShipState) -> str:
    leader, *followers = state.squadron(ship)
    if followers:
        return f"{leader.name}’s squadron"
    return leader.name


def ship_names(ships: Sequence[ShipState]) -> str:
    return listed([ship.name for ship in ships])
