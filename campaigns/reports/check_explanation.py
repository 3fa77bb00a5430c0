"""A check's arithmetic in plain sentences. It uses only what the check stored."""

from collections.abc import Mapping

from campaigns.models import Check, Track
from campaigns.reports import check_text
from campaigns.state import rolls
from campaigns.state.checks import CheckRecord
from rules import jump
from rules.dice import Roll
from rules.table import TableRules


def explain(rules: TableRules, check: CheckRecord, *, timed: bool = True) -> list[str]:
    """With `timed` off, nothing is said that would give away how long it lasts."""
    dice = rolls.used(check.dice)
    sentences = []
    if "first" in dice:
        sentences.append(f"A first-jump roll of {dice['first'].total} set the score.")
    sentences.append(_the_roll(rules, check, dice["check"]))
    if check.ruled:
        sentences.append(_the_ruling(rules, check, timed))
    elif check.level and check.track == Track.JUMP:
        sentences += _the_bout(rules, check, dice, timed)
    elif check.level:
        sentences.append(_the_void_effect(rules, check, timed))
    if check.track == Track.VOID and check.score_after != check.target:
        sentences.append(f"The score falls to {check.score_after}.")
    if why := check_text.why(rules, check, dice, timed):
        sentences.append(why)
    if throwers := check_text.who_threw(check, timed):
        sentences.append(throwers)
    return sentences


def _the_roll(rules: TableRules, check: CheckRecord, roll: Roll) -> str:
    words = f"Rolled {_faces(roll)}"
    if modifiers := check_text.modifiers(rules, check):
        words += f" ({modifiers})"
    if check.track == Track.JUMP:
        words += f" against {rules.edition.stat_label} {check.target}"
    else:
        words += f" against a Void score of {check.target}"
    if check.ruled:
        return f"{words}."
    return f"{words}: {check_text.verdict(check)}."


def _the_ruling(rules: TableRules, check: CheckRecord, timed: bool) -> str:
    if check_text.cures(check):
        return "Referee’s ruling: cured."
    if not check.level:
        return "Referee’s ruling: no effect."
    what = f"−{check.level}%"
    if check.track == Track.JUMP:
        what = f"level {check.level}"
    return f"Referee’s ruling: {what}{_for_how_long(rules, check, timed)}."


def _the_bout(
    rules: TableRules, check: CheckRecord, dice: Mapping[str, Roll], timed: bool
) -> list[str]:
    sentences = []
    if severity := dice.get("severity"):
        sentences.append(_severity(check, severity))
    elif check.outcome == Check.Outcome.CRITICAL_FAILURE and "unit" in dice:
        sentences.append(f"That is always level {jump.WORST}.")
    elif check.outcome == Check.Outcome.CRITICAL_FAILURE:
        sentences.append(f"That is level {jump.WORST}{_for_how_long(rules, check, timed)}.")
    if timed and "unit" in dice:
        sentences.append(_length(rules, dice["duration"], dice["unit"]))
    return sentences


def _severity(check: CheckRecord, roll: Roll) -> str:
    extra = (check.margin or 0) // (check.dice_count or 1)
    if not extra:
        return f"The severity die showed {roll.total}, so level {check.level}."
    words = f"Severity {roll.total} + {extra} for the margin"
    if roll.total + extra > jump.WORST:
        return f"{words} is held to level {jump.WORST}."
    return f"{words} is level {check.level}."


def _length(rules: TableRules, count: Roll, unit: Roll) -> str:
    each = rules.calendar.format_duration(jump.UNITS[unit.total - 1])
    seconds = jump.duration(count.total, unit.total)
    total = rules.calendar.format_duration(seconds) if seconds else "only a moment"
    return (
        f"For its length, {_faces(count)} less 2 is {count.total - 2}, and a {unit.total} on the "
        f"last die makes each of those {each}: {total}."
    )


def _the_void_effect(rules: TableRules, check: CheckRecord, timed: bool) -> str:
    return f"That is −{check.level}% to {check.wording}{_for_how_long(rules, check, timed)}."


def _for_how_long(rules: TableRules, check: CheckRecord, timed: bool) -> str:
    if not timed:
        return ""
    if not check.seconds:
        return " for a moment"
    return f" for {rules.calendar.format_duration(check.seconds)}"


def _faces(roll: Roll) -> str:
    if roll.faces:
        return rolls.describe(roll)
    return f"{roll.total} at the table"
