"""Bouts by the referee's word: imposed, treated or ended."""

from campaigns.actions.context import NO_NOTE, ActionContext, Note, Refused
from campaigns.models import Bout, Event
from campaigns.state import BoutSpan, CharacterState, spans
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
    """With no length given, it is rolled as for Jump sickness."""
    state = context.state
    if seconds is None:
        dice = Dice(context.rng)
        totals = (dice.roll(name, jump.BOUT_THROWS[name]).total for name in ("duration", "unit"))
        seconds = jump.duration(*totals)
    replaced = state.bout(person) if track == "jump" else None
    if track == "void":
        wording = wording or state.rules.effect.wording
    event = context.append(Event.Kind.IMPOSE, note=note, character_id=person.id)
    span = BoutSpan(
        track, level, event.time, event.time + seconds, wording, "imposed", origin=event.pk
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
) -> None:
    """Set a bout's level, time left or wording. Level 0 or no time left ends it.

    The worst Void effect takes the new values, and the others are held within them.
    """
    now = context.state.clock
    chief = context.state.bout(person, track)
    if chief is None:
        raise Refused(f"{person.name} has no such bout now.")
    running = spans.active(context.state.spans_of(person), track, now)
    if wording is None and track == "jump" and level not in (None, chief.level):
        wording = ""  # The old words described the old level.
    event = context.append(Event.Kind.TREAT, note=note, character_id=person.id)

    def treated(span: BoutSpan) -> BoutSpan:
        def within(old: int, new: int | None) -> int:
            return old if new is None else new if span is chief else min(old, new)

        new_level, left = within(span.level, level), within(span.end - now, seconds)
        return span._replace(
            level=new_level if left else 0,
            start=now,
            end=now + left if new_level else now,
            wording=span.wording if wording is None else wording,
            cause="treated",
        )

    context.write(_row(event, person, treated(span), span) for span in running)


def _row(event: Event, person: CharacterState, span: BoutSpan, replaced: BoutSpan | None) -> Bout:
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
        horizon=max(span.end, replaced.end if replaced else 0),
    )
