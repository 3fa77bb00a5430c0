"""A check's arithmetic, as dice with short labels. It uses only what the check stored."""

from typing import NamedTuple

from campaigns.choices import Track
from campaigns.models import Event
from campaigns.state import CheckRecord, rolls
from campaigns.wording import roll_text
from campaigns.wording.roll_text import DICE_NAMES, Faces
from rules import jump
from rules.dice import Roll
from rules.table import TableRules


class ArithmeticLine(NamedTuple):
    label: str
    faces: Faces
    words: str


def arithmetic(
    rules: TableRules, check: CheckRecord, event: Event, friend: str
) -> list[ArithmeticLine]:
    dice = rolls.used(check.dice)
    lines = []
    if "first" in dice:
        lines.append(_line(check, "first", dice["first"], f"sets the score to {check.target}"))
    label = ", ".join(
        filter(
            None, (roll_text.check_title(check.track, event), roll_text.players_part(check, friend))
        )
    )
    faces = roll_text.faces_shown(check.track, dice["check"])
    if check.ruled:
        lines.append(ArithmeticLine(label, faces, f"{dice['check'].total}, overruled"))
    else:
        lines.append(ArithmeticLine(label, faces, roll_text.judged_roll(rules, check)))
    if check.level and check.track == Track.VOID:
        lines += _void_effect(rules, check)
    elif check.level:
        lines += _bout(rules, check, dice)
    elif roll_text.cures(check):
        lines.append(ArithmeticLine("Result", (), "cured"))
    return lines


def _line(check: CheckRecord, purpose: str, thrown: Roll, words: str) -> ArithmeticLine:
    faces = roll_text.faces_shown(check.track, thrown, purpose)
    if not faces:
        words = f"{thrown.total} {words}"
    return ArithmeticLine(DICE_NAMES[check.track][purpose].short.capitalize(), faces, words)


def _void_effect(rules: TableRules, check: CheckRecord) -> list[ArithmeticLine]:
    penalty = roll_text.with_length(rules, f"−{check.level}%", check.seconds or 0)
    lines = [ArithmeticLine("Penalty", (), penalty)]
    if check.score_after != check.target:
        lines.append(ArithmeticLine("Void score", (), f"{check.target} → {check.score_after}"))
    return lines


def _bout(rules: TableRules, check: CheckRecord, dice: dict[str, Roll]) -> list[ArithmeticLine]:
    length = rules.calendar.format_duration(check.seconds or 0)
    if check.ruled or "duration" not in dice:
        return [ArithmeticLine("Result", (), f"level {check.level} for {length}")]
    severity = ArithmeticLine(
        "Severity", (), roll_text.already_ill(check) or f"level {check.level}"
    )
    if "severity" in dice:
        extra = jump.severity_modifier(check.margin or 0, check.dice_count or 1)
        margin = f"+ {extra} for the margin " if extra else ""
        severity = _line(check, "severity", dice["severity"], f"{margin}→ level {check.level}")
    count = dice["duration"]
    lines = [severity, _line(check, "duration", count, f"− 2 = {jump.unit_count(count.total)}")]
    if "unit" in dice:
        each = rules.calendar.format_duration(jump.UNITS[dice["unit"].total - 1])
        product = f"→ {jump.unit_count(count.total)} × {each}"
        lines.append(_line(check, "unit", dice["unit"], product))
        if check.seconds != jump.duration(count.total, dice["unit"].total):
            lines.append(ArithmeticLine("House rule", (), f"the {length} that were left stand"))
    if (check.seconds or 0) < check.left_before:
        left = rules.calendar.format_duration(check.left_before)
        lines.append(ArithmeticLine("Ends sooner", (), f"it replaces the {left} that were left"))
    return lines
