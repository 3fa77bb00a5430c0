"""One phone's own part in an open request: a card for each character that it rolls for."""

from collections.abc import Mapping
from typing import NamedTuple

from campaigns.models import RollRequest, Track
from campaigns.reports import chances, check_text
from campaigns.reports.condition import symptom
from campaigns.reports.request_progress import party
from campaigns.reports.visibility import Visibility, VisibleCharacter
from campaigns.state import judging
from campaigns.state.judging import Verdict
from campaigns.state.roll_requests import LENGTH, Asked, OpenRequest
from campaigns.state.rolls import signed
from rules import odds
from rules.dice import Roll

LABELS: dict[str, dict[str, str]] = {
    Track.JUMP: {
        "check": "Jump sickness check",
        "severity": "Severity",
        "duration": "Length",
        "unit": "Unit of length",
    },
    Track.VOID: {
        "first": "First-jump check",
        "check": "Void check",
        "severity": "Void penalty",
        "duration": "Void hours",
    },
}


class ShownDice(NamedTuple):
    label: str
    faces: tuple[int, ...]  # Only for six-sided dice that were rolled here.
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


class RollBox(NamedTuple):
    name: str
    label: str
    dice: str


class RollCard(NamedTuple):
    ask: str
    name: str
    is_own: bool  # As opposed to a friend's.
    is_current: bool
    is_repeat: bool
    is_second_tap: bool
    checks: list[RollCheck]
    boxes: list[RollBox]  # None are left once they are done.


class Unheld(NamedTuple):
    """Someone who has been asked, and whom this phone does not roll for."""

    ask: str
    name: str
    is_taken: bool


class RollCards(NamedTuple):
    occasion: str
    is_held: bool
    cards: list[RollCard]
    own: Unheld | None
    friends: list[Unheld]


def roll_cards(
    visibility: Visibility, request: OpenRequest, playing: str, claims: Mapping[int, bool]
) -> RollCards:
    """`claims` says of each claimed character whether this phone is the one that holds them."""
    found = RollCards(RollRequest.Step(request.row.step).label, request.row.hold, [], None, [])
    for asked, who in party(visibility, request):
        unheld = Unheld(asked.row.uid, who.name, asked.person.id in claims)
        if claims.get(asked.person.id):
            found.cards.append(_card(request, asked, who, playing))
        elif who.uid == playing:
            found = found._replace(own=unheld)
        elif not unheld.is_taken:
            found.friends.append(unheld)
    found.cards.sort(key=lambda card: not card.is_own)
    return found


def _card(request: OpenRequest, asked: Asked, who: VisibleCharacter, playing: str) -> RollCard:
    card = RollCard(
        ask=asked.row.uid,
        name=who.name,
        is_own=who.uid == playing,
        is_current=asked.is_current,
        is_repeat=asked.row.is_repeat,
        is_second_tap=bool(asked.row.dice),
        checks=[],
        boxes=[],
    )
    if not asked.is_current:
        return card
    for track in request.tracks:
        verdict = request.verdict(asked, track)
        if verdict:
            card.checks.append(_rolled(request, asked, who, track, verdict))
        else:
            card.checks.append(_to_roll(request, asked, track))
    for track, purpose in request.wanted(asked, timed=who.time_left):
        throw = judging.throws(request.state.rules, asked.person, track)[purpose]
        card.boxes.append(RollBox(f"{track}.{purpose}", LABELS[track][purpose], str(throw)))
    return card


def _to_roll(request: OpenRequest, asked: Asked, track: str) -> RollCheck:
    rules = request.state.rules
    person = asked.person
    easier = asked.easier(track)
    title = str(Track(track).label)
    throw = judging.throws(rules, person, track)["check"]
    if track == Track.JUMP:
        shift = judging.jump_shift(rules, person, easier)
        # Double one always passes and double six always fails, whatever the stat.
        target = min(max(person.stat - shift, throw.dice), throw.highest - 1)
        sick = chances.jump_odds(request.state, person, request.state.clock, easier).sick
        basis = f"{rules.edition.stat_label} {person.stat}"
        if shift:
            basis += f", {signed(shift)} on the roll"
    elif score := judging.void_score(rules, person, {}):
        target = min(max(score + easier, 0), 99)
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


def _rolled(
    request: OpenRequest, asked: Asked, who: VisibleCharacter, track: str, verdict: Verdict
) -> RollCheck:
    rules = request.state.rules
    dice = asked.dice(track)
    easier = asked.easier(track)
    if track == Track.JUMP:
        target = asked.person.stat
        shift = judging.jump_shift(rules, asked.person, easier)
    else:
        target = judging.void_score(rules, asked.person, dice) or 0
        shift = -easier
    total = str(dice["check"].total)
    if shift:
        total += f" ({signed(shift)})"
    others = [
        _dice(track, purpose, roll)
        for purpose, roll in dice.items()
        if purpose != "check" and (who.time_left or purpose not in LENGTH)
    ]
    result = ""
    if verdict.level:
        result = symptom(rules, asked.person, who, track, verdict.level).label
        if who.time_left and verdict.seconds is not None:
            result = check_text.with_length(rules, result, verdict.seconds)
    return RollCheck(
        title=str(Track(track).label),
        headline=f"{total} against {target}: {verdict.words}",
        dice=_dice(track, "check", dice["check"]),
        failed=verdict.failed,
        other_dice=tuple(others),
        result=result,
    )


def _dice(track: str, purpose: str, roll: Roll) -> ShownDice:
    faces = roll.faces if track == Track.JUMP else ()
    return ShownDice(LABELS[track][purpose], faces, roll.total, not roll.faces)
