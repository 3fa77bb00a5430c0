"""A campaign's rules in words, for the log and the printed header."""

from rules import jump
from rules.table import TableRules

SICKNESS_NAMES = {"jump": "Jump sickness", "void": "Void sickness"}


def sicknesses(rules: TableRules) -> str:
    return " and ".join(SICKNESS_NAMES[track] for track in rules.running)


def options(rules: TableRules) -> list[str]:
    """The authors' options in use."""
    phrases = []
    if rules.uses_dms:
        phrases.append("personal DMs")
    if rules.void_sickness:
        if rules.pcs_start_high:
            phrases.append("player characters start at +20")
        effect = rules.effect
        words = f"Void effect −{effect.penalty}% to {effect.wording} for {effect.hours} h"
        if effect.penalty.by_margin:
            words += " (n is the margin ÷ 10, rounded up)"
        phrases.append(words)
    return phrases


def house_rules(rules: TableRules) -> list[str]:
    phrases = []
    if rules.jump_sickness:
        if rules.jump_ease:
            phrases.append(f"every Jump sickness check is easier by {rules.jump_ease}")
        if rules.checks_at != "both":
            phrases.append(f"check at {rules.checks_at} only")
        if rules.rolled_critical:
            phrases.append("a critical failure rolls its duration")
        if rules.never_shorter:
            phrases.append("a failure never shortens a bout")
    if rules.void_sickness:
        if rules.void_ease:
            phrases.append(f"every Void check is easier by {rules.void_ease}")
        if rules.void_floor != 1:
            phrases.append(f"Void scores decay no lower than {rules.void_floor}")
        if rules.void_loss != 1:
            phrases.append(f"a Void failure costs {rules.void_loss}")
    return phrases


def differences(before: TableRules, after: TableRules) -> list[str]:
    old = _all_settings(before)
    new = _all_settings(after)
    adopted = [f"Now: {words}" for words in new if words not in old]
    dropped = [f"No longer: {words}" for words in old if words not in new]
    return adopted + dropped


def _all_settings(rules: TableRules) -> list[str]:
    if rules.rolls_length:
        length = "148 + 6D hours"
    else:
        length = rules.calendar.format_duration(rules.jump_seconds)
    own_line = rules.jump_feels.rstrip(".")
    feels = [f"a jump feels like this: “{own_line}”"] if own_line else []
    return [
        rules.edition.name,
        sicknesses(rules),
        *options(rules),
        *house_rules(rules),
        f"the campaign starts on {rules.date(0)}",
        f"a jump takes {length}",
        f"a combat round is {rules.calendar.format_duration(rules.round_length)}",
        *_level_settings(rules),
        _drip_setting(rules),
        *feels,
    ]


def _level_settings(rules: TableRules) -> list[str]:
    """What the referee has set for each level of Jump sickness."""
    phrases = []
    for level in jump.LEVELS:
        if rules.symptoms[level - 1]:
            phrases.append(f"level {level} is “{rules.symptom(level)}”")
        if rules.fitness[level - 1]:
            phrases.append(f"level {level} is {rules.fitness_at(level)}")
        if rules.task_modifiers[level - 1] is not None:
            modifier = f"{rules.task_modifier(level):+}".replace("-", "−")
            phrases.append(f"level {level} is {modifier} to tasks")
    return phrases


def _drip_setting(rules: TableRules) -> str:
    if rules.drip_level == 0:
        return "no bout needs a drip"
    if rules.drip_seconds is None:
        length = "a day"
    else:
        length = rules.calendar.format_duration(rules.drip_seconds)
    return f"level {rules.drip_level} for {length} or more needs a drip"
