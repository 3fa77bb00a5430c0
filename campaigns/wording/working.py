"""A check's working, as dice with short labels. It uses only what the check stored."""

from typing import NamedTuple

from campaigns.choices import Track
from campaigns.models import Event
from campaigns.state import CheckRecord, rolls
from campaigns.wording import roll_text
from campaigns.wording.roll_text import DICE_NAMES, Faces
from rules import jump
from rules.dice import Roll
from rules.table import TableRules


class Step(NamedTuple):
    label: str
    faces: Faces
    words: str


def working(rules: TableRules, check: CheckRecord, event: Event, friend: str) -> list[Step]:
    dice = rolls.used(check.dice)
    steps = []
    if "first" in dice:
        steps.append(_step(check, "first", dice["first"], f"sets the score to {check.target}"))
    label = ", ".join(
        filter(
            None, (roll_text.check_title(check.track, event), roll_text.players_part(check, friend))
        )
    )
    faces = roll_text.faces_shown(check.track, dice["check"])
    if check.ruled:
        steps.append(Step(label, faces, f"{dice['check'].total}, overruled"))
    else:
        steps.append(Step(label, faces, roll_text.judged_roll(rules, check)))
    if check.level and check.track == Track.VOID:
        steps += _void_effect(rules, check)
    elif check.level:
        steps += _bout(rules, check, dice)
    elif roll_text.cures(check):
        steps.append(Step("Result", (), "cured"))
    return steps


def _step(check: CheckRecord, purpose: str, thrown: Roll, words: str) -> Step:
    faces = roll_text.faces_shown(check.track, thrown, purpose)
    if not faces:
        words = f"{thrown.total} {words}"
    return Step(DICE_NAMES[check.track][purpose].short.capitalize(), faces, words)


def _void_effect(rules: TableRules, check: CheckRecord) -> list[Step]:
    penalty = roll_text.with_length(rules, f"−{check.level}%", check.seconds or 0)
    steps = [Step("Penalty", (), penalty)]
    if check.score_after != check.target:
        steps.append(Step("Void score", (), f"{check.target} → {check.score_after}"))
    return steps


def _bout(rules: TableRules, check: CheckRecord, dice: dict[str, Roll]) -> list[Step]:
    length = rules.calendar.format_duration(check.seconds or 0)
    if check.ruled or "duration" not in dice:
        return [Step("Result", (), f"level {check.level} for {length}")]
    severity = Step("Severity", (), roll_text.already_ill(check))
    if "severity" in dice:
        extra = jump.severity_modifier(check.margin or 0, check.dice_count or 1)
        margin = f"+ {extra} for the margin " if extra else ""
        severity = _step(check, "severity", dice["severity"], f"{margin}→ level {check.level}")
    count = dice["duration"]
    steps = [severity, _step(check, "duration", count, f"− 2 = {jump.unit_count(count.total)}")]
    if "unit" in dice:
        each = rules.calendar.format_duration(jump.UNITS[dice["unit"].total - 1])
        steps.append(_step(check, "unit", dice["unit"], f"gives {each} each"))
        if check.seconds != jump.duration(count.total, dice["unit"].total):
            steps.append(Step("House rule", (), f"the {length} that were left stand"))
    if (check.seconds or 0) < check.left_before:
        left = rules.calendar.format_duration(check.left_before)
        steps.append(Step("Ends sooner", (), f"it replaces the {left} that were left"))
    return steps
