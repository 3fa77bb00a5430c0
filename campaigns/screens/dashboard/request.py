"""What the jump panel says of the players' dice."""

from typing import NamedTuple

from campaigns.choices import Step
from campaigns.state import CharacterState, ShipState
from campaigns.state.roll_requests import PlayersDice


class RequestStatus(NamedTuple):
    progress: str  # Blank unless the request is for this squadron.
    elsewhere: ShipState | None  # The ship that the request is for, if it is another.
    warnings: list[str]  # Dice that this request will not use, and players whom it cannot ask.
    rolled: list[CharacterState]
    may_ask_again: bool  # Whether asking again would let more players roll.


def request_status(dice: PlayersDice, ship: ShipState) -> RequestStatus:
    progress = ""
    elsewhere = None
    if dice.request_for(ship):
        rolled = sum(1 for roller in dice.asked if roller.roll)
        progress = f"{rolled} of {len(dice.asked)} have rolled."
        if rolled < len(dice.asked):
            progress += " Jumpsick rolls for the rest."
    elif dice.request:
        elsewhere = dice.state.ships[dice.request.ship_id]
    left_out = _left_out(dice, ship) if dice.request_for(ship) else []
    people = [roller.person for roller in dice.rolled.values()]
    warnings = [sentence for sentence, _ in left_out] + _unused_dice(dice)
    may_ask_again = any(helps for _, helps in left_out)
    return RequestStatus(progress, elsewhere, warnings, people, may_ask_again)


def _left_out(dice: PlayersDice, ship: ShipState) -> list[tuple[str, bool]]:
    """Who cannot roll and why, each with whether asking again would help."""
    reasons = []
    timed = dice.campaign.show_time_left
    if any(each.is_too_late and each.wanted(timed=timed) for each in dice.asked):
        reasons.append(("Your undo stopped the phones. Ask again so players can roll.", True))
    asked = {roller.person.id for roller in dice.asked}
    for person in dice.state.checking_in_squadron(ship):
        if person.id in asked or not person.may_roll_by_phone:
            continue
        if person.lacks_dm(dice.state.rules):
            reasons.append((f"{person.name} will be asked once you roll personal DMs.", False))
        elif dice.campaign.held:
            reasons.append((f"{person.name} cannot be asked until you reveal.", False))
        else:
            reasons.append((f"{person.name}’s ship has joined since you asked.", True))
    return reasons


def _unused_dice(dice: PlayersDice) -> list[str]:
    asked = {roller.person.id for roller in dice.asked}
    warnings = []
    for roller in dice.rolled.values():
        if dice.request and roller.person.id in asked:
            warnings.append(roller.problem(dice.request.step))
        else:
            check = Step(roller.step).label
            warnings.append(f"{roller.person.name}’s dice for {check} are waiting to be used.")
    return list(filter(None, warnings))
