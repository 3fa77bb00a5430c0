"""Modifiers: a drug, a wound or a bad drive, for as long as each lasts."""

from collections.abc import Sequence
from typing import NamedTuple

from campaigns import limits
from campaigns.actions.context import ActionContext, Refused
from campaigns.models import Event, Modifier
from campaigns.state import CampaignState, CharacterState, ShipState

Lasts = Modifier.Lasts


class NewModifier(NamedTuple):
    owner: ShipState | CharacterState
    track: str
    easier: int
    lasts: str = Lasts.CHECK
    label: str = ""
    public: bool = False


def change(
    context: ActionContext, adding: Sequence[NewModifier], removing: Sequence[Modifier] = ()
) -> None:
    if not adding and not removing:
        raise Refused("Type how much easier or harder it is.")
    if len(context.state.setup.modifiers) + len(adding) - len(removing) > limits.MODIFIERS:
        raise Refused(f"At most {limits.MODIFIERS} modifiers can be in force.")
    event = context.append(Event.Kind.MODIFIER)
    context.write(_row(event, each) for each in adding)
    context.end(removing, event)


def _row(event: Event, new: NewModifier) -> Modifier:
    owner = new.owner
    return Modifier(
        event=event,
        campaign_id=event.campaign_id,
        ship_id=owner.id if isinstance(owner, ShipState) else None,
        character_id=owner.id if isinstance(owner, CharacterState) else None,
        track=new.track,
        easier=new.easier,
        lasts=new.lasts,
        label=new.label,
        public=new.public,
    )


def expire(
    context: ActionContext, before: CampaignState, event: Event, checked: Sequence[str]
) -> None:
    """End the modifiers that this step of a jump used up. `checked` is the tracks it rolled."""
    spent = []
    for modifier in before.setup.modifiers:
        if before.ship_of(modifier) != event.ship_id:
            continue
        is_exempt = modifier.character_id and before.people[modifier.character_id].exempt
        was_used = modifier.track in checked and not is_exempt
        if modifier.lasts == Lasts.CHECK and was_used:
            spent.append(modifier)
        if modifier.lasts in (Lasts.JUMP, Lasts.EXIT) and event.spec.moves_clock:
            spent.append(modifier)
    context.end(spent, event)
