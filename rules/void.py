"""Void sickness, after Arcane Game Lore's "Void Travel Sickness"."""

import random
from collections.abc import Mapping
from typing import NamedTuple

from rules import effects
from rules.calendars import HOUR
from rules.dice import D100, CheckDice, Dice, Roll, RulesError, Throw

LOWEST = 1
HIGHEST = 100
FIRST_JUMP_SWING = 20


class Decay(NamedTuple):
    floor: int = LOWEST
    loss: int = 1

    def after_failure(self, score: int) -> int:
        if score <= self.floor:
            return score
        return max(score - self.loss, self.floor)


BY_THE_ARTICLE = Decay()


class FirstJump(NamedTuple):
    passed: bool
    score: int
    roll: Roll


class VoidResult(NamedTuple):
    sick: bool
    margin: int | None
    score_after: int
    penalty: int | None
    seconds: int | None
    rolls: Mapping[str, Roll]


def passes(total: int, target: int) -> bool:
    return total <= target and total != 100


def clamp(score: int) -> int:
    """The nearest score that is in range."""
    return min(max(score, LOWEST), HIGHEST)


def valid_score(score: int) -> int:
    if not LOWEST <= score <= HIGHEST:
        raise RulesError(f"A Void score is {LOWEST} to {HIGHEST}, not {score}.")
    return score


def starting_score(*, stat: int, factor: int, passed: bool) -> int:
    base = stat * factor
    if passed:
        return clamp(base + FIRST_JUMP_SWING)
    return clamp(base - FIRST_JUMP_SWING)


def first_jump(*, stat: int, factor: int, dice: Dice | None = None) -> FirstJump:
    roll = (dice or Dice()).roll("first", D100)
    passed = passes(roll.total, stat * factor)
    return FirstJump(passed, starting_score(stat=stat, factor=factor, passed=passed), roll)


def aged(
    *,
    score: int,
    jumps: int,
    decay: Decay = BY_THE_ARTICLE,
    bonus: int = 0,
    rng: random.Random | None = None,
) -> int:
    """The score after so many jumps, each of them rolled."""
    dice = Dice(rng)
    score = valid_score(score)
    for _ in range(jumps):
        if decay.after_failure(score) == score:
            break
        if not passes(dice.roll("check", D100).total, score + bonus):
            score = decay.after_failure(score)
    return score


def throws(effect: effects.Effect = effects.BOTH_ROLLED) -> Mapping[str, Throw]:
    """The dice for each purpose of a check."""
    return {"check": D100, **effect.throws}


def check(
    *,
    score: int,
    bonus: int = 0,
    effect: effects.Effect = effects.BOTH_ROLLED,
    decay: Decay = BY_THE_ARTICLE,
    dice: Dice | None = None,
) -> VoidResult:
    check_dice = CheckDice(dice, throws(effect))
    total = check_dice.roll("check")
    target = valid_score(score) + bonus
    if passes(total, target):
        return VoidResult(False, None, score, None, None, check_dice.rolls)
    margin = max(total - target, 1)
    penalty = effects.size(effect.penalty, margin, lambda: check_dice.roll("severity"))
    hours = effects.size(effect.hours, margin, lambda: check_dice.roll("duration"))
    return VoidResult(
        True, margin, decay.after_failure(score), penalty, hours * HOUR, check_dice.rolls
    )
