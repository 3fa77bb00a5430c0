"""What happened to one person in a stretch of the log, as far as the viewer may know it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from campaigns.models import Bout, CharacterRevision, Check, Event, ScoreChange, Track
from campaigns.screens.character import ledger
from campaigns.screens.character.itinerary import Page
from campaigns.state import BoutSpan, CharacterState, CheckRecord, check_records, rolls, spans
from campaigns.state.condition import Symptom, symptom, timed_symptom
from campaigns.state.revisions import Revision
from campaigns.state.visibility import Visibility, VisibleCharacter
from campaigns.wording import roll_text
from campaigns.wording.explanation import explain

REASONS = dict(ScoreChange.Reason.choices)
# How a bout was cut short, by the cause of the one that took over.
ENDINGS: dict[str, str] = {
    Bout.Cause.ESCALATION: "until the next failed check",
    Bout.Cause.CURE: "until cured",
    Bout.Cause.TREATED: "until treated",
    Bout.Cause.IMPOSED: "until the referee’s ruling",
}


@dataclass
class TimelineEntry:
    """One line of the timeline."""

    occasion: int  # Only for placing it: event ids are never shown.
    time: int
    title: str = ""
    track: str = ""
    phase: str = ""  # The point of the jump, if it is a check.
    symptom: Symptom | None = None
    passed: bool = False
    cured: bool = False
    treated: bool = False
    remarks: list[str] = field(default_factory=list)
    note: str = ""
    faces: roll_text.Faces = ()
    roll: str = ""
    explanation: list[str] = field(default_factory=list)
    score: int | None = None
    score_change: int | None = None  # None for a starting score.
    adjusts_score: bool = False
    void_checks: int | None = None  # How many they had made, counting this one.
    when: str = ""  # In words. The timeline fills it in.

    @property
    def signed_change(self) -> str:
        if self.score_change is None:
            return ""
        return rolls.signed(self.score_change)

    @property
    def is_plain_pass(self) -> bool:
        return self.passed and not (self.cured or self.remarks)


class TimelineEntries:
    """Each table is read once, for the stretch of the log that a page covers."""

    def __init__(
        self,
        visibility: Visibility,
        person: CharacterState,
        visible: VisibleCharacter,
        page: Page,
        since: int,
    ) -> None:
        """Nothing on the page happened before the moment `since`."""
        self.visibility = visibility
        self.rules = visibility.state.rules
        self.person = person
        self.visible = visible
        head = visibility.state.head
        first = page.first_event
        last = page.last_event

        theirs = spans.read(visibility.state.bouts().filter(character=person.id), head, since)
        self.later_spans = visibility.spans(visible, theirs.get(person.id, []), since)
        self.spans = [span for span in self.later_spans if first <= span.occasion <= last]
        revisions = CharacterRevision.objects.filter(character=person.id)
        rows = revisions.filter(event_id__gte=first).as_of(last).values_list(*Revision._fields)
        self.revisions = list(visibility.state.hidden_ships.revisions(map(Revision._make, rows)))

        self.checks: list[CheckRecord] = []
        self.changes: list[ledger.Change] = []
        if visible.details:
            checks = Check.objects.made_since(person.id, first, head)
            self.checks = check_records(checks.filter(occasion__lte=last))
            changes = ledger.since(person.id, first, head)
            self.changes = [change for change in changes if first <= change.occasion <= last]

        ids = {span.occasion for span in self.spans}
        ids.update(row.event_id for row in self.revisions)
        ids.update(change.occasion for change in self.changes)
        for check in self.checks:
            ids.update((check.event_id, check.occasion))
        self.events = Event.objects.in_bulk(ids)

    def oldest_first(self) -> list[TimelineEntry]:
        found = [*self._moves_and_edits(), *self._score_changes(), *self._checks(), *self._bouts()]
        return sorted(found, key=lambda entry: entry.occasion)

    def _entry(self, occasion: int, title: str = "") -> TimelineEntry:
        return TimelineEntry(occasion, self.events[occasion].time, title, note=self._note(occasion))

    def _note(self, event_id: int) -> str:
        event = self.events[event_id]
        return self.visibility.note(event)

    def _moves_and_edits(self) -> Iterator[TimelineEntry]:
        for row in self.revisions:
            if row.change in CharacterRevision.MOVES:
                entry = self._entry(row.event_id, self._move(row))
                if row.detail and self.visible.details:  # The career of someone who retires.
                    entry.remarks.append(row.detail)
                yield entry
            elif row.detail and self.visible.details:
                entry = self._entry(row.event_id, "Changed")
                entry.remarks.append(roll_text.revision_remark(row))
                if self.events[row.event_id].corrects:
                    entry.title = "Corrected"
                    entry.note = ""  # It stands beside the corrected check.
                yield entry

    def _move(self, row: Revision) -> str:
        if row.ship_id:
            return f"Came aboard {self.visibility.state.ships[row.ship_id].name}"
        if row.change == CharacterRevision.Change.RETIRED:
            return "Retired"
        if row.archived:
            return "Archived"
        if row.disembarked:
            return "Disembarked"
        if row.change == CharacterRevision.Change.ADDED:
            return "Joined the story, ashore"
        return "Went ashore"

    def _score_changes(self) -> Iterator[TimelineEntry]:
        """A failure's loss is not here, but beside its check."""
        for change in self.changes:
            if change.stands_beside_check:
                continue
            entry = self._entry(change.occasion, REASONS[change.reason])
            entry.score = change.score
            if change.reason == ledger.Reason.ADJUSTMENT:
                entry.title = self.events[change.occasion].title
                entry.score_change = change.change
                entry.adjusts_score = True
                yield entry
                continue
            entry.note = ""  # It belongs to the move, edit or check that set the score.
            if change.reason == ledger.Reason.AGED:
                entry.score_change = change.change
            elif change.reason == ledger.Reason.FAILURE:
                entry.title = "Failed an earlier check, added afterwards"
                entry.score_change = change.change
            elif change.score is None:
                entry.title = "Void score untested again"
            elif change.change != change.score:
                entry.title = "Starting score, worked out again"
                entry.score_change = change.change
            first = rolls.used(change.dice).get("first")
            if first:
                entry.roll = f"First-jump roll {rolls.describe(first)}"
            yield entry

    def _checks(self) -> Iterator[TimelineEntry]:
        versions = defaultdict(list)
        for check in self.checks:
            versions[check.occasion, check.track].append(check)
        bouts = {(span.occasion, span.track): span for span in self.spans}
        losses = {change.occasion: change for change in self.changes if change.stands_beside_check}
        for key in sorted(versions):
            *earlier, check = versions[key]
            entry = self._check(check, bouts.get(key))
            if check.event_id != check.occasion:
                entry.remarks.append(self._correction(check, earlier))
                entry.note = self._note(check.event_id) or entry.note
            if check.track == Track.VOID and check.occasion in losses:
                entry.score = losses[check.occasion].score
                entry.score_change = losses[check.occasion].change
            yield entry

    def _check(self, check: CheckRecord, span: BoutSpan | None) -> TimelineEntry:
        entry = self._entry(check.occasion)
        entry.track = check.track
        entry.phase = self.events[check.occasion].spec.phase
        if check.outcome == Check.Outcome.REMOVED:
            entry.title = "Taken out of the check"
            return entry
        entry.void_checks = check.void_checks
        entry.explanation = explain(
            self.rules, check, self.visibility.friend(check), timed=self.visible.time_left
        )
        roll = rolls.used(check.dice)["check"]
        entry.roll = "Referee’s ruling"
        if not check.ruled:
            entry.roll = roll_text.judged_roll(self.rules, check)
        entry.faces = roll_text.faces_shown(check.track, roll)
        if span and check.level:
            entry.symptom = self._symptom(span)
            if span.cut:
                entry.remarks.append(self._cut_short(span, check.seconds))
            if check.level_before:
                entry.remarks.append(_escalation(check))
        elif roll_text.cures(check):
            entry.title = "Cured"
            entry.cured = True
            entry.remarks.append(f"ended a level {check.level_before} bout at once")
        else:
            entry.title = "Passed"
            entry.passed = True
        return entry

    def _correction(self, check: CheckRecord, earlier: list[CheckRecord]) -> str:
        if not earlier or earlier[-1].outcome == Check.Outcome.REMOVED:
            return "added to the check afterwards"
        old = earlier[-1]
        was = "a pass"
        if old.level and old.track == Track.VOID:
            was = f"−{old.level}%"
        elif old.level:
            was = symptom(self.rules, self.person, self.visible, old.track, old.level).name
        if check.ruled:
            return f"overruled (was {was})"
        return f"corrected (was {was})"

    def _bouts(self) -> Iterator[TimelineEntry]:
        """Those that no check accounts for. Without the dice, that is all of them."""
        for span in self.spans:
            if not self.visible.details:
                yield TimelineEntry(
                    span.occasion, span.start, track=span.track, symptom=self._symptom(span)
                )
            elif span.cause in (Bout.Cause.IMPOSED, Bout.Cause.TREATED):
                yield self._ruling(span)

    def _ruling(self, span: BoutSpan) -> TimelineEntry:
        entry = self._entry(span.occasion)
        entry.track = span.track
        entry.treated = span.cause == Bout.Cause.TREATED
        if entry.treated:
            entry.remarks.append("after treatment")
        else:
            entry.roll = "Referee’s ruling"
        if not span.level:
            entry.title = f"{Track(span.track).label} ended"
            entry.cured = True
            return entry
        entry.symptom = self._symptom(span)
        if span.cut:
            entry.remarks.append(self._cut_short(span))
        return entry

    def _symptom(self, span: BoutSpan) -> Symptom:
        return timed_symptom(self.visibility, self.person, self.visible, span)

    def _cut_short(self, span: BoutSpan, rolled: int | None = None) -> str:
        ending = "cut short"
        for later in self.later_spans:
            same_bout = span.track == Track.JUMP or later.origin == span.origin
            follows = later.occasion > span.occasion and later.start == span.end
            if later.track == span.track and same_bout and follows:
                ending = ENDINGS.get(later.cause, ending)
                break
        if rolled and self.visible.time_left:
            return f"{ending} (was to last {self.rules.calendar.format_brief(rolled)})"
        return ending


def _escalation(check: CheckRecord) -> str:
    if check.level == check.level_before:
        return f"failed while still sick: stays at level {check.level}"
    return f"failed while still sick: level {check.level_before} to {check.level}"
