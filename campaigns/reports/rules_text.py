"""A campaign's rules in words, for the log and the printed header."""

from rules.table import TableRules


def sicknesses(rules: TableRules) -> str:
    running = ["Jump sickness"] * rules.jump_sickness + ["Void sickness"] * rules.void_sickness
    return " and ".join(running)


def options(rules: TableRules) -> list[str]:
    """The authors' options in use."""
    found = ["personal DMs"] * rules.uses_dms
    if rules.void_sickness:
        effect = rules.effect
        found += ["player characters start at +20"] * rules.pcs_start_high
        found.append(
            f"Void effect −{effect.penalty}% to {effect.wording} for {effect.hours} h"
            + " (n is the margin ÷ 10, rounded up)" * effect.penalty.by_margin
        )
    return found


def house_rules(rules: TableRules) -> list[str]:
    on_jump = {
        f"check at {rules.checks_at} only": rules.checks_at != "both",
        "a critical failure rolls its duration": rules.rolled_critical,
        "a failure never shortens a bout": rules.never_shorter,
    }
    on_void = {
        f"Void scores decay no lower than {rules.void_floor}": rules.void_floor != 1,
        f"a Void failure costs {rules.void_loss}": rules.void_loss != 1,
    }
    return [words for words, on in on_jump.items() if on and rules.jump_sickness] + [
        words for words, on in on_void.items() if on and rules.void_sickness
    ]


def differences(before: TableRules, after: TableRules) -> list[str]:
    old, new = _everything(before), _everything(after)
    adopted = [f"Now: {words}" for words in new if words not in old]
    return adopted + [f"No longer: {words}" for words in old if words not in new]


def _everything(rules: TableRules) -> list[str]:
    length = (
        "148 + 6D hours"
        if rules.rolls_length
        else rules.calendar.format_duration(rules.jump_seconds)
    )
    return [
        rules.edition.name,
        sicknesses(rules),
        *options(rules),
        *house_rules(rules),
        f"the campaign starts on {rules.date(0)}",
        f"a jump takes {length}",
        f"a combat round is {rules.calendar.format_duration(rules.round_length)}",
        *(f"level {n} is “{words}”" for n, words in enumerate(rules.symptoms, 1) if words),
    ]
