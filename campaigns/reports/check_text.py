"""A check's dice and arithmetic, and the reason for its result, in words."""

from collections.abc import Mapping

from campaigns.state import CheckRecord, rolls
from campaigns.state.rolls import signed
from rules import jump
from rules.dice import Roll
from rules.table import TableRules


def cures(check: CheckRecord) -> bool:
    return check.outcome == "critical_success" and check.level_before > 0


def passing_roll(rules: TableRules, check: CheckRecord) -> str:
    dice, shifts = rolls.used(check.dice), modifiers(rules, check)
    track = "Void " * (check.track == "void" and rules.jump_sickness)
    roll = f"{track}{'typed ' * (not dice['check'].faces)}{dice['check'].total}"
    still = f", still at {check.level_before}" * bool(check.level_before)
    first = f", first jump {rolls.describe(dice['first'])}" if "first" in dice else ""
    return f"{roll}{f' ({shifts})' * bool(shifts)} vs {check.target}{first}{still}"


def _easier(by: int) -> str:
    return f"{'easier' if by > 0 else 'harder'} by {abs(by)}" if by else ""


def modifiers(rules: TableRules, check: CheckRecord) -> str:
    offset = rules.edition.offset if check.track == "jump" else 0
    parts = (
        offset and signed(offset),
        check.dm and f"DM {signed(check.dm)}",
        _easier(check.easier),
    )
    return ", ".join(part for part in parts if part)


def verdict(check: CheckRecord) -> str:
    if check.ruled:
        return "overruled"
    if check.outcome == "failure":
        return f"failed by {check.margin}"
    return "passed" if check.outcome == "success" else check.outcome.replace("_", " ")


def bout_dice(rules: TableRules, check: CheckRecord, dice: Mapping[str, Roll], timed: bool) -> str:
    parts = []
    if "first" in dice:
        parts.append(f"first-jump roll {rolls.describe(dice['first'])} set the score")
    if (severity := dice.get("severity")) and check.track == "void":
        parts.append(f"penalty {rolls.describe(severity)}")
    elif severity:
        extra = (check.margin or 0) // (check.dice_count or 1)
        capped = f", capped at {jump.WORST}" * (severity.total + extra > jump.WORST)
        parts.append(f"severity {rolls.describe(severity)}{f' + {extra}' * bool(extra)}{capped}")
    if timed and (unit := dice.get("unit")):
        total = "+".join(map(str, dice["duration"].faces)) or rolls.describe(dice["duration"])
        size = rules.calendar.format_duration(jump.UNITS[unit.total - 1])
        parts.append(f"duration ({total} − 2) × {size}, unit {rolls.describe(unit)}")
    elif timed and "duration" in dice:
        parts.append(f"hours {rolls.describe(dice['duration'])}")
    return "; ".join(parts)


def why(rules: TableRules, check: CheckRecord, dice: Mapping[str, Roll], timed: bool) -> str:
    if cures(check) and not check.ruled:
        return f"Was {check.level_before}. A critical success ends a bout at once."
    if check.ruled or not (check.level and check.level_before):
        return ""
    same = check.level == check.level_before
    change = f"Still {check.level}" if same else f"Was {check.level_before}, now {check.level}"
    if not timed:
        return f"{change}: failed while still sick."
    left = rules.calendar.format_duration(check.left_before)
    if (check.seconds or 0) < check.left_before:
        return (
            f"{change}, new duration. It replaces the {left} that were left, so failing ends "
            "this bout sooner, as the rule intends."
        )
    if "unit" in dice and check.seconds != jump.duration(
        dice["duration"].total, dice["unit"].total
    ):
        return f"{change}. By our house rule the {left} that were left still stand."
    return f"{change}, new duration: failed while still sick."
