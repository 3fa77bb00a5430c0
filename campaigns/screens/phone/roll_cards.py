"""The cards with which a phone answers a roll request: one for each character it rolls for."""

from typing import NamedTuple

from campaigns.choices import Step, Track
from campaigns.screens.party.request_progress import party
from campaigns.state import chances, judging
from campaigns.state.condition import symptom
from campaigns.state.judging import LENGTH_DICE, Verdict
from campaigns.state.roll_requests import PlayersDice
from campaigns.state.rollers import TOO_LATE, Roller
from campaigns.state.rolls import signed
from campaigns.state.visibility import VisibleCharacter
from campaigns.wording import roll_text
from campaigns.wording.roll_text import DICE_NAMES, Attempt
from rules import odds
from rules.dice import Roll


class ShownDice(NamedTuple):
    label: str
    faces: roll_text.Faces
    total: int
    is_typed: bool


class RollCheck(NamedTuple):
    """One sickness: what to roll, or what was rolled."""

    title: str
    headline: str
    chance: str = ""
    dice: ShownDice | None = None
    failed: bool = False
    other_dice: tuple[ShownDice, ...] = ()
    result: str = ""


class RollField(NamedTuple):
    name: str
    label: str
    dice: str


class RollCard(NamedTuple):
    ask: str
    name: str
    is_own: bool  # As opposed to a friend's.
    is_second_tap: bool
    checks: list[RollCheck]
    inputs: list[RollField]  # Empty once they have finished rolling.
    button: str
    closing: str  # The message shown once they have finished.


class RollCards(NamedTuple):
    occasion: str
    cards: list[RollCard]
    friends: list[RollCard]  # Others who have yet to roll.
    rolled_elsewhere: str  # The name of the phone's own character, if another phone has rolled.


def roll_cards(dice: PlayersDice, playing: str, phone: str) -> RollCards | None:
    request = dice.request_on_phones
    if request is None:
        return None
    own = dice.character_played(playing)
    shown = RollCards(Step(request.step).label, [], [], "")
    for roller, who in party(dice):
        is_own = who.uid == playing
        if not roller.is_open_to(phone, own):
            if is_own:
                shown = shown._replace(rolled_elsewhere=who.name)
        elif is_own or roller.roll:
            shown.cards.append(_card(dice, roller, who, is_own=is_own))
        elif not roller.is_too_late:
            shown.friends.append(_card(dice, roller, who, is_own=False))
    shown.cards.sort(key=lambda card: not card.is_own)
    return shown


def _card(dice: PlayersDice, roller: Roller, who: VisibleCharacter, *, is_own: bool) -> RollCard:
    wanted = dice.wanted(roller)
    roller = dice.on_the_card(roller)
    card = RollCard(
        ask=dice.ask_id(roller),
        name=who.name,
        is_own=is_own,
        is_second_tap=bool(roller.roll),
        checks=[],
        inputs=[],
        button=_button(roller, {purpose for _, purpose in wanted}),
        closing="Now it is over to the referee.",
    )
    if dice.request_on_phones and roller.problem(dice.request_on_phones.step):
        return card._replace(closing="Those dice were for another check. Ask the referee.")
    if roller.is_too_late and not roller.roll:
        return card._replace(closing=TOO_LATE)
    for track in roller.tracks:
        verdict = roller.verdict(track)
        if verdict is None:
            card.checks.append(_to_roll(roller, track))
            continue
        card.checks.append(_rolled(roller, who, track, verdict))
        if verdict.failed and roller.waits_for_exit:
            card = card._replace(closing="You will learn how bad it is when the ship leaves jump.")
    for track, purpose in wanted:
        throw = roller.throws(track)[purpose]
        label = DICE_NAMES[track][purpose].label
        card.inputs.append(RollField(f"{track}.{purpose}", label, str(throw)))
    return card


def _button(roller: Roller, purposes: set[str]) -> str:
    if roller.roll is None or "check" in purposes:
        return "Roll"
    if "severity" not in purposes:
        return "How long?"
    if purposes == {"severity"}:
        return "How bad?"
    return "How bad, and how long?"


def _to_roll(roller: Roller, track: str) -> RollCheck:
    rules = roller.state.rules
    person = roller.person
    easier = roller.easier(track)
    title = str(Track(track).label)
    throw = roller.throws(track)["check"]
    if track == Track.JUMP:
        shift = roll_text.shift(rules, Attempt(track, person.stat, person.dm_under(rules), easier))
        target = judging.highest_pass(rules, person, easier)
        sick = chances.jump_odds(roller.state, person, roller.state.clock, easier).sick
        basis = f"{rules.edition.stat_label} {person.stat}"
        if shift:
            basis += f", {signed(shift)} on the roll"
    elif score := judging.void_score(rules, person, {}):
        target = judging.void_target(score, easier)
        sick = odds.void_check(score + easier)
        basis = f"Void score {score}"
        if easier:
            basis += f", {signed(easier)}"
    else:
        base = person.stat * person.void_factor(rules)
        chance = f"The first sets your Void score: {min(base, 99)} or less is good."
        return RollCheck(title, f"Roll {throw} twice", chance)
    chance = f"{basis}: {chances.percent(1 - sick)} to pass" if sick < 1 else f"{basis}: no chance"
    return RollCheck(title, f"Roll {target} or less on {throw}", chance)


def _rolled(roller: Roller, who: VisibleCharacter, track: str, verdict: Verdict) -> RollCheck:
    rules = roller.state.rules
    thrown = roller.dice(track)
    easier = roller.easier(track)
    if track == Track.JUMP:
        attempt = Attempt(track, roller.person.stat, roller.person.dm_under(rules), easier)
    else:
        attempt = Attempt(track, judging.void_score(rules, roller.person, thrown) or 0, 0, easier)
    rolled = roll_text.against(rules, attempt, thrown["check"].total)
    others = [
        _dice(track, purpose, roll)
        for purpose, roll in thrown.items()
        if purpose != "check" and (who.time_left or purpose not in LENGTH_DICE)
    ]
    result = ""
    if verdict.level:
        result = symptom(rules, roller.person, who, track, verdict.level).label
        if who.time_left and verdict.seconds is not None:
            result = roll_text.with_length(rules, result, verdict.seconds)
    return RollCheck(
        title=str(Track(track).label),
        headline=f"{rolled}: {roll_text.verdict(verdict.outcome, verdict.margin)}",
        dice=_dice(track, "check", thrown["check"]),
        failed=verdict.failed,
        other_dice=tuple(others),
        result=result,
    )


def _dice(track: str, purpose: str, roll: Roll) -> ShownDice:
    faces = roll_text.faces_shown(track, roll, purpose)
    return ShownDice(DICE_NAMES[track][purpose].label, faces, roll.total, not roll.faces)
