"""What a check or a ruling did to one person."""

from collections.abc import Iterable
from typing import NamedTuple

from campaigns.history.bouts import BoutRecord
from campaigns.models import Bout, Check
from campaigns.state import BoutSpan, CharacterState, CheckRecord, condition
from campaigns.state.checks import versions
from campaigns.state.visibility import Visibility, VisibleCharacter
from campaigns.wording import roll_text


class Outcome(NamedTuple):
    """What a check, a ruling or the passing of time did to one person, on one track."""

    # `person` may hold secrets and is only for building text. Never give a template an Outcome.
    person: CharacterState
    who: VisibleCharacter
    track: str
    level: int  # The severity or the Void penalty. 0 is no new sickness.
    seconds: int | None = None  # As it was rolled or ruled. None if the viewer may not know.
    wording: str = ""
    level_before: int = 0
    cured: bool = False
    check: CheckRecord | None = None
    replaced: CheckRecord | None = None  # The check as it was before its latest correction.
    friend: str = ""  # The character whose player threw the dice.
    remark: str = ""  # Shown instead of dice, for the worst bout of a skip.
    bout: BoutRecord | None = None  # The whole bout, if the caller has loaded it.

    @property
    def is_momentary(self) -> bool:
        return self.seconds == 0

    @property
    def was_taken_out(self) -> bool:
        return self.check is not None and self.check.outcome == Check.Outcome.REMOVED

    @property
    def stands(self) -> bool:
        """Whether a correction judged the check again, with the same result."""
        return bool(self.check and self.replaced and _effect(self.check) == _effect(self.replaced))

    def symptom(self, visibility: Visibility) -> condition.Symptom:
        rules = visibility.state.rules
        return condition.symptom(rules, self.person, self.who, self.track, self.level, self.wording)


def of_checks(visibility: Visibility, rows: Iterable[CheckRecord]) -> list[Outcome]:
    """Each check that the viewer may see, as it was last corrected. The rows are in log order."""
    outcomes = []
    state = visibility.state
    for *earlier, check in versions(row for row in rows if row.event_id <= state.head):
        who = visibility.character(state.people[check.character_id])
        if who and who.details:
            outcome = of_check(visibility, who, check)
            if earlier and earlier[-1].outcome != Check.Outcome.REMOVED:
                outcome = outcome._replace(replaced=visibility.check(who, earlier[-1]))
            outcomes.append(outcome)
    return outcomes


def of_check(visibility: Visibility, who: VisibleCharacter, check: CheckRecord) -> Outcome:
    check = visibility.check(who, check)
    return Outcome(
        person=visibility.state.people[check.character_id],
        who=who,
        track=check.track,
        level=check.level or 0,
        seconds=check.seconds,
        wording=check.wording,
        level_before=check.level_before,
        cured=roll_text.cures(check),
        check=check,
        friend=visibility.friend(check),
    )


def of_span(
    visibility: Visibility, person: CharacterState, who: VisibleCharacter, span: BoutSpan | Bout
) -> Outcome:
    """The outcome for a span with no check to show: a ruling, or a symptom of hidden cause."""
    seconds = visibility.length(who, span.end - span.start)
    if isinstance(span, BoutSpan) and span.cut and not who.details:
        seconds = None  # It was replaced at once, and 0 would read as a momentary bout.
    return Outcome(person, who, span.track, span.level, seconds, span.wording, cured=not span.level)


def _effect(check: CheckRecord) -> tuple[object, ...]:
    return check.level or 0, check.seconds or 0, roll_text.cures(check)
