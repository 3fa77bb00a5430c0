"""One person's result as a line of the log, in plain values that a template can render."""

from typing import NamedTuple

from campaigns.choices import Track
from campaigns.history.outcomes import Outcome
from campaigns.state import CheckRecord, rolls
from campaigns.state.visibility import Visibility
from campaigns.wording import roll_text
from campaigns.wording.explanation import explain
from rules.table import TableRules


class ResultLine(NamedTuple):
    uid: str
    name: str
    badge: str
    tone: str
    label: str
    length: str = ""
    roll: str = ""
    bout_dice: str = ""
    explanation: str = ""  # All of the arithmetic, for those who asked for every roll.
    is_secret: bool = False

    @property
    def result(self) -> str:
        if self.length:
            return f"{self.name}: {self.label}, {self.length}"
        return f"{self.name}: {self.label}"

    @property
    def in_words(self) -> str:
        return f"{self.label} for {self.length}" if self.length else self.label

    @property
    def with_all_dice(self) -> str:
        dice = "; ".join(filter(None, (self.roll, self.bout_dice)))
        if dice:
            return f"{self.result} ({dice})"
        return self.result


def line(visibility: Visibility, outcome: Outcome, *, every_roll: bool = False) -> ResultLine:
    rules = visibility.state.rules
    who = outcome.who
    result = ResultLine(who.uid, who.name, "✓", "fit", _unharmed(outcome))
    if outcome.level:
        symptom = outcome.symptom(visibility)
        result = ResultLine(who.uid, who.name, symptom.badge, symptom.tone, symptom.label)
    result = result._replace(is_secret=bool(visibility.secrets(outcome.person)))
    if outcome.level and outcome.is_momentary:
        # A bout of no length keeps nobody from acting, whatever its level.
        result = result._replace(length="a moment", tone="mild")
    elif outcome.level and outcome.seconds:
        result = result._replace(length=rules.calendar.format_brief(outcome.seconds))
    check = outcome.check
    if check is None:
        return result._replace(roll=outcome.remark)
    result = result._replace(
        roll=_roll(rules, check, outcome.friend),
        bout_dice="; ".join(roll_text.bout_dice(rules, check).values()),
    )
    if every_roll and (outcome.level or "first" in rolls.used(check.dice)):
        result = result._replace(explanation=" ".join(explain(rules, check, outcome.friend)))
    return result


def _unharmed(outcome: Outcome) -> str:
    if outcome.cured:
        return "Cured"
    if outcome.track == Track.VOID:
        return "Passed the Void check"
    return "Passed"


def _roll(rules: TableRules, check: CheckRecord, friend: str) -> str:
    parts = [roll_text.roll(rules, check)]
    if players_part := roll_text.players_part(check, friend):
        parts.append(players_part)
    if check.level and check.level_before:
        parts.append(f"was level {check.level_before}")
    if check.track == Track.VOID and check.score_after != check.target:
        parts.append(f"score falls to {check.score_after}")
    if flag := roll_text.flag(check):
        parts.append(flag)
    return "; ".join(parts)
