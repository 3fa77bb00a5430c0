"""One row of the board: a person's condition, beside what their latest check did to them."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from campaigns.choices import Kind, Track
from campaigns.history.bouts import BoutRecord
from campaigns.history.latest_checks import LatestChecks
from campaigns.history.outcomes import Outcome
from campaigns.state import (
    BoutSpan,
    CharacterState,
    chances,
    rolls,
    spans,
)
from campaigns.state.condition import Condition, Symptom, condition, severity_order, timed_symptom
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
    warning: str  # Set if their chance of a coma at the next jump is high.
    modifiers: Sequence[ShownModifier] = ()  # Personal ones only, not the ship's.
    progress: ShownRoll | None = None  # On a phone, how far they have got with an open request.


def build_row(
    visibility: Visibility, person: CharacterState, visible: VisibleCharacter, latest: LatestChecks
) -> BoardRow:
    now = condition(visibility, person, visible)
    still_has = {each.track for each in now.symptoms}
    ended = [each for each in latest.ended(person, visible) if each.first.track not in still_has]
    over = _got_over(visibility, ended)
    lines = now.symptoms + [_ended(visibility, person, visible, bout, ended) for bout in over]
    if not visible.details:
        return BoardRow(now, lines[:MOST_LINES], [], "", "")
    bouts = visibility.state.running(person) or [_deciding_span(bout) for bout in over]
    return BoardRow(
        condition=now,
        lines=lines[:MOST_LINES],
        rolls=[_roll(visibility, each) for each in _causes(latest, person, bouts)],
        score_change=_score_change(person, latest),
        warning=_warning(visibility, person) if not lines else "",
        modifiers=[
            modifiers.brief(visibility.state, each)
            for each in visibility.modifiers(person)
            if each.character_id
        ],
    )


def _got_over(visibility: Visibility, ended: list[BoutRecord]) -> list[BoutRecord]:
    """For each sickness, the worst bout that has ended without another replacing it."""
    state = visibility.state

    def order(bout: BoutRecord) -> tuple[object, ...]:
        is_momentary = bout.first.start == bout.end
        return (
            is_momentary,
            severity_order(state.rules, bout.first.track, bout.worst.level),
            -bout.end,
        )

    worst: dict[str, BoutRecord] = {}
    for bout in sorted((each for each in ended if not each.was_replaced), key=order):
        worst.setdefault(bout.first.track, bout)
    return list(worst.values())


def _ended(
    visibility: Visibility,
    person: CharacterState,
    visible: VisibleCharacter,
    bout: BoutRecord,
    ended: list[BoutRecord],
) -> Symptom:
    span = bout.worst
    if span.track == Track.VOID:  # Effects that overlapped were one spell of sickness.
        stages = sorted((stage for each in ended for stage in each.stages), key=attrgetter("start"))
        spell = next(each for each in spans.episodes(stages, Track.VOID) if each.end >= span.end)
        span = span._replace(start=spell.start, end=spell.end)
    had = timed_symptom(visibility, person, visible, span)._replace(was_cured=bout.was_cured)
    return had._replace(length="") if bout.seconds is None else had


def _deciding_span(bout: BoutRecord) -> BoutSpan:
    """Whose roll to show for a bout that is over: the one that cured it, or else began it."""
    is_rolled_cure = bout.was_cured and bout.successor not in bout.treatments
    return bout.successor if bout.successor and is_rolled_cure else bout.first


def _causes(latest: LatestChecks, person: CharacterState, bouts: list[BoutSpan]) -> list[Outcome]:
    """The rolls that caused these bouts (an imposed one has none), or else their latest rolls."""
    if bouts:
        outcomes = (latest.at(person, span.origin, span.track) for span in bouts)
        return list(filter(None, outcomes))
    made = (latest.all_at(person, [event]) for event in latest.events)
    return [min(each, key=lambda outcome: not outcome.level) for each in made if each]


def _roll(visibility: Visibility, outcome: Outcome) -> ShownRoll:
    check = outcome.check
    assert check
    faces = roll_text.faces_shown(check.track, rolls.used(check.dice)["check"])
    words = roll_text.brief_roll(visibility.state.rules, check)
    return ShownRoll(faces, words, bool(check.level), roll_text.rolled_for(check, outcome.friend))


def _score_change(person: CharacterState, latest: LatestChecks) -> str:
    """How far their Void score has moved in this jump. Blank after any later Void check."""
    outcome = latest.at(person, latest.all_events[0].pk, Track.VOID) if latest.all_events else None
    void_check = outcome and outcome.check
    if not void_check or void_check.void_checks != person.void_checks:
        return ""
    if person.score is None or person.score == void_check.target:
        return ""
    if person.score < void_check.target:
        return f"▼{void_check.target - person.score}"
    return f"▲{person.score - void_check.target}"


def _warning(visibility: Visibility, person: CharacterState) -> str:
    state = visibility.state
    if person.kind == Kind.PASSENGER or person.exempt or not state.rules.jump_sickness:
        return ""
    return chances.coma_warning(chances.next_jump_odds(visibility, person))
