"""Why a check came out as it did, in sentences. It uses only what the check stored."""

from django.utils.text import capfirst

from campaigns.choices import Track
from campaigns.state import CheckRecord, rolls
from campaigns.wording import roll_text
from campaigns.wording.roll_text import Attempt
from rules.table import TableRules


def explain(rules: TableRules, check: CheckRecord, friend: str) -> list[str]:
    other_dice = roll_text.bout_dice(rules, check)
    sentences = [
        _sentence(other_dice.pop("first", "")),
        _the_roll(rules, check),
        _sentence("; ".join(other_dice.values())),
        _the_result(rules, check),
    ]
    if check.track == Track.VOID and check.score_after != check.target:
        sentences.append(f"The score falls to {check.score_after}.")
    sentences += [roll_text.why(rules, check), roll_text.who_threw(check, friend)]
    return [sentence for sentence in sentences if sentence]


def _the_roll(rules: TableRules, check: CheckRecord) -> str:
    thrown = rolls.used(check.dice)["check"]
    rolled = rolls.describe(thrown) if thrown.faces else f"{thrown.total} at the table"
    words = f"Rolled {roll_text.against(rules, Attempt.of(check), rolled)}"
    if check.ruled:
        return f"{words}."
    return f"{words}: {roll_text.verdict(check.outcome, check.margin)}."


def _the_result(rules: TableRules, check: CheckRecord) -> str:
    if not check.level and not check.ruled:
        return ""
    if roll_text.cures(check):
        result = "cured"
    elif not check.level:
        result = "no effect"
    elif check.track == Track.JUMP:
        result = f"level {check.level}"
    else:
        result = f"−{check.level}% to {check.wording}"
    if check.level:
        result = roll_text.with_length(rules, result, check.seconds)
    if check.ruled:
        return f"Referee’s ruling: {result}."
    return f"That is {result}."


def _sentence(phrase: str) -> str:
    if phrase:
        return f"{capfirst(phrase)}."
    return ""
