"""One row of the board: a person's condition, beside what their latest check did to them."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from campaigns.models import Check, Kind, Track
from campaigns.state import (
    BoutSpan,
    CampaignState,
    CharacterState,
    ShipState,
    chances,
    rolls,
    spans,
)
from campaigns.state.checks import CheckRecord, check_records, in_force
from campaigns.state.condition import Condition, Symptom, condition, severity_order, timed_symptom
from campaigns.state.joined import in_one_action
from campaigns.state.visibility import Visibility, VisibleCharacter
from campaigns.wording import modifiers, roll_text
from campaigns.wording.modifiers import ShownModifier

MOST_LINES = 2


class ShownRoll(NamedTuple):
    faces: roll_text.Faces
    words: str
    failed: bool
    remark: str = ""


class BoardRow(NamedTuple):
    condition: Condition
    lines: list[Symptom]  # What they have, and then what they have got over since the check.
    rolls: list[ShownRoll]
    score_change: str
    warning: str  # Startling odds.
    modifiers: Sequence[ShownModifier] = ()  # Their own.
    progress: ShownRoll | None = None  # On a phone, how far they have got with an open request.


class LatestChecks:
    """What some people rolled in their ship's latest jump."""

    def __init__(
        self, state: CampaignState, ship: ShipState, people: Sequence[CharacterState]
    ) -> None:
        self.state = state
        self.all_events = [event for event in state.crew_checks(ship) if state.tracks_at(event)]
        # A whole jump in one click has two checks to account for.
        self.events = self.all_events[-1:]
        if len(self.all_events) > 1 and in_one_action(*self.all_events[-2:]):
            self.events = self.all_events[-2:]
        self.since = self.events[0].time if self.events else state.clock + 1
        self._checks: dict[tuple[int, int, str], CheckRecord] = {}
        self.spans: dict[int, list[BoutSpan]] = {}  # Theirs, from the check on.
        if not (self.events and people):
            return
        ids = [person.id for person in people]
        occasions = {self.all_events[0].pk, *(event.pk for event in self.events)}
        # Someone may still be ill from an earlier check.
        occasions |= {span.origin for person in people for span in _running(state, person)}

        def read() -> list[CheckRecord]:
            return check_records(Check.objects.filter(occasion__in=occasions, character__in=ids))

        self.spans = state.spans_for(ids, self.since)
        rows = state.cached(("latest checks", ship.id, frozenset(ids)), read)
        in_log = (row for row in rows if row.event_id <= state.head)
        for check in in_force(in_log):
            self._checks[check.character_id, check.occasion, check.track] = check

    def shown(self, person: CharacterState) -> list[CheckRecord]:
        """The rolls that made them ill. Failing that, the worse roll of each latest check."""
        keys = [(person.id, span.origin, span.track) for span in _running(self.state, person)]
        if culprits := [self._checks[key] for key in keys if key in self._checks]:
            return culprits
        found = []
        for event in self.events:
            keys = [(person.id, event.pk, track) for track in Track.values]
            if made := [self._checks[key] for key in keys if key in self._checks]:
                found.append(min(made, key=lambda check: not check.level))
        return found

    def void_check(self, person: CharacterState) -> CheckRecord | None:
        """Their Void check of this jump, unless they have since made one on another ship."""
        if not self.all_events:
            return None
        check = self._checks.get((person.id, self.all_events[0].pk, Track.VOID))
        if check and check.void_checks == person.void_checks:
            return check
        return None

    def first_and_latest(self, person: CharacterState) -> list[CheckRecord]:
        """Their checks at the start of the jump and at its latest step, oldest first."""
        events = sorted({event.pk for event in (*self.all_events[:1], *self.events)})
        keys = [(person.id, event, track) for event in events for track in Track.values]
        return [self._checks[key] for key in keys if key in self._checks]


def _running(state: CampaignState, person: CharacterState) -> list[BoutSpan]:
    return [span for track in Track.values if (span := state.bout(person, track))]


def build_row(
    visibility: Visibility, person: CharacterState, visible: VisibleCharacter, latest: LatestChecks
) -> BoardRow:
    now = condition(visibility, person, visible)
    lines = now.symptoms + _got_over(visibility, person, visible, latest, now)
    if not visible.details:
        return BoardRow(now, lines[:MOST_LINES], [], "", "")
    return BoardRow(
        condition=now,
        lines=lines[:MOST_LINES],
        rolls=[_roll(visibility, check) for check in latest.shown(person)],
        score_change=_score_change(person, latest.void_check(person)),
        warning=_warning(visibility, person) if not lines else "",
        modifiers=[
            modifiers.brief(visibility.state, each)
            for each in visibility.modifiers(person)
            if each.character_id
        ],
    )


def _got_over(
    visibility: Visibility,
    person: CharacterState,
    visible: VisibleCharacter,
    latest: LatestChecks,
    now: Condition,
) -> list[Symptom]:
    """For each sickness, the worst that has ended since the check."""
    state = visibility.state
    still_has = {each.track for each in now.symptoms}
    worst = {}
    theirs = visibility.spans(visible, latest.spans.get(person.id, []), latest.since)
    ended = [span for span in theirs if span.level and span.end <= state.clock]
    cures = {(span.track, span.start) for span in theirs if not span.level}
    ended.sort(key=lambda span: severity_order(state.rules, span.track, span.level))
    for span in ended:
        # What the check itself ended is news only if they are well now.
        carried_on = span.cut and span.track in still_has
        before_the_check = span.start < span.end == latest.since and not span.cut
        if not carried_on and not before_the_check and span.track not in worst:
            had = timed_symptom(visibility, person, visible, _whole_spell(span, ended))
            if span.start < latest.since and not visible.details:
                # An onlooker's span is cut off at the check, so its length would read short.
                had = had._replace(length="")
            worst[span.track] = had._replace(was_cured=(span.track, span.end) in cures)
    return list(worst.values())


def _whole_spell(span: BoutSpan, ended: list[BoutSpan]) -> BoutSpan:
    """Void effects that overlapped were one spell of sickness."""
    if span.track == Track.VOID:
        for episode in spans.episodes(sorted(ended, key=attrgetter("start")), Track.VOID):
            if episode.start <= span.start and span.end <= episode.end:
                return span._replace(start=episode.start, end=episode.end)
    return span


def _roll(visibility: Visibility, check: CheckRecord) -> ShownRoll:
    faces = roll_text.faces_shown(check.track, rolls.used(check.dice)["check"])
    words = roll_text.brief_roll(visibility.state.rules, check)
    return ShownRoll(
        faces, words, bool(check.level), roll_text.rolled_for(check, visibility.friend(check))
    )


def _score_change(person: CharacterState, void_check: CheckRecord | None) -> str:
    """How far their score has moved since they went into this jump."""
    if void_check is None or person.score is None or person.score == void_check.target:
        return ""
    if person.score < void_check.target:
        return f"▼{void_check.target - person.score}"
    return f"▲{person.score - void_check.target}"


def _warning(visibility: Visibility, person: CharacterState) -> str:
    state = visibility.state
    if person.kind == Kind.PASSENGER or person.exempt or not state.rules.jump_sickness:
        return ""
    return chances.coma_warning(chances.next_jump_odds(visibility, person))
