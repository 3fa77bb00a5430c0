"""Previewing the result of dice before the check is made, for the dashboard and for phones."""

from collections.abc import Mapping
from typing import NamedTuple

from campaigns.choices import Track
from campaigns.models import Check
from campaigns.state.characters import CharacterState
from campaigns.state.spans import BoutSpan
from rules import Dice, jump, void
from rules.dice import D100, Roll, Throw
from rules.table import TableRules

# Purposes of dice: those that decide whether a check fails, and those for the length of its bout.
CHECK_DICE = ("first", "check")
LENGTH_DICE = ("duration", "unit")

Given = Mapping[str, int | Roll]  # By purpose.


class Verdict(NamedTuple):
    outcome: str
    margin: int | None = None
    needs: tuple[str, ...] = ()  # The purposes of the other dice it uses, given or not.
    # A failure's severity or penalty, and its length. Each is None until its dice are given.
    level: int | None = None
    seconds: int | None = None

    @property
    def failed(self) -> bool:
        return self.outcome in (Check.Outcome.FAILURE, Check.Outcome.CRITICAL_FAILURE)


def throws(rules: TableRules, person: CharacterState, track: str) -> Mapping[str, Throw]:
    """The dice that this person's check can take, by purpose."""
    if track == Track.JUMP:
        return jump.throws(rules.game, person.dice_count)
    if person.score is None and not person.starts_high(rules):
        return {"first": D100, **void.throws(rules.effect)}
    return void.throws(rules.effect)


def void_score(rules: TableRules, person: CharacterState, given: Given) -> int | None:
    """The score that they will check against, if it is known yet."""
    if person.score is not None:
        return person.score
    factor = person.void_factor(rules)
    if person.starts_high(rules):
        return void.starting_score(stat=person.stat, factor=factor, passed=True)
    if "first" not in given:
        return None
    dice = Dice(first=given["first"])
    return void.first_jump(stat=person.stat, factor=factor, dice=dice).score


def judge(
    rules: TableRules,
    person: CharacterState,
    track: str,
    given: Given,
    easier: int,
    *,
    bout: BoutSpan | None,
    moment: int,
) -> Verdict | None:
    """None until it can be judged. `bout` is the Jump sickness that they have at `moment`."""
    if "check" not in given:
        return None
    dice = Dice(None, **given)
    if track == Track.JUMP:
        made = jump_result(rules, person, easier, dice, bout, moment)
        verdict = Verdict(made.outcome, made.margin, level=made.level, seconds=made.seconds)
        return _as_far_as_given(verdict, made.rolls, given)
    score = void_score(rules, person, given)
    if score is None:
        return None
    result = void.check(score=score, bonus=easier, effect=rules.effect, dice=dice)
    outcome = Check.Outcome.FAILURE if result.sick else Check.Outcome.SUCCESS
    verdict = Verdict(outcome, result.margin, level=result.penalty, seconds=result.seconds)
    return _as_far_as_given(verdict, result.rolls, given)


def jump_result(
    rules: TableRules,
    person: CharacterState,
    easier: int,
    dice: Dice,
    bout: BoutSpan | None = None,
    moment: int = 0,
) -> jump.JumpResult:
    """A Jump sickness check, whether it is being made or only previewed."""
    return jump.check(
        edition=rules.game,
        stat=person.stat,
        dice_count=person.dice_count,
        dm=person.dm_under(rules) - easier,
        current_level=bout.level if bout else 0,
        seconds_left=bout.end - moment if bout else 0,
        house=rules.house,
        dice=dice,
    )


def highest_pass(rules: TableRules, person: CharacterState, easier: int) -> int:
    """The highest total that passes a Jump sickness check. Criticals mean each must be tried."""
    throw = throws(rules, person, Track.JUMP)["check"]
    totals = range(throw.dice, throw.highest + 1)
    return max(n for n in totals if not jump_result(rules, person, easier, Dice(check=n)).level)


def void_target(score: int, easier: int) -> int:
    """The highest total that passes a Void check, or 0 if none does. 100 always fails."""
    return min(max(score + easier, 0), 99)


def _as_far_as_given(verdict: Verdict, used: Mapping[str, Roll], given: Given) -> Verdict:
    """Leave out a level or a length that depends on dice that were not given."""
    missing = used.keys() - given.keys()
    if "severity" in missing:
        verdict = verdict._replace(level=None)
    if missing - {"severity"}:
        verdict = verdict._replace(seconds=None)
    return verdict._replace(needs=tuple(purpose for purpose in used if purpose != "check"))
