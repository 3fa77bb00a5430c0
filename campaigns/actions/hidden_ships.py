"""Hiding a ship from the players, and showing it again. Neither can be undone with Undo."""

from collections.abc import Iterable, Mapping
from typing import Any

from campaigns.actions.context import ActionContext, Refused
from campaigns.choices import Kind
from campaigns.models import CharacterRevision, Jump, Ship, SquadronRevision
from campaigns.state import CampaignState, ShipState


def with_its_squadrons(state: CampaignState, ship: ShipState) -> set[int]:
    """The ids of this ship and all linked to it by any squadron, even in undone events."""
    pairs: set[tuple[Any, ...]] = set()
    for model in (SquadronRevision, Jump):
        rows = model.objects.filter(ship__campaign=state.campaign_id).exclude(leader_id=None)
        pairs.update(rows.values_list("ship_id", "leader_id").distinct())
    ship_ids = {ship.id}
    while (
        more := {each for pair in pairs if ship_ids.intersection(pair) for each in pair} - ship_ids
    ):
        ship_ids |= more
    return ship_ids


def why_not_hide(state: CampaignState, ship: ShipState) -> str:
    together = with_its_squadrons(state, ship)
    pcs = CharacterRevision.objects.filter(ship__in=together, character__kind=Kind.PC)
    if pcs.filter(ship=ship.id).exists():
        return f"{ship.name} has carried a player character, so the players know of it."
    if min(state.ships) == ship.id:
        return "The campaign’s first ship cannot be hidden."
    if pcs.exists() or min(state.ships) in together:
        return f"{ship.name} has been in a squadron with a ship that the players know of."
    return ""


def set_hidden(context: ActionContext, ship: ShipState, hidden: bool) -> None:
    if hidden and (reason := why_not_hide(context.state, ship)):
        raise Refused(reason)
    Ship.objects.filter(pk__in=with_its_squadrons(context.state, ship)).update(hidden=hidden)
    context.campaign.public_edits += 1


def check_can_board(ship: ShipState, people: Iterable[Mapping[str, Any]]) -> None:
    """Keep anyone whose dice players see off a hidden ship. Takes dicts, as some are unsaved."""
    if not ship.hidden:
        return
    for person in people:
        if person["kind"] == Kind.PC or person["details_shown"]:
            raise Refused(
                f"Players follow {person['name']}, who cannot board hidden {ship.name}. "
                f"{show_first(ship)}"
            )


def check_can_be_followed(person_ids: Iterable[int]) -> None:
    revisions = CharacterRevision.objects.filter(character__in=person_ids, ship__hidden=True)
    if revision := revisions.select_related("ship", "character").first():
        ship = revision.ship
        assert ship
        raise Refused(f"{revision.character.name} has been aboard {ship.name}. {show_first(ship)}")


def show_first(ship: ShipState | Ship) -> str:
    return f"First choose “Show to players”, in the menu on {ship.name}’s name."
