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
    bout: BoutSpan | None = None,
    moment: int = 0,
) -> Verdict | None:
    """None until it can be judged. `bout` is the Jump sickness that they have at `moment`."""
    if "check" not in given:
        return None
    if track == Track.JUMP:
        return _judge_jump(rules, person, given, easier, bout, moment)
    score = void_score(rules, person, given)
    if score is None:
        return None
    result = void.check(score=score, bonus=easier, effect=rules.effect, dice=Dice(None, **given))
    if not result.sick:
        return Verdict(Check.Outcome.SUCCESS)
    verdict = Verdict(Check.Outcome.FAILURE, result.margin)
    return _with_bout(verdict, result.rolls, given, result.penalty, result.seconds)


def _judge_jump(
    rules: TableRules,
    person: CharacterState,
    given: Given,
    easier: int,
    bout: BoutSpan | None,
    moment: int,
) -> Verdict:
    result = jump.check(
        edition=rules.game,
        stat=person.stat,
        dice_count=person.dice_count,
        dm=person.dm_under(rules) - easier,
        current_level=bout.level if bout else 0,
        seconds_left=bout.end - moment if bout else 0,
        house=rules.house,
        dice=Dice(None, **given),
    )
    verdict = Verdict(result.outcome, result.margin)
    if not verdict.failed:
        return verdict
    return _with_bout(verdict, result.rolls, given, result.level, result.seconds)


def highest_pass(rules: TableRules, person: CharacterState, easier: int) -> int:
    """The highest total that passes a Jump sickness check. Criticals mean each must be tried."""
    throw = throws(rules, person, Track.JUMP)["check"]
    totals = range(throw.dice, throw.highest + 1)
    verdicts = {n: _judge_jump(rules, person, {"check": n}, easier, None, 0) for n in totals}
    return max(total for total, verdict in verdicts.items() if not verdict.failed)


def void_target(score: int, easier: int) -> int:
    """The highest total that passes a Void check, or 0 if none does. 100 always fails."""
    return min(max(score + easier, 0), 99)


def _with_bout(
    verdict: Verdict, used: Mapping[str, Roll], given: Given, level: int | None, seconds: int | None
) -> Verdict:
    """Add the level and length, unless they depend on dice that were not given."""
    missing = used.keys() - given.keys()
    if "severity" in missing:
        level = None
    if missing - {"severity"}:
        seconds = None
    needs = tuple(purpose for purpose in used if purpose != "check")
    return verdict._replace(needs=needs, level=level, seconds=seconds)
