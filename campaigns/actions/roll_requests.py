"""The referee's side of asking the players to roll."""

from collections.abc import Sequence

from campaigns.actions import jumps, personal_dms
from campaigns.actions.context import ActionContext, Refused
from campaigns.actions.revisions import revision
from campaigns.choices import Step, Track
from campaigns.models import CharacterRevision, Event, RollRequest
from campaigns.state import CampaignState, CharacterState, ShipState
from campaigns.state.roll_requests import players_dice
from campaigns.state.rollers import Roller


def set_phones_roll(context: ActionContext, on: bool) -> None:
    dice = players_dice(context.campaign)
    if not on and dice.request:
        raise Refused("The players have been asked to roll. Cancel that request first.")
    if not on and dice.request_on_phones:
        raise Refused("Press Reveal before you switch away from Phones.")
    context.campaign.phones_roll = on


def ask(context: ActionContext, ship: ShipState, step: str) -> None:
    """Asking again for the same check keeps every die, and reaches whoever has joined since."""
    campaign = context.campaign
    dice = players_dice(campaign)
    before = dice.request_for(ship)
    if dice.request and (before is None or before.step != step):
        raise Refused("The players are rolling for another check. Execute or cancel that first.")
    _check_can_ask(context, ship, step)
    event = context.append(Event.Kind.ASK, ship_id=ship.id)
    request = RollRequest(campaign=campaign, event=event, ship_id=ship.id, step=step)
    if before:  # Keep the uid, so that roll buttons already on phones still work.
        request.uid = before.uid
        context.end([before], event)
    context.write([request])


def follow_up(context: ActionContext) -> None:
    """Run after every action: roll a personal DM for anyone asked to roll who lacks one."""
    if not (context.appended and context.campaign.phones_roll and context.state.rules.uses_dms):
        return
    state = context.state
    if request := players_dice(context.campaign).request:
        party = _party(state, state.ships[request.ship_id])
        if any(each.lacks_dm(state.rules) for each in party):
            personal_dms.roll_missing(context, context.append(Event.Kind.DMS), party)


def _party(state: CampaignState, ship: ShipState) -> list[CharacterState]:
    return [each for each in state.checking_in_squadron(ship) if each.may_roll_by_phone]


def _check_can_ask(context: ActionContext, ship: ShipState, step: str) -> None:
    campaign = context.campaign
    state = context.state
    if not campaign.phones_roll:
        raise Refused("Choose Phones for the dice first.")
    if not campaign.link_on:
        raise Refused("The players’ link is off. Turn it on under Players.")
    if not state.rules.tracks(step):
        raise Refused("By your house rule there is no check to ask for.")
    if not ship.comes_next(step):
        raise Refused("That is not this ship’s next check.")
    if not _party(state, ship):
        raise Refused("Nobody to ask: no player character checks, or all are hidden.")
    if step == Step.EXIT and ship.under_way:
        first = jumps.due_before(state, ship.under_way.end)
        if first:
            raise Refused(f"{first.name} leaves its jump first. Run that exit, then this one.")


def cancel(context: ActionContext) -> None:
    """Cancel the request, and discard all players' dice that no check has used."""
    dice = players_dice(context.campaign)
    if not (dice.request or dice.rolled):
        raise Refused("No request is open.")
    event = context.append(Event.Kind.CANCEL)
    _discard(context, event, list(dice.rolled.values()))
    if dice.request:
        context.end([dice.request], event)


def discard(context: ActionContext, person: CharacterState) -> None:
    """Discard one person's dice. If the request is still open, they can roll again."""
    roller = players_dice(context.campaign).rolled.get(person.id)
    if roller is None:
        raise Refused(f"{person.name} has no dice waiting.")
    _discard(context, context.append(Event.Kind.DISCARD, character_id=person.id), [roller])


def _discard(context: ActionContext, event: Event, rollers: Sequence[Roller]) -> None:
    discarded = CharacterRevision.Change.DISCARDED
    context.write(revision(event, each.person, discarded, _totals(each)) for each in rollers)
    context.end([each.roll for each in rollers if each.roll], event)


def _totals(roller: Roller) -> str:
    checks = (roller.dice(track).get("check") for track in Track.values)
    return " ".join(str(roll.total) for roll in checks if roll)
