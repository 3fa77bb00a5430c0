"""What a failed Void check does. A new effect model is one more row of MODELS."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from rules.dice import RulesError, Throw

MOST = 1000


class Amount(NamedTuple):
    """NdM × K; with no dice, K alone, or K for each 10 points of margin."""

    times: int
    throw: Throw | None = None
    by_margin: bool = False

    def __str__(self) -> str:
        if self.by_margin:
            return f"{self.times}n"
        if self.throw is None:
            return str(self.times)
        dice = f"{self.throw.dice}d{self.throw.sides}"
        if self.times == 1:
            return dice
        return f"{dice} × {self.times}"


@dataclass(frozen=True)
class Effect:
    penalty: Amount
    hours: Amount
    wording: str = "skills"

    @cached_property
    def throws(self) -> dict[str, Throw]:
        amounts = {"severity": self.penalty, "duration": self.hours}
        return {purpose: amount.throw for purpose, amount in amounts.items() if amount.throw}


class Model(NamedTuple):
    name: str
    effect: Effect
    editable: bool = False


def amount(text: str) -> Amount:
    """Read "10", "3d10", "2D" or "1d6 × 5"."""
    pattern = r"(?:(\d{0,2})d(\d{0,3})(?:[x×*](\d{1,4}))?|(\d{1,4}))"
    match = re.fullmatch(pattern, "".join(text.lower().split()))
    if not match:
        raise RulesError("Write a number, or dice such as 3d10 or 1d6 × 5.")
    dice, sides, times, plain = match.groups()
    if plain:
        result = Amount(int(plain))
        highest = result.times
    else:
        throw = Throw(int(dice or 1), int(sides or 6))
        result = Amount(int(times or 1), throw)
        highest = result.times * throw.highest
    if not 1 <= highest <= MOST:
        raise RulesError(f"The highest result must be from 1 to {MOST}.")
    return result


BOTH_ROLLED = Effect(amount("3d10"), amount("1d6"), "skills and abilities")
FIXED = Effect(amount("10"), amount("1"))
MODELS = {
    "both": Model("Both rolled: −3d10% to skills and abilities for 1d6 hours", BOTH_ROLLED),
    "fixed": Model("Fixed: the penalty and hours below (our numbers)", FIXED, editable=True),
    "duration": Model("Rolled duration: −10% for 1d10 hours", replace(FIXED, hours=amount("1d10"))),
    "severity": Model(
        "Rolled severity: −(1d6 × 5)% for 1 hour", replace(FIXED, penalty=amount("1d6x5"))
    ),
    "margin": Model(
        "By margin: −5% and an hour for each 10 failed by (our formula)",
        Effect(Amount(5, by_margin=True), Amount(1, by_margin=True)),
    ),
    "custom": Model("Custom: the dice and wording below", FIXED, editable=True),
}


def size(of: Amount, margin: int, roll: Callable[[], int]) -> int:
    if of.throw:
        return of.times * roll()
    if of.by_margin:
        return of.times * math.ceil(margin / 10)
    return of.times


def in_game_terms(penalty: int, factor: int) -> int:
    """A percentage penalty as a modifier on the game's own dice: halves up, at least 1."""
    # round() would send a half to the even number.
    return max(1, math.floor(penalty / factor + 0.5))
