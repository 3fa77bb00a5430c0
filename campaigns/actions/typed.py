"""Saving what the referee types in the jump panel. It appends no event, so Redo still works."""

from collections.abc import Iterable, Mapping

from campaigns.actions.context import ActionContext
from campaigns.models import Ship, TypedValue
from campaigns.state import CampaignState, CharacterState, ShipState
from campaigns.state.typed import Typed

# An input of the jump panel: the ship or character that it is for, and its name.
Box = tuple[ShipState | CharacterState, str]


def keep(context: ActionContext, leader: ShipState, texts: Mapping[Box, str]) -> None:
    """Save text for the squadron's next check. A blank clears its box; unlisted boxes are kept."""
    campaign = context.campaign
    typed = Typed(campaign)
    last_check = _last_check(context.state, leader)
    # If a check was undone, redoing it must end these values, or the next check would use them.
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
    """The event id of the ship's last crew check, or else of the event that added the ship."""
    if checks := state.crew_checks(ship):
        return checks[-1].pk
    return Ship.objects.get(pk=ship.id).event_id
