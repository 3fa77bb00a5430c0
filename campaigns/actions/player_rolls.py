"""The only write that players can make: their dice, while a request to roll is open."""

from collections.abc import Mapping, Sequence
from copy import copy

from django.db.models import Max

from campaigns.actions.context import ActionContext, Refused
from campaigns.models import PlayerRoll
from campaigns.state import CharacterState, rolls
from campaigns.state.roll_requests import PlayersDice, players_dice
from campaigns.state.rollers import TOO_LATE, Roller
from rules import Dice

NOT_ASKED = "That roll is no longer wanted, so nothing was rolled."


def roll(
    context: ActionContext,
    *,
    code: str,
    phone: str,
    ask: str,
    second_tap: bool,
    playing: str,
    typed: Mapping[tuple[str, str], Sequence[int]] | None = None,
) -> None:
    """Handle one tap of the roll button on a phone. Repeating the request changes nothing.

    `code` is from the players' link, `phone` is the value of the phone's cookie, and
    `playing` is the uid of the phone's own character. `typed` is by track and purpose.
    """
    campaign = context.campaign
    if code != campaign.code or not campaign.link_on:
        raise Refused("This link was replaced or turned off.")
    dice = players_dice(campaign)
    roller = _find(dice, ask)
    own = dice.character_played(playing)
    if roller.is_too_late:
        raise Refused(TOO_LATE)
    if not roller.is_open_to(phone, own):
        raise Refused("Another phone has rolled for them.")
    offered = dice.wanted(roller)
    if second_tap != bool(roller.roll) or not offered:
        return
    if typed is not None and not campaign.players_may_type:
        raise Refused("The referee has turned typed dice off.")
    if typed is not None and not typed.keys() >= set(offered):
        raise Refused("Type a total in every box.")
    # Under a hold the phone shows old numbers, so it may offer a roll that is not needed.
    wanted = [each for each in roller.wanted(timed=campaign.show_time_left) if each in offered]
    if not wanted:
        raise Refused(NOT_ASKED)
    # A copy, because the row is cached and a later die may yet be refused.
    row = copy(roller.roll) or _first_tap(context, dice, roller, phone, own)
    row.phone = phone
    for track, purpose in wanted:
        throw = roller.throws(track)[purpose]
        source = Dice(context.rng)
        if typed:
            source = Dice(context.rng, **{purpose: throw.read(typed[track, purpose])})
        so_far = rolls.used(row.dice(track))
        row.set_dice(track, rolls.store(so_far | {purpose: source.roll(purpose, throw)}))
    row.save()


def _first_tap(
    context: ActionContext,
    dice: PlayersDice,
    roller: Roller,
    phone: str,
    own: CharacterState | None,
) -> PlayerRoll:
    campaign = context.campaign
    assert dice.request_on_phones
    theirs = campaign.player_rolls.filter(character=roller.person.id)
    last_ended = theirs.filter(ended_by__lte=campaign.head).aggregate(at=Max("ended_by"))["at"]
    player_id = own.id if own else None
    # A phone that changes character between rolls is still one player's.
    for other in dice.rolled.values():
        if other.roll and other.roll.phone == phone:
            player_id = other.roll.player_id or player_id
    by_a_friend = player_id != roller.person.id
    context.count(1)
    return PlayerRoll(
        campaign=campaign,
        # Tie a re-roll to the discard event, so that undoing the discard leaves only one roll.
        event_id=max(dice.request_on_phones.event_id, last_ended or 0),
        character_id=roller.person.id,
        step=roller.step,
        by_a_friend=by_a_friend,
        friend_id=player_id if by_a_friend else None,
    )


def _find(dice: PlayersDice, ask: str) -> Roller:
    for roller in dice.asked:
        if dice.ask_id(roller) == ask:
            return roller
    raise Refused(NOT_ASKED)
