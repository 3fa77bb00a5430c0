"""Each thing that happened to someone, as a line of their timeline."""

from dataclasses import dataclass, field

from campaigns.choices import Track
from campaigns.event_kinds import TITLES, EventKind
from campaigns.history import ledger
from campaigns.history.bouts import BoutRecord, Cause
from campaigns.history.career import Happening
from campaigns.history.outcomes import Outcome
from campaigns.state import CheckRecord, rolls
from campaigns.state.condition import Symptom, timed_symptom
from campaigns.state.visibility import Visibility
from campaigns.wording import roll_text
from campaigns.wording.explanation import explain

# How a bout was cut short, by the cause of what took over.
ENDINGS: dict[str, str] = {
    Cause.ESCALATION: "until the next failed check",
    Cause.CURE: "until cured",
    Cause.TREATED: "until treated",
    Cause.IMPOSED: "until the referee’s ruling",
}


@dataclass
class TimelineEntry:
    occasion: int  # Only for placing it: event ids are never shown.
    time: int
    title: str = ""
    track: str = ""
    phase: str = ""  # The point of the jump, if it is a check.
    symptom: Symptom | None = None
    ended: int | None = None  # When the symptom ended, if it has.
    passed: bool = False
    cured: bool = False
    treated: bool = False
    remarks: list[str] = field(default_factory=list)
    note: str = ""
    is_private: bool = False
    faces: roll_text.Faces = ()
    roll: str = ""
    explanation: list[str] = field(default_factory=list)
    score: int | None = None
    change: int = 0  # The change of score. 0 for a starting score.
    adjusts_score: bool = False
    is_skip: bool = False
    when: str = ""  # In words. The timeline fills it in.

    @property
    def signed_change(self) -> str:
        return rolls.signed(self.change) if self.change else ""

    @property
    def is_plain_pass(self) -> bool:
        return self.passed and not (self.cured or self.remarks)


def timeline_entry(visibility: Visibility, happening: Happening) -> TimelineEntry:
    entry = TimelineEntry(happening.occasion, happening.time)
    entry.note = happening.note
    entry.is_private = happening.is_private
    outcome = happening.outcome
    entry.is_skip = happening.skipped_bouts is not None
    if happening.score:
        _score(entry, happening.score, is_alone=outcome is None and not entry.is_skip)
    if entry.is_skip:
        _skip(visibility, entry, happening)
    elif outcome and outcome.check:
        entry.phase = happening.kind.spec.phase if happening.kind else ""
        _check(visibility, entry, outcome, outcome.check)
    elif outcome:
        _ruling(visibility, entry, outcome, happening.kind)
    elif not happening.score:
        entry.title = happening.move or "Changed"
        entry.remarks = list(filter(None, [happening.edit]))
        if happening.kind and happening.kind.spec.corrects:
            entry.title = "Corrected"
            entry.note = ""  # The note is shown beside the corrected check instead.
    return entry


def _score(entry: TimelineEntry, change: ledger.Change, *, is_alone: bool) -> None:
    entry.score = change.score
    if change.change != change.score:
        entry.change = change.change
    if not is_alone:
        return
    entry.title = ledger.Reason(change.reason).label
    if change.reason == ledger.Reason.ADJUSTMENT:
        entry.title = TITLES[EventKind.SCORE]
        entry.adjusts_score = True
        return
    entry.note = ""  # It belongs to the move, edit or check that set the score.
    if change.reason == ledger.Reason.FAILURE:
        entry.title = "Added to an earlier check, and failed it"
    elif change.score is None:
        entry.title = "Void score untested again"
        entry.change = 0
    elif change.reason != ledger.Reason.AGED and change.change != change.score:
        entry.title = "Starting score, worked out again"
    if first := rolls.used(change.dice).get("first"):
        entry.roll = f"First-jump roll {rolls.describe(first)}"


def _skip(visibility: Visibility, entry: TimelineEntry, happening: Happening) -> None:
    entry.title = "No sickness"
    outcome = happening.outcome
    if outcome and outcome.bout:
        entry.track = outcome.track
        entry.symptom = timed_symptom(visibility, outcome.person, outcome.who, outcome.bout.first)
        count = happening.skipped_bouts
        entry.remarks = ["their only bout" if count == 1 else f"the worst of {count:,} bouts"]


def _check(
    visibility: Visibility, entry: TimelineEntry, outcome: Outcome, check: CheckRecord
) -> None:
    rules = visibility.state.rules
    entry.track = check.track
    if outcome.was_taken_out:
        entry.title = "Taken out of the check"
    else:
        entry.explanation = explain(rules, check, outcome.friend)
        entry.roll = "Referee’s ruling" if check.ruled else roll_text.judged_roll(rules, check)
        entry.faces = roll_text.faces_shown(check.track, rolls.used(check.dice)["check"])
        entry.cured = outcome.cured
        entry.passed = not (outcome.level or outcome.cured)
        entry.title = "Cured" if outcome.cured else "Passed"
    if outcome.level and outcome.bout:
        _stage(visibility, entry, outcome, outcome.bout)
    if words := roll_text.already_ill(check):
        entry.remarks.append(words)
    if outcome.replaced:
        was = "a pass"
        if level := outcome.replaced.level:
            symptom = outcome._replace(level=level, wording="").symptom(visibility)
            was = symptom.penalty or symptom.name
        entry.remarks.append(f"{'overruled' if check.ruled else 'corrected'} (was {was})")
    elif check.event_id != check.occasion:
        entry.remarks.append("added to the check afterwards")


def _ruling(
    visibility: Visibility, entry: TimelineEntry, outcome: Outcome, kind: EventKind | None
) -> None:
    """A bout that began or ended with no check, or whose dice the viewer may not see."""
    entry.track = outcome.track
    entry.treated = kind == EventKind.TREAT
    if entry.treated:
        entry.remarks.append("after treatment")
    elif kind:
        entry.roll = "Referee’s ruling"
    if outcome.cured:
        entry.title = f"{Track(outcome.track).label} ended"
        entry.cured = True
    elif outcome.bout:
        _stage(visibility, entry, outcome, outcome.bout)


def _stage(
    visibility: Visibility, entry: TimelineEntry, outcome: Outcome, bout: BoutRecord
) -> None:
    """Fill in the stage of the bout that began at this entry, if any did."""
    brief = visibility.state.rules.calendar.format_brief
    stage = next((each for each in bout.stages if each.occasion == entry.occasion), None)
    if stage is None:
        entry.title = "Treated"
        entry.remarks = [f"{brief(outcome.seconds)} left"] if outcome.seconds else []
        return
    entry.symptom = timed_symptom(visibility, outcome.person, outcome.who, stage)
    entry.ended = stage.end if entry.symptom.is_over else None
    ending = ""
    if stage != bout.stages[-1]:
        ending = ENDINGS[Cause.TREATED]
    elif bout.successor:
        ending = ENDINGS.get(bout.successor.cause, "")
    elif bout.treatments and not entry.treated:
        ending = "with treatment"
    if ending and outcome.check and outcome.seconds:
        ending += f" (was to last {brief(outcome.seconds)})"
    if ending:
        entry.remarks.append(ending)
