"""All that a player can write: their dice, in an open request."""

import random
from collections.abc import Mapping, Sequence

from campaigns.actions.context import Refused
from campaigns.models import Campaign, PlayerRoll
from campaigns.state import judging, rolls
from campaigns.state.roll_requests import (
    PlayersDice,
    Roller,
    as_phones_know_them,
    is_next_check,
    players_dice,
)
from rules import Dice

NOT_ASKED = "That roll is no longer wanted, so nothing was rolled."


def roll(
    campaign: Campaign,
    rng: random.Random,
    phone: str,
    ask: str,
    *,
    second_tap: bool,
    playing: str,
    typed: Mapping[tuple[str, str], Sequence[int]] | None = None,
) -> None:
    """One tap, on the campaign that `perform_tap` has locked. Repeating it changes nothing.

    `phone` is the value of the phone's cookie, and `playing` is the uid of its own character.
    `typed` is by track and purpose.
    """
    dice = as_phones_know_them(campaign)
    roller = _find(dice, ask)
    if _was_checked_under_a_hold(dice, players_dice(campaign), roller):
        raise Refused("The referee has already made this check. Wait for the results.")
    if roller.roll and roller.roll.phone != phone:
        raise Refused("Another phone has rolled for them.")
    wanted = dice.wanted(roller, timed=campaign.show_time_left)
    if second_tap != bool(roller.roll) or not wanted:
        return
    if typed is not None and not campaign.players_may_type:
        raise Refused("The referee has turned typed dice off.")
    if typed is not None and not typed.keys() >= set(wanted):
        raise Refused("Type a total in every box.")
    row = roller.roll or PlayerRoll(
        campaign=campaign,
        character_id=roller.person.id,
        step=roller.step,
        phone=phone,
        by_a_friend=roller.person.uid != playing,
    )
    for track, purpose in wanted:
        throw = judging.throws(dice.state.rules, roller.person, track)[purpose]
        source = Dice(rng)
        if typed:
            source = Dice(rng, **{purpose: throw.read(typed[track, purpose])})
        so_far = rolls.used(row.dice.get(track, ""))
        row.dice[track] = rolls.store(so_far | {purpose: source.roll(purpose, throw)})
    row.save()


def _was_checked_under_a_hold(on_phones: PlayersDice, truly: PlayersDice, roller: Roller) -> bool:
    ship = truly.state.ships.get(roller.person.ship_id or 0)
    has_moved_on = ship is not None and not is_next_check(truly.state, ship, roller.step)
    return has_moved_on or on_phones.request != truly.request


def _find(dice: PlayersDice, ask: str) -> Roller:
    for roller in dice.asked:
        if dice.ask_id(roller) == ask:
            return roller
    raise Refused(NOT_ASKED)
