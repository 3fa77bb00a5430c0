"""Lanes: one person's jump drawn to scale, with a line for each bout and each absence."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from campaigns.state import BoutSpan, CharacterState, condition
from campaigns.state.visibility import Visibility, VisibleCharacter
from campaigns.state.voyages import VoyageState
from rules.calendars import HOUR, MINUTE

NOT_ABOARD = "Not aboard"


class LaneLine(NamedTuple):
    """A bout, or a time for which someone was not aboard or did not check."""

    start: int
    end: int
    badge: str
    tone: str
    name: str
    when: str


class Lane(NamedTuple):
    visible: VisibleCharacter
    lines: list[LaneLine]


def bouts_of(
    visibility: Visibility,
    voyage: VoyageState,
    people: Sequence[tuple[CharacterState, VisibleCharacter]],
) -> dict[int, list[BoutSpan]]:
    """Each person's bouts in a jump, followed past its exit to their ends."""
    leg = visibility.leg(voyage.leg)
    until = leg.end
    # A later row can prolong a bout, so read on until every bout has ended within what was read.
    while True:
        everyone = visibility.state.spans_since(leg.start, until)
        by_person = {}
        for person, visible in people:
            seen = visibility.spans(visible, everyone.get(person.id, []), leg.start)
            by_person[person.id] = _of_the_jump(voyage, leg.end, seen)
        reach = max((span.end for theirs in by_person.values() for span in theirs), default=until)
        if reach <= until:
            return by_person
        until = reach


def lane(
    visibility: Visibility,
    voyage: VoyageState,
    person: CharacterState,
    visible: VisibleCharacter,
    bouts: Sequence[BoutSpan],
    together: Sequence[VoyageState],
) -> Lane:
    lines = [_bout_line(visibility, voyage, person, visible, span) for span in bouts]
    lines += _absences(visibility, voyage, person, together)
    return Lane(visible, sorted(lines, key=lambda line: line.start))


def _start_in_words(voyage: VoyageState) -> str:
    return "entry" if voyage.rules.jump_sickness else "departure"


def moment_words(voyage: VoyageState, moment: int) -> str:
    """A moment of a jump, to follow "from", "until" or "at"."""
    leg = voyage.leg
    seconds = moment - leg.start
    if not seconds:
        return _start_in_words(voyage)
    if moment == leg.end and not leg.under_way:
        return "the exit" if voyage.rules.jump_sickness else "arrival"
    if seconds < HOUR:
        return (
            f"{voyage.state.rules.calendar.format_brief(seconds)} after {_start_in_words(voyage)}"
        )
    hours, minutes = divmod(seconds // MINUTE, 60)
    if minutes:
        return f"hour {hours}:{minutes:02}"
    return f"hour {hours}"


def _of_the_jump(voyage: VoyageState, exit_time: int, seen: Iterable[BoutSpan]) -> list[BoutSpan]:
    """The spans that touch a jump, and those that carry them on in port."""
    kept: list[BoutSpan] = []
    reach: dict[str, int] = {}  # By track.
    for span in seen:
        over_by_entry = span.end <= voyage.leg.start and span.occasion < voyage.entry_id
        if not span.level or over_by_entry or span.occasion > voyage.before_next_entry:
            continue
        so_far = reach.get(span.track, exit_time)
        if span.start <= so_far:
            kept.append(span)
            reach[span.track] = max(so_far, span.end)
    return [span for span in kept if not _never_showed(span, kept)]


def _never_showed(span: BoutSpan, theirs: Iterable[BoutSpan]) -> bool:
    """Whether another of the jump's spans took its place in the second that it began."""
    if not span.cut or span.start < span.end:
        return False
    return any(
        other.track == span.track and other.start == span.start and other.occasion > span.occasion
        for other in theirs
    )


def _bout_line(
    visibility: Visibility,
    voyage: VoyageState,
    person: CharacterState,
    visible: VisibleCharacter,
    span: BoutSpan,
) -> LaneLine:
    symptom = condition.symptom(voyage.rules, person, visible, span.track, span.level, span.wording)
    return LaneLine(
        start=max(span.start, voyage.leg.start),
        end=span.end,
        badge=symptom.badge,
        tone=symptom.tone,
        name=symptom.label,
        when=_when(visibility, voyage, visible, span),
    )


def _when(
    visibility: Visibility, voyage: VoyageState, visible: VisibleCharacter, span: BoutSpan
) -> str:
    end_is_known = visible.time_left or span.end <= visibility.state.clock
    if span.occasion < voyage.entry_id and span.start <= voyage.leg.start:
        if end_is_known:
            return f"from before the jump until {moment_words(voyage, span.end)}"
        return "since before the jump"
    began = moment_words(voyage, span.start)
    if not end_is_known:
        return f"since {began}"
    if span.start < span.end:
        length = visibility.state.rules.calendar.format_brief(span.end - span.start)
        return f"for {length}, starting at {began}"
    if span.cut:
        return f"at {began}, cut short at once"
    return f"a moment at {began}"


def _absences(
    visibility: Visibility,
    voyage: VoyageState,
    person: CharacterState,
    together: Sequence[VoyageState],
) -> list[LaneLine]:
    """The times for which they were not aboard, or did not check."""
    leg = visibility.leg(voyage.leg)
    ship_ids = {each.leg.ship_id for each in together}
    # Of several changes at one moment, the last stands.
    reasons = {}
    for change in voyage.whereabouts[person.id]:
        reasons[change.since] = NOT_ABOARD
        if change.ship_id in ship_ids:
            exempt = visibility.exempt(person.moved(change.ship_id)._replace(exempt=change.exempt))
            reasons[change.since] = condition.resting_words(exempt, 1).capitalize()
    starts: list[int] = []
    for moment, reason in reasons.items():
        if not starts or reasons[starts[-1]] != reason:
            starts.append(moment)

    lines = []
    for start, end in pairwise([*starts, leg.end]):
        if not reasons[start]:
            continue
        when = f"from {moment_words(voyage, start)}"
        if start != starts[-1]:
            when += f" until {moment_words(voyage, end)}"
        if reasons[start] != NOT_ABOARD:
            when = f"no checks {when}"
        # An absence that is still going on covers its last moment too.
        end += start == starts[-1]
        lines.append(LaneLine(start, end, "–", "resting", reasons[start], when))
    return lines
