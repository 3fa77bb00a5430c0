"""The referee imposing, treating or ending a bout of sickness, without a check."""

import math

from campaigns.actions.context import NO_NOTE, ActionContext, Note, Refused
from campaigns.choices import Track
from campaigns.models import Bout, Event
from campaigns.state import BoutSpan, CampaignState, CharacterState, spans
from rules import Dice, jump


def impose(
    context: ActionContext,
    person: CharacterState,
    track: str,
    level: int,
    seconds: int | None = None,
    wording: str = "",
    note: Note = NO_NOTE,
) -> None:
    """Start a bout. Without `seconds`, its length is rolled as for Jump sickness."""
    state = context.state
    if seconds is None:
        dice = Dice(context.rng)
        duration = dice.roll("duration", jump.BOUT_THROWS["duration"])
        unit = dice.roll("unit", jump.BOUT_THROWS["unit"])
        seconds = jump.duration(duration.total, unit.total)
    replaced = None
    if track == Track.JUMP:
        replaced = state.bout(person)
    else:
        wording = wording or state.rules.effect.wording
    event = context.append(Event.Kind.IMPOSE, note=note, character_id=person.id)
    span = BoutSpan(
        track, level, event.time, event.time + seconds, wording, Bout.Cause.IMPOSED, origin=event.pk
    )
    context.write([_row(event, person, span, replaced)])


def treat(
    context: ActionContext,
    person: CharacterState,
    track: str,
    level: int | None = None,
    seconds: int | None = None,
    wording: str | None = None,
    note: Note = NO_NOTE,
    medic: CharacterState | None = None,
    state: CampaignState | None = None,
    halving: bool = False,
) -> None:
    """Set a bout's level, time left or wording. Level 0 or no time left ends it.

    The worst Void effect takes the new values, and any others are capped at them. `halving`
    halves the time of each. To treat a crowd, give the `state` from before the first of them, so
    that it is read once.
    """
    state = state or context.state
    now = state.clock
    worst = state.bout(person, track)
    if worst is None:
        raise Refused(f"{person.name} has no such bout now.")
    running = spans.active(state.spans_of(person), track, now)
    if wording is None and track == Track.JUMP and level not in (None, worst.level):
        wording = ""  # The old words described the old level.
    medic_id = medic.id if medic else None
    event = context.append(Event.Kind.TREAT, note=note, character_id=person.id, medic_id=medic_id)
    rows = []
    for span in running:
        new_level = _treated(span.level, level, is_worst=span is worst)
        left = _treated(span.end - now, seconds, is_worst=span is worst)
        if halving:
            left = math.ceil(left / 2)
        if not new_level or not left:
            new_level = 0
            left = 0
        treated = span._replace(
            level=new_level, start=now, end=now + left, cause=Bout.Cause.TREATED
        )
        if wording is not None:
            treated = treated._replace(wording=wording)
        rows.append(_row(event, person, treated, span))
    context.write(rows)


def _treated(old: int, new: int | None, *, is_worst: bool) -> int:
    """A level or a time left, after treatment."""
    if new is None:
        return old
    if is_worst:
        return new
    return min(old, new)


def _row(event: Event, person: CharacterState, span: BoutSpan, replaced: BoutSpan | None) -> Bout:
    horizon = span.end
    if replaced:
        horizon = max(horizon, replaced.end)
    return Bout(
        event=event,
        occasion=event.pk,
        campaign_id=event.campaign_id,
        character_id=person.id,
        track=span.track,
        cause=span.cause,
        origin=span.origin,
        level=span.level,
        wording=span.wording,
        start=span.start,
        end=span.end,
        horizon=horizon,
    )
