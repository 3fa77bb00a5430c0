"""The worst that a jump has ever done to someone."""

from campaigns.choices import Track
from campaigns.history.bouts import bouts_in
from campaigns.state import BoutSpan, CharacterState, spans
from campaigns.state.condition import bout_order, worst_bout
from campaigns.state.visibility import Visibility, VisibleCharacter
from rules.calendars import LONGEST_DURATION
from rules.table import TableRules


def worst_span(
    visibility: Visibility, person: CharacterState, visible: VisibleCharacter
) -> BoutSpan | None:
    """Reads one level at a time, the most promising first, so a long career stays mostly unread."""
    rules = visibility.state.rules
    rows = visibility.state.bouts().filter(character=person.id).longest_of_each_level()
    longest = {(track, level): seconds for track, level, seconds in rows}
    if not visible.details:
        # Without `details`, short rows can merge into a long span, and Void levels are hidden.
        levels = {(track, level if track == Track.JUMP else 1) for track, level in longest}
        longest = dict.fromkeys(levels, LONGEST_DURATION)
    at_best = {key: bout_order(rules, *key, seconds) for key, seconds in longest.items()}
    worst = _worst_treated(visibility, person, visible)
    for track, level in sorted(at_best, key=at_best.__getitem__):
        if worst and _order(rules, worst) < at_best[track, level]:
            break
        seconds = longest[track, level]
        span = None
        if visible.details:
            span = _longest_seen(visibility, person, visible, track, level, at_least=seconds)
        if span is None or span.end - span.start < seconds:  # The longest row was cut short.
            span = _longest_seen(visibility, person, visible, track, level, at_least=0)
        worst = worst_bout(rules, [each for each in (worst, span) if each])
    return worst


def _worst_treated(
    visibility: Visibility, person: CharacterState, visible: VisibleCharacter
) -> BoutSpan | None:
    """Their worst treated bout. Treatment splits a bout into rows, so it must be rejoined."""
    if not visible.details:  # Their spans come already merged.
        return None
    theirs = visibility.state.bouts().filter(character=person.id)
    rows = spans.read(theirs.deciding_treated(), visibility.state.head, 0).get(person.id, [])
    treated = [bout for bout in bouts_in(visibility, visible, rows, 0) if bout.treatments]
    bouts = [stage for bout in treated for stage in bout.stages]
    return worst_bout(visibility.state.rules, bouts)


def _order(rules: TableRules, span: BoutSpan) -> tuple[int, ...]:
    return bout_order(rules, span.track, span.level, span.end - span.start)


def _longest_seen(
    visibility: Visibility,
    person: CharacterState,
    visible: VisibleCharacter,
    track: str,
    level: int,
    at_least: int,
) -> BoutSpan | None:
    # Without `details`, the level of a Void effect is hidden.
    levels_show = visible.details or track == Track.JUMP
    rows = visibility.state.bouts().filter(character=person.id, track=track)
    if levels_show:
        rows = rows.deciding_level(level, at_least)
    theirs = spans.read(rows, visibility.state.head, 0).get(person.id, [])
    seen = visibility.spans(visible, theirs, 0)
    if levels_show:
        seen = [span for span in seen if span.level == level]
    return max(reversed(seen), key=lambda span: span.end - span.start, default=None)
