"""Keeping what the referee types in the jump panel. It is no action, so it ends no redo."""

from collections.abc import Iterable, Mapping

from campaigns.actions.context import ActionContext
from campaigns.models import Ship, TypedValue
from campaigns.state import CampaignState, CharacterState, ShipState
from campaigns.state.typed import Typed

# A box is its owner and its name.
Box = tuple[ShipState | CharacterState, str]


def keep(context: ActionContext, leader: ShipState, texts: Mapping[Box, str]) -> None:
    """For the squadron's next check. A blank empties its box, and other boxes stay as they are."""
    campaign = context.campaign
    typed = Typed(campaign)
    last_check = _last_check(context.state, leader)
    # Redoing that check takes these away again, or they would turn up at the one after.
    undone = campaign.events.filter(id__gt=campaign.head, ship_id=leader.id).crew_checks().first()
    new = []
    emptied = []
    for (owner, name), text in texts.items():
        row = TypedValue(campaign=campaign, event_id=last_check, ended_by=undone, name=name)
        if isinstance(owner, CharacterState):
            old = typed.by_character[owner.id].get(name)
            row.character_id = owner.id
            row.event_id = max(last_check, owner.added)
        else:
            old = typed.by_ship[owner.id].get(name)
            row.ship_id = owner.id
        if old and text:
            campaign.typed_values.filter(pk=old.pk).update(text=text)
        elif old:
            emptied.append(old)
        elif text:
            row.text = text
            new.append(row)
    _delete(context, emptied)
    context.write(new)


def clear_dice(context: ActionContext) -> None:
    theirs = Typed(context.campaign).by_character.values()
    _delete(context, (row for rows in theirs for row in rows.values()))


def _delete(context: ActionContext, rows: Iterable[TypedValue]) -> None:
    deleted, _ = context.campaign.typed_values.filter(pk__in=[row.pk for row in rows]).delete()
    context.campaign.records -= deleted


def _last_check(state: CampaignState, ship: ShipState) -> int:
    """Or else the event that added the ship."""
    if checks := state.crew_checks(ship):
        return checks[-1].pk
    return Ship.objects.get(pk=ship.id).event_id
